"""An Excel workbook by sheet, as its cells show. Each row is a line of CSV, even an empty row.

The rows are parsed as a stream, since a sheet may have a million cells.
"""

import csv
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, partial
from io import BytesIO, StringIO
from typing import NamedTuple
from xml.etree.ElementTree import Element, iterparse

from parley.documents.document import MOST_CHARACTERS, Document, Section
from parley.documents.markup import SHIFTS, STRUCK, Run, comment, joined, one_line
from parley.documents.office.drawings import EMBEDDED, drawn
from parley.documents.office.number_formats import BUILT_IN, Shower, exact_shower, shower
from parley.documents.office.package import OFF, Package, attribute, plain, text_of
from parley.documents.office.symbols import FONTS, in_font
from parley.text import clean

NO_RESULT = "the results of its formulas, since none were saved. Open and save it in Excel"
MERGE = re.compile(rb"""mergeCell ref=["']([A-Z]{1,3})(\d+):([A-Z]{1,3})(\d+)""")
ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
DIGITS = "0123456789"
LONGEST_SUBJECT = 60  # characters of a cell, which say what its comment is about

Cells = dict[int, str]  # a row's texts, by their columns from 0
Rows = Iterator[tuple[int, Cells]]  # each with its number


class Merge(NamedTuple):
    columns: range
    last_row: int
    text: str = ""


class Font(NamedTuple):
    """What of a font changes the meaning of a text."""

    symbols: str = ""  # its name, if it is one such as Wingdings
    shift: str = ""
    emphasis: str = ""


PLAIN = Font()
RichText = list[tuple[str, Font | None]]  # a part with no font has that of its cell


def read_workbook(data: bytes) -> Document:
    package = Package(data)
    workbook = _Workbook(package, shower)
    for sheet, part in workbook.sheets():
        if not package.document.is_full:
            hidden = "" if sheet.get("state", "visible") == "visible" else "hidden "
            workbook.read_sheet(part, f'{hidden}sheet "{sheet.get("name")}"')
    return package.document


def exact_sheets(data: bytes, as_number: Shower) -> Iterator[tuple[str, Rows, list[str]]]:
    """Each sheet's name, its rows with their numbers unrounded, and what could not be read.

    That last list fills as the rows are read. `as_number` marks each cell that holds a number.
    """
    package = Package(data)
    workbook = _Workbook(package, partial(exact_shower, as_number=as_number))
    for sheet, part in workbook.sheets():
        xml, package.document.gaps = package.read(part), []
        yield sheet.get("name", ""), _with_merges(workbook.rows(xml), xml), package.document.gaps


class _Workbook:
    def __init__(self, package: Package, shower: Callable[[str, bool], Shower]) -> None:
        self._root = package.root("workbook")
        from_1904 = attribute(self._root.find("workbookPr"), "date1904", "0") not in OFF
        self._general = shower("", from_1904)
        self._package, self._document, main = package, package.document, package.main
        self._strings = [
            _text(plain(each))
            for part in package.related(main, "sharedStrings")
            for each in _streamed(package.read(part), "si")
        ]
        self._showers, self._fonts = {}, {}
        for styles in package.find(main, "styles", "styleSheet"):
            own = styles.iterfind("numFmts/numFmt")
            codes = BUILT_IN | {int(e.get("numFmtId", 0)): e.get("formatCode", "") for e in own}
            fonts = dict(enumerate(map(_font, styles.iterfind("fonts/font"))))
            for number, style in enumerate(styles.iterfind("cellXfs/xf")):
                self._fonts[str(number)] = fonts.get(int(style.get("fontId", 0)), PLAIN)
                code = codes.get(int(style.get("numFmtId", 0)), "")
                self._showers[str(number)] = shower(code, from_1904)
        people = package.find(main, "person", "person")
        self._people = {each.get("id"): each.get("displayName", "") for each in people}

    def sheets(self) -> Iterator[tuple[Element, str]]:
        for sheet in self._root.iterfind("sheets/sheet"):
            if part := self._package.target(self._package.main, sheet):
                yield sheet, part

    def read_sheet(self, part: str, place: str) -> None:
        package, document = self._package, self._document
        xml, text, written = package.read(part), StringIO(), 0
        writer = csv.writer(text, lineterminator="\n")
        for number, cells in _with_merges(self.rows(xml), xml):
            text.write("\n" * min(number - written - 1, MOST_CHARACTERS))
            writer.writerow([cells.get(column, "") for column in range(max(cells) + 1)])
            written = number
            if document.characters + text.tell() > MOST_CHARACTERS + 1:
                break
        document.add(Section(place, rows := text.getvalue().rstrip(), is_table=True))
        document.add(Section(f"{place}, comments", "\n".join(self._comments(part, rows))))
        for drawing in package.related(part, "drawing"):
            blocks = filter(None, drawn(package, drawing, package.xml(drawing)))
            document.add(Section(f"{place}, charts and shapes", "\n".join(blocks).strip()))
        if package.related(part, "oleObject") or package.related(part, "package"):
            document.leave_out(EMBEDDED)

    def rows(self, xml: bytes) -> Rows:
        """Rows and cells need not say where they are, if they follow the last."""
        number = 0
        for row in _streamed(xml, "row"):
            number = int(float(row.get("r") or number + 1))
            namespace, column, cells = row.tag.removesuffix("row"), -1, {}
            for cell in row:
                name = cell.get("r")
                column = _column(name.rstrip(DIGITS)) if name else column + 1
                if len(cell) and (shown := self._shown(cell, namespace)):
                    cells[column] = shown
            yield number, cells

    def _shown(self, cell: Element, namespace: str) -> str:
        font = self._fonts.get(cell.get("s", "0"), PLAIN)
        if not isinstance(value := self._value(cell, namespace), str):
            return _written(value, font)
        return value if font == PLAIN else _written([(value, None)], font._replace(shift=""))

    def _value(self, cell: Element, namespace: str) -> str | RichText:
        kind, stored = cell.get("t", "n"), cell.findtext(namespace + "v")
        if kind == "inlineStr":
            return next(map(_text, plain(cell).findall("is")), "")
        if not stored:
            # A formula whose result is an empty text has the type "str".
            if kind == "str" or (formula := cell.findtext(namespace + "f")) is None:
                return ""
            self._document.leave_out(NO_RESULT)
            return f"={one_line(formula) or '…'}"
        match kind:
            case "n":
                return self._showers.get(cell.get("s", "0"), self._general)(stored)
            case "s":
                return self._strings[int(stored)]
            case "b":
                return "FALSE" if stored in OFF else "TRUE"
            case "d":
                return stored.removesuffix("Z").removesuffix("T00:00:00").replace("T", " ")
        return _unescaped(stored)

    def _comments(self, part: str, rows: str) -> Iterator[str]:
        """Each thread has a copy among the notes, for old programs."""
        found = [
            (each.get("ref", ""), each.findtext("text", ""), author, each.get("dT", ""))
            for each in self._package.find(part, "threadedComment", "threadedComment")
            for author in [self._people.get(each.get("personId"), "")]
        ]
        threads = {name for name, *_ in found}
        for notes in self._package.find(part, "comments", "comments"):
            authors = {str(n): each.text or "" for n, each in enumerate(notes.iter("author"))}
            for note in notes.iter("comment"):
                if (name := note.get("ref", "")) not in threads:
                    author = authors.get(note.get("authorId", ""), "")
                    found.append((name, _unescaped(text_of(note)), author, ""))
        lines = rows.split("\n") if found else []
        for name, text, author, time in found:
            yield comment(text, author, time, _subject(name, lines))


