"""A moderator's way from a private memory to an answer that everyone gets.

A model may take news for a fact to remember. Code cannot tell which was meant, so it offers both.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from agents.controller.memories import REMEMBER
from agents.kinds import manifest_of
from parley.agent import Button, Peer, Reply, Request
from parley.commands import Command, Field, Form, Handover, Invocation
from parley.store import Store
from parley.store.gaps import LONGEST_QUESTION

LABEL = "Save for everyone"
HOW_TO_SHARE = f"Nobody else is told. If others should get it, click {LABEL}."


def with_offer_to_share(reply: Reply, request: Request, peers: Sequence[Peer]) -> Reply:
    can_be_saved = any(manifest_of(peer.kind).saves_answers and not peer.absence for peer in peers)
    if not (request.person.is_moderator and can_be_saved and _remembered(reply)):
        return reply
    buttons = [*reply.buttons, Button(LABEL, "share", {"on": request.id})]
    return replace(reply, buttons=buttons, receipts=[*reply.receipts, HOW_TO_SHARE])


class SharingCommands:
    def __init__(self, bot: str, store: Store) -> None:
        self._bot = bot
        self._store = store

    def commands(self) -> list[Command]:
        command = partial(Command, moderators_only=True, offered_by="buttons")
        return [
            command("share", "Open a memory in a form", self._open, opens_form=True),
            command("share save", "Have the form's text saved", self._pass_on),
        ]

    async def _open(self, call: Invocation) -> Form:
        """The form is empty once the request has expired."""
        reply = await self._store.runs.outcome(self._bot, call.arguments["on"])
        facts = "\n".join(_remembered(reply) if reply else [])[: Field.longest]
        hint = "Everyone in this server gets it as written. You will be pinged to confirm that."
        question = Field("question", "Question", "", "As a member asks.", longest=LONGEST_QUESTION)
        return Form(LABEL, [question, Field("answer", "Answer", facts, hint)], "share save")

    async def _pass_on(self, call: Invocation) -> Handover | Reply:
        """The agent shows the text, with any answer that it would replace, and has it confirmed."""
        team = await self._store.directory.listings()
        savers = [bot for bot in team if manifest_of(bot.kind).saves_answers]
        if not (saver := max(savers, key=lambda bot: bot.online, default=None)):
            return Reply("No agent of the team saves answers any longer.")
        question = call.arguments["question"].replace("|", "/")
        return Handover(f"save: {question} | {call.arguments['answer']}", saver.name)


def _remembered(reply: Reply) -> list[str]:
    actions = (reply.transcript or {}).get("Actions", [])
    return [a["ActionInput"] for a in actions if a["Action"] == REMEMBER.name and a["ActionOutput"]]
