"""A chart's titles, and a table of the figures that it was last drawn from."""

import re
from xml.etree.ElementTree import Element

from parley.documents.markup import one_line, table
from parley.documents.office.number_formats import shower
from parley.documents.office.package import text_of

FIGURES = {"xVal": " (x)", "val": "", "yVal": " (y)", "bubbleSize": " (size)"}

Points = dict[int, str]


def chart(space: Element) -> tuple[str, bool]:
    """Also whether it has its figures. Some programs save only which cells they are in."""
    from_1904 = any(each.get("val", "1") in ("1", "true") for each in space.findall("date1904"))
    plots = [each.tag for each in space.iterfind("chart/plotArea/*") if each.tag.endswith("Chart")]
    kinds = [re.sub(r"(3D)?Chart", "", tag) for tag in plots]
    kinds += [each.get("layoutId", "") for each in space.iter("series")]
    title = _title(space.find("chart/title"))
    kind = f"{' and '.join(dict.fromkeys(kinds))} chart".lstrip().capitalize()
    lines = [f"{kind}: {title}" if title else kind]
    if axes := [_title(each) for each in space.iterfind("chart/plotArea/*/title")]:
        lines.append(f"Axes: {'; '.join(axes)}")
    columns = _columns(space, from_1904)
    numbers = sorted({number for _, points in columns for number in points})
    rows = [[points.get(number, "") for _, points in columns] for number in numbers]
    if rows:
        lines += ["", table([[name for name, _ in columns], *rows])]
    return "\n".join(lines), bool(rows)


def _columns(space: Element, from_1904: bool) -> list[tuple[str, Points]]:
    """A series has a column of categories before it, unless they are those of the last one."""
    columns: list[tuple[str, Points]] = []
    last: Points = {}
    # The kinds from 2016 on, such as the waterfall, keep their figures apart from their series.
    data = {each.get("id"): each for each in space.iter("data")}
    for number, series in enumerate([*space.iter("ser"), *space.iter("series")], 1):
        name = _title(series.find("tx")) or f"Series {number}"
        if (link := series.find("dataId")) is not None:
            labels = data[link.get("val")].find("strDim")
            figures = [("", each) for each in data[link.get("val")].findall("numDim")]
        else:
            labels = series.find("cat")
            figures = [(FIGURES[each.tag], each) for each in series if each.tag in FIGURES]
        if labels is not None and (categories := _points(labels, from_1904)) != last:
            columns.append(("", last := categories))
        columns += [(name + role, _points(each, from_1904)) for role, each in figures]
    return columns


def _points(source: Element, from_1904: bool) -> Points:
    """A label in several levels, such as a year and a quarter, is joined."""
    points: Points = {}
    levels = [*source.iter("lvl")] or [source]
    code = source.findtext(".//formatCode") or levels[0].get("formatCode")
    is_number = any(each.tag in ("numDim", "numRef", "numLit") for each in (source, *source))
    show = shower(code or "", from_1904) if is_number else one_line
    for level in levels:
        found = {
            int(point.get("idx", 0)): show(point.findtext("v") or point.text or "")
            for point in level.iter("pt")
        }
        group = ""
        for number in sorted({*points, *found}):
            group = found.get(number, group)
            points[number] = f"{group} {points.get(number, '')}".strip()
    return points


def _title(element: Element | None) -> str:
    """It is typed in, or taken from cells."""
    cells = [] if element is None else [each.text or "" for each in element.iter("v")]
    return one_line(" ".join(cells) or text_of(element))
