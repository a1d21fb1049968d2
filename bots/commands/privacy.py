"""/privacy: what is kept about a person, and the owner's privacy policy."""

from contextlib import suppress

from bots.api import FAILURES
from bots.context import BotContext
from parley.agent import Reply
from parley.commands import Command, Invocation

NO_POLICY = "The person who runs these bots has not linked a privacy policy yet."
SUMMARY = """\
- What you ask, the answers and your votes are kept for {days}, with your name and id.
- Moderators see the questions that got no answer or were voted down, with any reason, but never \
those in DMs. They may save a question or a message as part of an answer, which then stays.
- Memories, reminders, and what you own or teach in the world stay until they are deleted.
- To answer you, the bots pass your question, and the files and messages that they read for it, \
to a language model. That may be an outside provider's. Sums may go to Wolfram|Alpha, and keywords \
to a search engine.
- This server's moderators can see how much you asked here. The person who runs the bots can also \
read what you asked.
- /memories shows what is remembered about you, and /usage what you have spent. /forget deletes \
what is kept, except your daily count of tokens and their cost."""


class PrivacyCommand:
    def __init__(self, context: BotContext) -> None:
        self._client = context.client
        self._days = context.settings.retention_days

    def command(self) -> Command:
        about = "Show what is kept about you, and the privacy policy"
        return Command("privacy", about, self._privacy, in_dms=True)

    async def _privacy(self, call: Invocation) -> Reply:
        application = self._client.application
        with suppress(*FAILURES):  # the owner may have set the link since the bot logged in
            application = await self._client.application_info()
        link = application and application.privacy_policy_url
        policy = f"**Privacy policy:** <{link}>" if link else NO_POLICY
        days = "a day" if self._days == 1 else f"{self._days:g} days"
        return Reply(f"{policy}\n{SUMMARY.format(days=days)}")
