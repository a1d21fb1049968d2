"""An Office file is a zip archive of XML parts, which name each other by relationships."""

import posixpath
import zipfile
from collections.abc import Iterator
from functools import cache
from io import BytesIO
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element, fromstring

from parley.documents.document import (
    LARGEST_UNPACKED,
    MOST_OFFICE_ELEMENTS,
    Document,
    Unreadable,
    check_elements,
)

ENCRYPTED = b"\xd0\xcf\x11\xe0"  # the formats from before 2007 begin in the same way
OFF = ("0", "false", "off")


class Relationship(NamedTuple):
    kind: str  # such as "comments"
    target: str  # a part's name, or a link


class Package:
    def __init__(self, data: bytes) -> None:
        if data.startswith(ENCRYPTED):
            raise Unreadable("it has a password, or is in an old Office format")
        self._archive = zipfile.ZipFile(BytesIO(data))
        # zipfile never unpacks more than the size that a member declares.
        if sum(member.file_size for member in self._archive.infolist()) > LARGEST_UNPACKED:
            raise Unreadable(f"it unpacks to over {LARGEST_UNPACKED // 10**6} MB")
        self._names = {name.lower(): name for name in self._archive.namelist()}
        self._relationships: dict[str, dict[str, Relationship]] = {}
        self.document = Document()  # what has been read of it
        [self.main] = self.related("", "officeDocument")

    def read(self, part: str) -> bytes:
        return self._archive.read(self._names[part.lower()])

    def xml(self, part: str) -> Element:
        check_elements([data := self.read(part)], MOST_OFFICE_ELEMENTS)
        return plain(fromstring(data))

    def root(self, tag: str) -> Element:
        if (root := self.xml(self.main)).tag != tag:
            raise ValueError("It is another kind of Office file.")
        return root

    def related(self, part: str, kind: str) -> list[str]:
        targets = [each.target for each in self._of(part).values() if each.kind == kind]
        return [target for target in targets if target.lower() in self._names]

    def find(self, part: str, kind: str, tag: str) -> Iterator[Element]:
        """The elements with that tag, in the parts of that kind."""
        for target in self.related(part, kind):
            yield from self.xml(target).iter(tag)

    def target(self, part: str, element: Element, name: str = "id") -> str:
        """What an element of that part refers to, if anything."""
        ids = (id for key, id in element.items() if key.endswith(f"relationships}}{name}"))
        found = self._of(part).get(next(ids, ""))
        return found.target if found else ""

    def _of(self, part: str) -> dict[str, Relationship]:
        if part not in self._relationships:
            folder, name = posixpath.split(part)
            listing = posixpath.join(folder, "_rels", f"{name}.rels")
            found = self._relationships[part] = {}
            for each in self.xml(listing) if listing.lower() in self._names else ():
                kind, target = each.get("Type", "").rpartition("/")[2], each.get("Target", "")
                if each.get("TargetMode") != "External":
                    target = posixpath.normpath(posixpath.join("/", folder, unquote(target)))[1:]
                found[each.get("Id", "")] = Relationship(kind, target)
        return self._relationships[part]


def plain(root: Element) -> Element:
    """Drops the namespaces, which differ between editions, and the copies kept for old programs."""
    for element in root.iter():
        element.tag = _local(element.tag)
        if element.tag == "Fallback":
            element.clear()
    return root


def attribute(element: Element | None, name: str = "val", default: str = "") -> str:
    """In whichever namespace."""
    for key, value in () if element is None else element.items():
        if _local(key) == name:
            return value
    return default


def text_of(element: Element | None) -> str:
    """With no regard to styles. Each paragraph is a line."""
    paragraphs = [] if element is None else [*element.iter("p")] or [element]
    return "\n".join("".join(each.text or "" for each in p.iter("t")) for p in paragraphs)


@cache
def _local(name: str) -> str:
    return name.rpartition("}")[2]
