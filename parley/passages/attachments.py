"""What a model can be shown of a request's files. Sizes are checked before any download."""

import asyncio
import base64
import mimetypes
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath

from parley.agent import Attachment, File
from parley.budget import Budget
from parley.documents.document import Document, Unreadable
from parley.documents.reader import Reader
from parley.errors import CallFailed
from parley.memory.relevance import Relevance
from parley.model import Model
from parley.model.tokens import estimate_text
from parley.passages.notes import in_parts, take_notes
from parley.passages.search import Passage, fitting, labelled, passages_of, ranked
from parley.passages.table_rows import first_rows, looked_up

MOST_READ = 10  # files, for one request
LARGEST_PICTURE = 5_000_000
MOST_PICTURES = 4
MOST_FILES = 8  # passed on to an agent or to an answer
LARGEST_LOAD = 10 * 2**20  # of those together
MOST_PLACES_NAMED = 8
LONGEST_EXCERPTS = 4000  # tokens of long files that come unasked. The model can look for more
FOLLOW_UP_SHARE = 2

PICTURE_SIGNS = {
    "image/png": rb"\x89PNG",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/gif": rb"GIF8",
    "image/webp": rb"RIFF....WEBP",
}


@dataclass
class Material:
    whole: list[tuple[str, str]] = field(default_factory=list)  # each short file's name and text
    passages: list[Passage] = field(default_factory=list)  # of the files that are too long
    excerpts: list[tuple[str, str]] = field(default_factory=list)  # chosen from those passages
    pictures: list[str] = field(default_factory=list)  # as data URLs
    unread: list[str] = field(default_factory=list)  # what was left out and why, as sentences
    _found: list[Passage] = field(default_factory=list)  # by searching
    _read: int = 0  # how many of the passages, from the first, were read in parts

    @property
    def has_content(self) -> bool:
        return bool(self.whole or self.excerpts or self.pictures)

    def notes(self) -> list[str]:
        """For the person: what was left out, and how much of each long file was read."""
        names = dict.fromkeys(passage.file for passage in self.passages)
        long = [f"{name} is too long to read at once. {self._account(name)}." for name in names]
        return [*self.unread, *long]

    async def read(self, question: str, model: Model, budget: Budget, room: int) -> str:
        """Notes on the long files, as far as the limits allow, in `room` tokens."""
        lines = [f"From {p.file}:\n" * (not p.number) + p.labelled for p in self.passages]
        parts = await asyncio.to_thread(in_parts, lines, model.room)
        notes = await take_notes(parts, question, model, budget, room)
        self._read = sum(map(len, parts[: len(notes)]))
        if unread := self.passages[self._read :]:
            notes.insert(0, f"(Not read: everything from {unread[0].file}, {unread[0].place}.)")
        return "\n".join(notes)

    async def search(self, query: str, relevance: Relevance, room: int) -> list[tuple[str, str]]:
        """Each long file's name, and its passages that best match the query."""
        return self._show(await ranked(self.passages, query, relevance), [], room)

    async def choose_excerpts(
        self, query: str, relevance: Relevance, room: int, is_follow_up: bool
    ) -> None:
        """A follow-up may be about something else, so it gets fewer."""
        texts = [each for each in self.passages if not each.row]
        tables = [each for each in self.passages if each.row]
        rows = await asyncio.to_thread(looked_up, tables, query)
        openings = [each for each in texts if not (each.number or is_follow_up)]
        openings += [first_rows(each) for each in tables if each.row == 1 and each not in rows]
        best = await ranked([*texts, *rows], query, relevance) if texts or rows else []
        room = min(room, LONGEST_EXCERPTS) // (FOLLOW_UP_SHARE if is_follow_up else 1)
        self.excerpts = self._show(best, openings, room)

    def _show(
        self, best: Sequence[Passage], first: Sequence[Passage], room: int
    ) -> list[tuple[str, str]]:
        found = fitting([*best[:1], *first, *best], room)
        self._found += [each for each in [*best, *first] if each in found]
        return [
            (name, "\n".join(each.labelled for each in found if each.file == name))
            for name in dict.fromkeys(each.file for each in found)
        ]

    def _account(self, name: str) -> str:
        if read := [each for each in self.passages[: self._read] if each.file == name]:
            if all(each.file != name for each in self.passages[self._read :]):
                return "I read all of it, in parts"
            return f"I read it in parts up to {read[-1].place}. The rest is past my limits"
        places = [*dict.fromkeys(each.place for each in self._found if each.file == name)]
        more = len(places) - MOST_PLACES_NAMED
        named = "; ".join(places[:MOST_PLACES_NAMED]) + f"; and {more} more" * (more > 0)
        return f"I searched it, and read parts of: {named}" if places else "I read none of it"


