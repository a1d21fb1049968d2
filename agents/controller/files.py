"""The request's files: which of them the model reads, and its two tools for a long one."""

from collections.abc import Sequence
from dataclasses import replace

from parley.agent import Attachment, File, Quote, Request
from parley.model.tokens import estimate_text
from parley.passages.attachments import held
from react.tools import Tool

SEARCH = Tool(
    "Search",
    "Finds other passages of the long files. Send a page's number, or keywords in the file's "
    "language.",
    is_private=True,
)
READ = Tool(
    "Read",
    "Reads the long files from beginning to end, and gives notes on them. It is slow, so use it "
    "only when the request needs all of a file, as a summary does. Send what the notes are for.",
    is_private=True,
)
QUOTES_SHARE = 3  # the messages pointed at take at most this fraction of the model's room


def new_files(request: Request) -> list[Attachment]:
    return [*request.files, *(file for quote in reversed(request.quoted) for file in quote.files)]


def fitted(quotes: Sequence[Quote], room: int) -> tuple[list[Quote], list[Attachment]]:
    """A message that is too long to quote is read as a file, so that it is searched and not cut."""
    room //= QUOTES_SHARE
    kept, files = [], []
    for quote in reversed(quotes):
        if (size := estimate_text(quote.text)) <= room:
            room -= size
            kept.append(quote)
        else:
            name = f"the message by {quote.author}.txt"
            files.append(held(File(name, quote.text.encode())))
            kept.append(replace(quote, text=f"(See the file {name})"))
    return kept[::-1], files
