"""The slash commands that concern the whole team."""

from agents import forget_everywhere
from bots.commands.ask import AskCommand
from bots.commands.config import ConfigCommands
from bots.commands.privacy import PrivacyCommand
from bots.commands.usage import UsageCommand
from bots.context import BotContext
from bots.runs.stopping import NOTHING_TO_STOP, stop_requests
from parley.agent import Reply
from parley.commands import Command, Invocation
from react.tools import title

ALWAYS_ALLOWED = ("stop", "reset", "forget", "privacy")  # people always control their data
# In a server that is served, no list of channels or roles applies to these, so that moderators
# cannot lock themselves out.
ALLOWED_WHERE_SERVED = ("usage", "config")
FORGET_QUESTION = (
    "Delete your questions, their answers and what was remembered from them, in every server? "
    "This cannot be undone. To keep them, dismiss this message."
)
HELP = """Mention a bot to ask it something, or use /ask.
- Reply to a message, or paste its link, to ask about it.
- Attach a document or a picture to ask about that.
- Reply to an answer to follow it up.
- /stop ends your requests, and /reset starts afresh.
- /privacy says what is kept about you, and /forget deletes it.
"""
SHARING = "- To ask an agent that shares a bot, put its name and a colon after the mention.\n"


class TeamCommands:
    def __init__(self, context: BotContext) -> None:
        self._context = context
        self._store = context.store

    def commands(self) -> list[Command]:
        return [
            AskCommand(self._store).command(),
            Command("stop", "Stop your requests", self._stop, in_dms=True),
            Command("agents", "List the agents, and who is online", self._agents, in_dms=True),
            UsageCommand(self._store, self._context.servers).command(),
            Command("reset", "Start a fresh conversation here", self._reset, in_dms=True),
            Command(
                "forget",
                "Delete what the bots keep about you",
                self._forget,
                in_dms=True,
                confirmation=FORGET_QUESTION,
            ),
            PrivacyCommand(self._context).command(),
            Command("help", "Show how to ask the team", self._help, in_dms=True),
            *ConfigCommands(self._store).commands(),
        ]

    async def _stop(self, call: Invocation) -> Reply:
        stopped = await stop_requests(self._store, call.asker, call.place)
        return Reply(stopped or NOTHING_TO_STOP)

    async def _agents(self, call: Invocation) -> Reply:
        bots = sorted(await self._store.directory.listings(), key=lambda bot: bot.name)
        states = {True: "online", False: "offline"}
        lines = [f"**{title(bot.name)}** ({states[bot.online]}) {bot.description}" for bot in bots]
        return Reply("\n".join(lines))

    async def _help(self, call: Invocation) -> Reply:
        is_shared = any(bot.is_shared for bot in await self._store.directory.listings())
        return Reply(f"{HELP}{SHARING * is_shared}\n{(await self._agents(call)).text}")

    async def _reset(self, call: Invocation) -> Reply:
        await self._store.history.reset(call.asker.id, call.place.channel_id)
        return Reply("Your next question here starts a fresh conversation.")

    async def _forget(self, call: Invocation) -> Reply:
        await forget_everywhere(self._store, call.asker.id)
        return Reply(
            "I have deleted your questions, their answers and what was remembered from them, in "
            "every server, and the stored answers that drew on your messages. "
            "Only the count of tokens that you used is kept, for the daily limits. "
            "Messages in Discord stay until they are deleted there."
        )