async def read_files(
    files: Sequence[Attachment],
    reader: Reader,
    can_see: bool,
    room: int,
    query: str,
    relevance: Relevance,
    is_follow_up: bool,
) -> Material:
    """`room` is how many tokens of text the model is shown. The first files are preferred."""
    material = Material()
    documents: dict[str, Document] = {}
    for file in files[:MOST_READ]:
        kind = file.content_type or mimetypes.guess_type(file.name)[0] or ""
        try:
            if kind.startswith("image/") and "svg" not in kind:
                material.pictures.append(await _picture(file, can_see, len(material.pictures)))
                continue
            most_scans = (MOST_PICTURES - len(material.pictures)) * can_see
            document = await reader.read(file, kind, most_scans)
            if not (document.sections or document.scans):
                raise Unreadable("it has no text")
        except CallFailed as failure:
            material.unread.append(str(failure))
        except Unreadable as why:
            material.unread.append(f"I did not read {file.name}: {why}.")
        else:
            documents[_unused(file.name, documents)] = document
            material.pictures += [f"data:image/jpeg;base64,{scan}" for scan in document.scans]
            material.unread += [f"In {file.name}, I did not read {gap}." for gap in document.gaps]
    if left_out := ", ".join(file.name for file in files[MOST_READ:]):
        material.unread.append(f"I read up to {MOST_READ} files, so not these: {left_out}.")
    room -= await asyncio.to_thread(_divide, documents, material, room)
    await material.choose_excerpts(query, relevance, room, is_follow_up)
    return material


def _divide(documents: dict[str, Document], material: Material, room: int) -> int:
    """Takes each document whole or in passages. Gives the tokens that the whole ones take.

    If they do not all fit, half of the room is kept for passages.
    """
    texts = {
        name: "\n".join(labelled(each.place, each.text) for each in document.sections)
        for name, document in documents.items()
        if document.sections
    }
    sizes = {name: estimate_text(text) for name, text in texts.items()}
    most, taken = room if sum(sizes.values()) <= room else room // 2, 0
    for name, text in texts.items():
        if taken + sizes[name] <= most:
            taken += sizes[name]
            material.whole.append((name, text))
        else:
            material.passages += passages_of(name, documents[name])
    return taken


def _unused(name: str, taken: Collection[str]) -> str:
    path = PurePath(name)
    return f"{path.stem}-{len(taken) + 1}{path.suffix}" if name in taken else name


async def _picture(file: Attachment, can_see: bool, count: int) -> str:
    if not can_see:
        raise CallFailed(f"My model cannot see pictures, so I did not look at {file.name}.")
    if file.size > LARGEST_PICTURE or count == MOST_PICTURES:
        limit = f"{MOST_PICTURES} pictures of up to {LARGEST_PICTURE // 10**6} MB"
        raise CallFailed(f"I did not look at {file.name}: I take {limit}.")
    data = await file.read()
    for kind, sign in PICTURE_SIGNS.items():
        if re.match(sign, data, re.DOTALL):
            return f"data:{kind};base64,{base64.b64encode(data).decode()}"
    raise CallFailed(f"I did not look at {file.name}: it is not a PNG, JPEG, GIF or WebP picture.")


def held(file: File) -> Attachment:
    async def read() -> bytes:
        return file.data

    return Attachment(file.name, len(file.data), read, description=file.description)


async def pass_on(attachments: Sequence[Attachment]) -> tuple[list[File], list[str]]:
    """As many of the files as one message holds, and the names of any others."""
    files: dict[str, File] = {}
    left = []
    for each in attachments:
        if each.name == "transcript.json":  # the answer has one of its own
            continue
        load = sum(len(file.data) for file in files.values())
        if len(files) == MOST_FILES or load + each.size > LARGEST_LOAD:
            left.append(each.name)
            continue
        try:
            name = _unused(each.name, files)
            files[name] = File(name, await each.read(), each.description)
        except CallFailed:
            left.append(each.name)
    return list(files.values()), left
