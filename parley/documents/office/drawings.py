"""What is drawn on a slide, a sheet or a page: text in shapes, tables, charts and diagrams."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from parley.documents.markup import LOWERED, PICTURES, RAISED, STRUCK, Run, joined, table
from parley.documents.office.charts import chart
from parley.documents.office.equations import equation
from parley.documents.office.package import OFF, Package, attribute
from parley.documents.office.symbols import in_font, numeral, with_symbols

EMBEDDED = "the files and recordings that are embedded in it"
LEFT_OUT = {
    **dict.fromkeys(["blip", "imagedata", "contentPart"], PICTURES),
    **dict.fromkeys(["oleObj", "OLEObject", "altChunk", "videoFile", "audioFile"], EMBEDDED),
}
FORMS = {"alphaLc": "lowerLetter", "alphaUc": "upperLetter"}
FORMS |= {"romanLc": "lowerRoman", "romanUc": "upperRoman"}
NO_FIGURES = "the figures of a chart, since none were saved with it"


def drawn(package: Package, part: str, element: Element) -> Iterator[str]:
    """Blocks of text, in the file's order."""
    match element.tag:
        case "txBody":
            yield text_in(element)
        case "tbl":
            yield _table(element) + "\n"
        case "chart" if target := package.target(part, element):
            text, has_figures = chart(package.xml(target))
            if not has_figures:
                package.document.leave_out(NO_FIGURES)
            yield text + "\n"
        case "relIds" if target := package.target(part, element, "dm"):
            labels = map(text_in, package.xml(target).iterfind("ptLst/pt/t"))
            yield f"Diagram: {'; '.join(filter(None, labels))}"
        case tag if tag in LEFT_OUT:
            package.document.leave_out(LEFT_OUT[tag])
        case _:
            for child in element:
                yield from drawn(package, part, child)


def text_in(body: Element) -> str:
    lines: list[str] = []
    counts: dict[int, int] = {}  # of the numbered lists that are open, by depth
    for paragraph in body.findall("p"):
        if (text := joined(_runs(paragraph))).strip():
            depth = int(attribute(paragraph.find("pPr"), "lvl", "0"))
            before = counts.get(depth, 0)
            counts = {level: count for level, count in counts.items() if level < depth}
            if (numbered := paragraph.find("pPr/buAutoNum")) is not None:
                counts[depth] = before + 1
                number = before + int(numbered.get("startAt", 1))
                text = f"{numeral(number, FORMS.get(numbered.get('type', '')[:7], ''))}. {text}"
            lines.append("  " * min(depth, 8) + text)
    return "\n".join(lines).strip()


def _runs(element: Element) -> Iterator[Run]:
    for child in element:
        if child.tag in ("r", "fld"):
            style = child.find("rPr")
            baseline = float(attribute(style, "baseline", "0").rstrip("%"))
            shift = RAISED if baseline > 0 else LOWERED if baseline else ""
            is_struck = attribute(style, "strike", "noStrike") != "noStrike"
            text = in_font(child.findtext("t", ""), attribute(child.find("rPr/latin"), "typeface"))
            text = with_symbols(text, attribute(child.find("rPr/sym"), "typeface"))
            yield Run(text, shift, STRUCK * is_struck)
        elif child.tag == "br":
            yield Run("\n")
        elif child.tag == "oMath":
            yield Run(equation(child))
        else:
            yield from _runs(child)


def _table(grid: Element) -> str:
    """A cell that a merged one covers is still there, and says which way that one lies."""
    rows: list[list[str]] = []
    for row in grid.findall("tr"):
        cells: list[str] = []
        for cell in row.findall("tc"):
            if rows and cell.get("vMerge", "0") not in OFF:
                cells.append(rows[-1][len(cells)])
            elif cells and cell.get("hMerge", "0") not in OFF:
                cells.append(cells[-1])
            else:
                cells.append(" ".join(map(text_in, cell.findall("txBody"))))
        rows.append(cells)
    return table(rows)
