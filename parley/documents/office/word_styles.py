"""What a Word file's styles and lists make of a paragraph or a run."""

import re
from collections import defaultdict
from xml.etree.ElementTree import Element

from parley.documents.office.package import Package, attribute
from parley.documents.office.symbols import numeral

# Each setting's value by its tag. One that is merely present is "on".
Settings = dict[str, str]


class Styles:
    def __init__(self, package: Package) -> None:
        found = package.find(package.main, "styles", "style")
        self._styles = {attribute(style, "styleId"): style for style in found}
        self._resolved: dict[str, Settings] = {}

    def settings(self, properties: Element | None) -> Settings:
        """Those of a `pPr` or an `rPr`, over those of the style that it names."""
        if properties is None:
            return {}
        own = _settings(properties)
        style = own.get("pStyle") or own.get("rStyle")
        return self._of_style(style) | own if style else own

    def _of_style(self, id: str) -> Settings:
        if id not in self._resolved:
            self._resolved[id] = {}  # in case it is based on itself
            if (style := self._styles.get(id)) is not None:
                settings = dict(self._of_style(attribute(style.find("basedOn"))))
                name = attribute(style.find("name")).lower()
                if heading := re.fullmatch(r"heading ([1-9])", name):
                    settings["outlineLvl"] = str(int(heading[1]) - 1)
                for properties in (*style.findall("pPr"), *style.findall("rPr")):
                    settings |= _settings(properties)
                self._resolved[id] = settings
        return self._resolved[id]


class Numbering:
    """The file does not hold the "4.2" before a clause. Word counts it, and so does this."""

    def __init__(self, package: Package) -> None:
        self._levels: dict[str, dict[int, Settings]] = {}
        self._counts: dict[str, dict[int, int]] = {}  # lists of one definition count together
        self._restarts: dict[str, list[int]] = {}
        counts: dict[str, dict[int, int]] = defaultdict(dict)
        for root in package.find(package.main, "numbering", "numbering"):
            definitions = {attribute(e, "abstractNumId"): e for e in root.findall("abstractNum")}
            linked = {attribute(e.find("styleLink")): id for id, e in definitions.items()}
            for each in root.findall("num"):
                if (shared := attribute(each.find("abstractNumId"))) in definitions:
                    link = attribute(definitions[shared].find("numStyleLink"))
                    shared = linked.get(link, shared) if link else shared
                    self._define(each, definitions[shared], counts[shared])

    def label(self, paragraph: Settings) -> str:
        """Counts the paragraph, and gives what stands before it."""
        id, depth = paragraph.get("numId", ""), int(paragraph.get("ilvl", 0))
        if depth not in (levels := self._levels.get(id, {})):
            return ""
        counts = self._counts[id]
        for level in [*self._restarts.pop(id, []), *(each for each in counts if each > depth)]:
            counts.pop(level, None)
        counts[depth] = counts[depth] + 1 if depth in counts else int(levels[depth].get("start", 1))

        def number(placeholder: re.Match[str]) -> str:
            level = levels.get(at := int(placeholder[1]) - 1, {})
            form = "decimal" if "isLgl" in levels[depth] else level.get("numFmt", "")
            return numeral(counts.setdefault(at, int(level.get("start", 1))), form)

        is_bullet = levels[depth].get("numFmt") == "bullet"
        label = "-" if is_bullet else re.sub(r"%(\d)", number, levels[depth].get("lvlText", ""))
        return label and f"{'  ' * min(depth, 8)}{label} "

    def _define(self, numbered: Element, definition: Element, counts: dict[int, int]) -> None:
        id = attribute(numbered, "numId")
        found = [*definition.iter("lvl"), *numbered.iter("lvl")]
        levels = {int(attribute(each, "ilvl", "0")): _settings(each) for each in found}
        self._levels[id], self._counts[id], self._restarts[id] = levels, counts, []
        for override in numbered.findall("lvlOverride"):
            depth = int(attribute(override, "ilvl", "0"))
            if depth in levels and (start := attribute(override.find("startOverride"))):
                levels[depth]["start"] = start
                self._restarts[id].append(depth)


def _settings(properties: Element) -> Settings:
    settings: Settings = {}
    for each in properties:
        if each.tag == "numPr":
            settings |= _settings(each)
        else:
            settings[each.tag] = attribute(each, "ascii" if each.tag == "rFonts" else "val", "on")
    return settings
