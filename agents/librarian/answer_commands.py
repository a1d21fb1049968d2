"""/answers and "Save as answer", with which moderators write, list, edit and remove answers."""

import asyncio
from collections.abc import Mapping, Sequence
from functools import partial

from agents.librarian.desk_text import LABELLED, counted, plain, saved_for_all
from agents.librarian.saved_answers import LONGEST_ANSWER, Draft, Refused, SavedAnswer, SavedAnswers
from parley.agent import SMALL_PRINT, Button, File, Reply
from parley.commands import Command, Field, Form, Invocation, Parameter
from parley.store import Store
from parley.store.gaps import LONGEST_QUESTION
from parley.text import digest

PAGE = 10
NO_SUCH = "There is no such saved answer. `/answers list` gives the numbers."


def answer_form(
    title: str,
    questions: Sequence[str] = (),
    text: str = "",
    arguments: Mapping[str, int] | None = None,
    private_to: int | None = None,
) -> Form:
    """Questions that are too many for a form are left out of it, and stay as they are."""
    readers = "Only this channel's readers get" if private_to else "Everyone in this server gets"
    if private_to and arguments and "number" in arguments:
        readers = "Only its channel's readers get"
    fields = [Field("answer", "Answer", text, f"{readers} it as written.", longest=LONGEST_ANSWER)]
    if len(lines := "\n".join(questions)) <= Field.longest:
        fields.insert(0, Field("questions", "Question", lines, "Put each wording on its own line."))
    return Form(title, fields, "answers save", arguments or {})


async def readable_homes(store: Store, call: Invocation) -> dict[int, bool]:
    """The channels with open gaps that the asker may read, and whether everyone else may too."""
    homes = await store.gaps.homes(call.place.server_id or 0)
    places = dict(zip(homes, await asyncio.gather(*map(call.readable, homes)), strict=True))
    return {id: not place.private_to for id, place in places.items() if place}


