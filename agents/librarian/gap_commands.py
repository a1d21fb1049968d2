"""/gaps, where moderators see what members asked in vain, and answer or dismiss it."""

from functools import partial

from agents.librarian.announcements import Announcements
from agents.librarian.answer_commands import answer_form, readable_homes
from agents.librarian.desk_text import counted, gap_lines
from parley.agent import Button, Reply
from parley.commands import Command, Field, Form, Invocation, Parameter
from parley.store import Store
from parley.text import digest

PAGE = 5  # so that each kind of button fills one row
WORDINGS_IN_A_FORM = 8  # at most, to begin with
NONE = "There are no gaps that you may see. Questions show here when unanswered or voted down."
CLOSED = "That gap has been answered or dismissed. `/gaps` lists the open ones."


class GapCommands:
    def __init__(self, store: Store, announcements: Announcements) -> None:
        self._store = store
        self._gaps = store.gaps
        self._announcements = announcements

    def commands(self) -> list[Command]:
        command = partial(Command, moderators_only=True)
        by_button = partial(command, offered_by="buttons")
        page = Parameter("page", "By default, the first", "integer", required=False)
        weekly = Parameter("digest", "Post them here each week", "text", False, ("on", "off"))
        return [
            command("gaps", "List what was not answered or voted down", self._list, [page, weekly]),
            by_button("gaps answer", "Answer a gap", self._answer, opens_form=True),
            by_button("gaps dismiss", "Close a gap with no answer", self._dismiss),
        ]

    async def _list(self, call: Invocation) -> Reply:
        if "digest" in call.arguments:
            return await self._set_digest(call)
        page, homes = max(call.arguments.get("page", 1), 1), await readable_homes(self._store, call)
        skip = (page - 1) * PAGE
        found, total = await self._gaps.listed(call.place.server_id or 0, PAGE, skip, list(homes))
        if not found:
            return Reply(f"There is no page {page}." if skip else NONE)
        buttons = [
            Button(f"{verb} {number}", f"gaps {verb.lower()}", {"gap": gap.id})
            for verb in ("Answer", "Dismiss")
            for number, gap in enumerate(found, skip + 1)
        ]
        buttons += [Button("Next page", "gaps", {"page": page + 1})] * (skip + PAGE < total)
        lines = [f"{counted(total, 'gap')}, the most asked first.", *gap_lines(found, skip + 1)]
        return Reply("\n".join(lines), buttons=buttons)

    async def _answer(self, call: Invocation) -> Form | Reply:
        """Other moderators will see its questions, so none is taken from a private channel."""
        id, homes = call.arguments["gap"], await readable_homes(self._store, call)
        if not (gap := await self._gaps.get(call.place.server_id or 0, id, list(homes))):
            return Reply(CLOSED)
        public = (each for each in gap.askings[::-1] if homes[each.home_id] and not each.is_private)
        questions = list({digest(each.question): each.question for each in public}.values())
        del questions[WORDINGS_IN_A_FORM:]
        while len("\n".join(questions)) > Field.longest:
            questions.pop()
        return answer_form("Answer a gap", questions, arguments={"gap": gap.id})

    async def _dismiss(self, call: Invocation) -> Reply:
        id, homes = call.arguments["gap"], await readable_homes(self._store, call)
        is_closed = await self._gaps.dismiss(call.place.server_id or 0, id, list(homes))
        return Reply("Dismissed. It is back if someone asks again." if is_closed else CLOSED)

    async def _set_digest(self, call: Invocation) -> Reply:
        is_on = call.arguments["digest"] == "on"
        await self._announcements.set_digest(call.place, is_on)
        if not is_on:
            return Reply("The weekly digest is off.")
        return Reply(
            "I will post the most asked gaps here now, if there are any, and then each week. "
            "It leaves out channels that some readers of this one may not read."
        )
