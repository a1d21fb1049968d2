"""The controller's work with files: which it reads, a tool to search them, and passing them on."""

from collections.abc import Sequence
from dataclasses import replace

from parley.agent import Attachment, File, Peer, Quote, Request
from parley.errors import CallFailed
from parley.memory.relevance import Relevance
from parley.passages.attachments import Material, pass_on
from parley.passages.citations import last_question
from parley.roster import EXTERNAL
from react.transcript import Action

SEARCH = Peer(
    "search",
    "tool",
    "Finds other passages of the long files. Send a page's number, or keywords in the file's "
    "language.",
)
QUOTES_SHARE = 3  # the messages pointed at take at most this fraction of the model's room
ONLY_BY_NAME = ("wolfram", EXTERNAL)  # kinds of agent that get no file unless the call names it


def new_files(request: Request) -> list[Attachment]:
    return [*request.files, *(file for quote in reversed(request.quoted) for file in quote.files)]


def search_words(request: Request) -> str:
    """A short follow-up, such as "and on which page?", is about what the last question was."""
    earlier = "" if new_files(request) else last_question(request)
    return f"{request.text}\n{earlier}".strip()


def fitted(quotes: Sequence[Quote], room: int) -> tuple[list[Quote], list[Attachment]]:
    """A message that is too long to quote is read as a file, so that it is searched and not cut."""
    room //= QUOTES_SHARE
    kept, files = [], []
    for quote in reversed(quotes):
        if len(data := quote.text.encode()) <= room:
            room -= len(data)
            kept.append(quote)
        else:
            files.append(held(File(name := f"the message by {quote.author}.txt", data)))
            kept.append(replace(quote, text=f"(See the file {name})"))
    return kept[::-1], files


def held(file: File) -> Attachment:
    async def read() -> bytes:
        return file.data

    return Attachment(file.name, len(file.data), read)


async def search(material: Material, relevance: Relevance, room: int, query: str) -> str:
    found = await material.search(query, relevance, room)
    return "\n".join(f"From {name}:\n{text}" for name, text in found)


async def files_for(request: Request, peers: Sequence[Peer], action: Action) -> list[File]:
    """The files that the call names, or else those that came with the request."""
    files = [*new_files(request), *request.earlier_files]
    wanted = [file for file in files if file.name.casefold() in action.input.casefold()]
    if not wanted and all(p.kind not in ONLY_BY_NAME for p in peers if p.name == action.agent):
        return (await pass_on(new_files(request)))[0]
    loaded, left = await pass_on(wanted)
    if left:
        raise CallFailed(f"I could not pass on {', '.join(left)}.")
    return loaded