class AnswerCommands:
    def __init__(self, store: Store) -> None:
        self._store = store

    def commands(self) -> list[Command]:
        command = partial(Command, moderators_only=True)
        with_form = partial(command, opens_form=True)
        number = [Parameter("number", "Its number in /answers list", "integer")]
        search = Parameter("search", "Only those that contain this", required=False)
        page = Parameter("page", "By default, the first", "integer", required=False)
        return [
            with_form("answers add", "Write an answer for members to get", self._add),
            command("answers list", "List the saved answers", self._list, [search, page]),
            with_form("answers edit", "Change an answer or its questions", self._edit, number),
            command("answers remove", "Remove a saved answer", self._remove, number),
            with_form("Save as answer", "Save this message", self._from_menu, offered_by="menu"),
            command("answers save", "Save what a form has", self._save, offered_by="buttons"),
        ]

    async def _add(self, call: Invocation) -> Form:
        return answer_form("Save an answer")

    async def _edit(self, call: Invocation) -> Form | Reply:
        if not (answer := await self._numbered(call)):
            return Reply(NO_SUCH)
        title, arguments = f"Edit saved answer {answer.id}", {"number": answer.id}
        return answer_form(title, answer.questions, answer.text, arguments, answer.private_to)

    async def _from_menu(self, call: Invocation) -> Form | Reply:
        """On a bot's answer, it is a correction. A message from a private channel is kept to it."""
        if not (call.target and (text := call.target.text)):
            return Reply("That message has no text to save.")
        asked, arguments = call.replied_to, {"by": call.target.author_id}
        questions, asker_id = ([asked.text], asked.author_id) if asked else ([], 0)
        run = await self._store.history.answered_by(int(call.target.link.rpartition("/")[2]))
        if run and run.question and not run.depth:
            gap = await self._store.gaps.of_run(run.bot, run.message_id)
            questions, asker_id = [run.question, *([gap.question] if gap else [])], run.author_id
            text = SMALL_PRINT.sub("", run.answer).strip() if run.status == "answered" else ""
            given = LABELLED.search(run.answer)
            arguments = {"by": 0} | ({"was": int(given[1])} if given else {})
        if len(text) > LONGEST_ANSWER:
            return Reply(
                f"An answer has at most {LONGEST_ANSWER:,} characters. Use `/answers add`."
            )
        lines = dict.fromkeys(" ".join(each.split())[:LONGEST_QUESTION] for each in questions)
        arguments |= {"for": asker_id, "as": _mark(next(iter(lines), ""))}
        return answer_form("Save an answer", list(lines), text, arguments, call.place.private_to)

    async def _save(self, call: Invocation) -> Reply:
        given = call.arguments
        try:
            return await (self._save_edited(call) if "number" in given else self._save_new(call))
        except Refused as why:
            written = f"{given.get('questions', '')}\n\n{given['answer']}".strip()
            return Reply(f"Nothing was saved. {why}", files=[File("yours.txt", written.encode())])

    async def _save_edited(self, call: Invocation) -> Reply:
        if not (old := await self._numbered(call)):
            raise Refused(NO_SUCH)
        given = call.arguments
        questions = given["questions"].split("\n") if "questions" in given else old.questions
        await self._saved(call).edit(old.id, questions, given["answer"], call.asker)
        return Reply(f"Changed saved answer {old.id}.")

    async def _save_new(self, call: Invocation) -> Reply:
        given, saved = call.arguments, self._saved(call)
        questions = [" ".join(each.split()) for each in given["questions"].strip().split("\n")]
        private_to = call.place.private_to if "by" in given else None
        author_id, asker_id = (
            0 if given.get(key) == call.asker.id else given.get(key, 0) for key in ("by", "for")
        )
        # If the member's line is gone, the first is taken for a rewording of it.
        theirs = next((each for each in questions if _mark(each) == given.get("as")), questions[0])
        draft = Draft(questions, given["answer"], private_to, author_id, {theirs: asker_id})
        homes = await readable_homes(self._store, call) if "gap" in given else {}
        id = await saved.save(draft, call.asker, given.get("gap"), list(homes))
        text = saved_for_all(id)
        if private_to:
            text = (
                f"Saved as answer {id}, only for the readers of <#{private_to}>, which is private. "
                "To write one for everyone, use `/answers add`."
            )
        buttons = [_button("Edit", id)]
        if (was := given.get("was")) and was != id and await saved.get(was):
            text += f"\nThat question had got saved answer {was}, which others still get."
            buttons += [_button("Edit", was), _button("Remove", was)]
        return Reply(text, buttons=buttons)

    async def _remove(self, call: Invocation) -> Reply:
        if not (
            (answer := await self._numbered(call)) and await self._saved(call).remove(answer.id)
        ):
            return Reply(NO_SUCH)
        whole = File(
            f"answer-{answer.id}.txt", "\n".join([*answer.questions, "", answer.text]).encode()
        )
        return Reply(f"Removed saved answer {answer.id}. Here is what it said.", files=[whole])

    async def _list(self, call: Invocation) -> Reply:
        saved, search = self._saved(call), call.arguments.get("search", "").casefold()
        hidden = {id for id in await saved.readerships() if id and not await call.readable(id)}
        found = [
            each
            for each in await saved.listed()
            if each.private_to not in hidden
            and any(search in text.casefold() for text in (each.text, *each.questions))
        ]
        if not found:
            none = "No saved answer has that." if search else "There are no saved answers yet."
            return Reply(f"{none} Write one with `/answers add`, or answer one of the `/gaps`.")
        pages = -(-len(found) // PAGE)
        page = min(max(call.arguments.get("page", 1), 1), pages)
        shown = found[(page - 1) * PAGE :][:PAGE]
        heading = counted(len(found), "saved answer") + f", page {page} of {pages}" * (pages > 1)
        lines = [f"{heading}.", *(line for each in shown for line in _lines(each))]
        return Reply("\n".join(lines), buttons=[_button("Edit", each.id) for each in shown])

    async def _numbered(self, call: Invocation) -> SavedAnswer | None:
        answer = await self._saved(call).get(call.arguments["number"])
        is_hidden = answer and answer.private_to and not await call.readable(answer.private_to)
        return None if is_hidden else answer

    def _saved(self, call: Invocation) -> SavedAnswers:
        return SavedAnswers(self._store, call.place.server_id or 0)


def _mark(question: str) -> int:
    """Tells a form's lines apart, and is short enough for its id."""
    return digest(question) % 10**6


def _button(verb: str, id: int) -> Button:
    return Button(f"{verb} {id}", f"answers {verb.lower()}", {"number": id})


def _lines(answer: SavedAnswer) -> list[str]:
    question = plain(answer.questions[0], 80) if answer.questions else "(no question)"
    about = f"{counted(len(answer.questions), 'wording')}, saved {plain(answer.credit)}"
    about += f", only for <#{answer.private_to}>" if answer.private_to else ""
    return [f"`{answer.id}` **{question}** {plain(answer.text, 100)}", f"-# {about}"]
