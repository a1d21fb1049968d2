"""A document's text, and the limits on reading one."""

import re
from dataclasses import dataclass, field

LARGEST_FILE = 20_000_000  # bytes
LARGEST_UNPACKED = 50_000_000  # bytes, of an Office file, which is a zip archive
MOST_PAGES = 1000  # or slides
MOST_CHARACTERS = 3_000_000
MOST_MEMORY = 2**30  # bytes, for the worker
MOST_SECONDS = 60
PRINTED_AS = " (printed as "  # in a page's place, before the number that it bears


class Unreadable(Exception):
    """The message says why, and goes after "I did not read the file: "."""


@dataclass(frozen=True)
class Section:
    """A page, a slide, a sheet, or the text under a heading."""

    place: str  # such as "page 3". Empty for plain text
    text: str
    is_table: bool = False  # its first rows say what the columns are, and each line is a row


@dataclass
class Document:
    sections: list[Section] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)  # what it has that was not read
    scans: list[str] = field(default_factory=list)  # its pages without text, as base64 JPEGs
    characters: int = 0

    def add(self, section: Section) -> None:
        self.characters += len(section.text)
        check_length(self.characters)
        if section.text.strip():
            self.sections.append(section)


def decoded(data: bytes) -> str:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Unreadable("it is not UTF-8 text. Save it again as UTF-8") from None
    if "\0" in text:
        raise Unreadable("it is not UTF-8 text, a picture, a PDF or an Office file")
    return re.sub(r"\r\n?", "\n", text)


def check_length(characters: int) -> None:
    if characters > MOST_CHARACTERS:
        raise Unreadable(f"it has over {MOST_CHARACTERS:,} characters")


def check_pages(count: int, unit: str) -> None:
    if count > MOST_PAGES:
        raise Unreadable(f"it has {count:,} {unit}, and I read up to {MOST_PAGES:,}")