def _subject(name: str, lines: list[str]) -> str:
    """A model does not see the columns' letters, so a cell's text goes with its name."""
    if place := re.match(r"([A-Z]+)(\d+)", name):
        for cells in csv.reader(lines[int(place[2]) - 1 : int(place[2])]):
            if text := dict(enumerate(cells)).get(_column(place[1])):
                return f'{name} ("{text[:LONGEST_SUBJECT]}")'
    return name


def _with_merges(rows: Rows, xml: bytes) -> Rows:
    """The rows that have text. A merged cell is repeated, unless it is alone, as a title is."""
    starting = defaultdict(list)
    for left, top, right, bottom in MERGE.findall(xml):
        columns = range(_column(left.decode()), _column(right.decode()) + 1)
        starting[int(top)].append(Merge(columns, int(bottom)))
    merges: list[Merge] = []
    for number, cells in rows:
        if merges or number in starting:
            merges = [each for each in merges if each.last_row >= number]
            is_alone = len(cells) == 1 and not merges
            new = [each for each in starting.pop(number, []) if each.columns.start in cells]
            merges += [each._replace(text=cells[each.columns.start]) for each in new]
            for merge in merges if cells and not is_alone else []:
                cells.update(dict.fromkeys(merge.columns, merge.text))
        if cells:
            yield number, cells


def _streamed(xml: bytes, tag: str) -> Iterator[Element]:
    ending = f"}}{tag}"
    for _, element in iterparse(BytesIO(xml)):
        if element.tag.endswith(ending):
            yield element
            element.clear()


def _text(string: Element) -> str | RichText:
    if not (runs := string.findall("r")):
        return _unescaped(string.findtext("t", ""))
    return [
        (each.findtext("t", ""), next(map(_font, each.findall("rPr")), None))
        for each in (string, *runs)
    ]


def _font(font: Element) -> Font:
    name = attribute(font.find("name")) or attribute(font.find("rFont"))
    shift = SHIFTS.get(attribute(font.find("vertAlign")), "")
    is_struck = any(each.get("val") not in OFF for each in font.findall("strike"))
    return Font(name if name in FONTS else "", shift, STRUCK * is_struck)


def _written(parts: RichText, cells_font: Font) -> str:
    runs = []
    for text, own in parts:
        font = own or cells_font
        runs.append(Run(in_font(text, font.symbols), font.shift, font.emphasis))
    return _unescaped(joined(runs))


def _unescaped(text: str) -> str:
    if "_x" in text:
        text = clean(ESCAPE.sub(lambda code: chr(int(code[1], 16) or 32), text))
    return one_line(text)


@cache
def _column(letters: str) -> int:
    return sum(26**at * (ord(each) - 64) for at, each in enumerate(letters[:-4:-1].upper())) - 1
