"""What the buttons under an answer do. Only the person who clicks sees the response."""

from functools import partial

from bots.outbound.buttons import tell_me
from bots.runs.gaps import has_help_desk
from parley.agent import Button, Reply
from parley.commands import Command, Field, Form, Invocation
from parley.store import Store
from parley.store.votes import LONGEST_REASON

GONE = "I no longer have that answer, so I cannot keep a vote on it."
HOW_TO_CORRECT = "To correct it, open the answer's menu, and choose Apps > Save as answer."


class VoteCommands:
    def __init__(self, bot: str, store: Store) -> None:
        self._bot = bot
        self._store = store

    def commands(self) -> list[Command]:
        command = partial(Command, in_dms=True, offered_by="buttons")
        return [
            command("vote", "Say whether an answer helped", self._vote),
            command("vote why", "Open the form for a reason", self._ask_why, opens_form=True),
            command("vote reason", "Give a reason for a vote", self._explain),
            command("tell me", "Be told when a gap is answered", self._subscribe),
        ]

    async def _vote(self, call: Invocation) -> Reply:
        store, id, is_helpful = self._store, call.arguments["on"], call.arguments["up"]
        if not await store.votes.cast(self._bot, id, call.asker.id, is_helpful, call.place):
            return Reply(GONE)
        text = "Thanks. You marked that as " + ("helpful." if is_helpful else "not helpful.")
        buttons = [Button("Add a reason", "vote why", {"on": id})]
        if call.place.server_id and not is_helpful and await has_help_desk(store):
            text += f" {HOW_TO_CORRECT}" * call.asker.is_moderator
            gap = await store.gaps.of_run(self._bot, id)
            buttons += [tell_me(id)] if gap and gap.person_id == call.asker.id else []
        return Reply(text, buttons=buttons)

    async def _ask_why(self, call: Invocation) -> Form:
        readers = "Moderators and the bot's owner" if call.place.server_id else "The bot's owner"
        reason = Field("reason", "Why?", hint=f"{readers} can read this.", longest=LONGEST_REASON)
        return Form("Your reason", [reason], "vote reason", call.arguments)

    async def _explain(self, call: Invocation) -> Reply:
        id, reason = call.arguments["on"], call.arguments["reason"]
        is_kept = await self._store.votes.explain(self._bot, id, call.asker.id, reason)
        return Reply("Thanks. I have added your reason." if is_kept else GONE)

    async def _subscribe(self, call: Invocation) -> Reply:
        if await self._store.gaps.subscribe(self._bot, call.arguments["on"], call.asker.id):
            return Reply("You will be pinged here if a moderator answers it.")
        return Reply("That question is no longer open. It may have an answer now, so ask again.")
