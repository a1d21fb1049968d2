"""A document's text, and the limits on reading one."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

LARGEST_FILE = 20_000_000  # bytes
LARGEST_UNPACKED = 50_000_000  # bytes, of an Office file, which is a zip archive
MOST_PAGES = 1000  # or slides
MOST_OFFICE_ELEMENTS = 1_000_000  # of XML, whose number sets the time and memory that a file takes
MOST_HTML_ELEMENTS = 200_000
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
    anchor: str = ""  # with which a link leads to it, on a web page


@dataclass
class Document:
    sections: list[Section] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)  # what it has that was not read
    scans: list[str] = field(default_factory=list)  # its pages without text, as base64 JPEGs
    characters: int = 0

    @property
    def is_full(self) -> bool:
        return self.characters > MOST_CHARACTERS

    def add(self, section: Section) -> None:
        """Only reading shows that a file has too much text, so what was read by then is kept."""
        if self.is_full:
            return
        room = MOST_CHARACTERS - self.characters
        self.characters += len(section.text)
        if self.is_full:
            kept = section.text[:room]
            section = replace(section, text=kept.rpartition("\n")[0] or kept.rpartition(" ")[0])
            rows = section.text.count("\n") + 1
            end = f"at row {rows:,} of" if section.is_table else "in"
            self.leave_out(
                f"what follows its first {MOST_CHARACTERS:,} characters, "
                f"which end {end} {section.place}"
            )
        if section.text.strip():
            self.sections.append(section)

    def leave_out(self, gap: str) -> None:
        if gap not in self.gaps:
            self.gaps.append(gap)


@dataclass(frozen=True)
class SitePage:
    title: str = ""
    sections: list[Section] = field(default_factory=list)
    links: list[str] = field(default_factory=list)  # those that a crawler may follow


def decoded(data: bytes) -> str:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Unreadable("it is not UTF-8 text. Save it again as UTF-8") from None
    if "\0" in text:
        raise Unreadable("it is not UTF-8 text, a picture, a PDF or an Office file")
    return re.sub(r"\r\n?", "\n", text)


def check_elements(parts: Iterable[bytes], most: int) -> None:
    """Counts the opening tags of XML or HTML, which is far quicker than to parse them."""
    if sum(part.count(b"<") - part.count(b"</") for part in parts) > most:
        raise Unreadable(f"it has over {most:,} elements of markup. Split it into smaller files")


def check_pages(count: int, unit: str) -> None:
    if count > MOST_PAGES:
        raise Unreadable(f"it has {count:,} {unit}, and I read up to {MOST_PAGES:,}")
