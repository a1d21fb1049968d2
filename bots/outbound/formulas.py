"""Finds the LaTeX in a text, outside code and links, and puts Unicode in its place."""

import re
from typing import NamedTuple

from bots.outbound.fences import INLINE_CODE, masked
from bots.outbound.unicode_maths import to_unicode

MOST_FORMULAS = 200

# No formula may hold its own opening, so an unclosed one is passed over in linear time.
_FORMULA = re.compile(
    "`{3,} | "
    + INLINE_CODE
    + r""" | https?://\S+ | \\[\\$`]
    | \\\( (?P<inline>(?>[^\\`]|\\[^()`])++) \\\)
    | \\\[ (?P<brackets>(?>[^\\`]|\\[^\[\]`])++) \\\]
    | (?<!\$)\$\$ (?P<dollars>(?>[^\\$`]|\\[^`])++) \$\$(?!\$)
    | (?P<environment>\\begin\{(?P<name>(?:equation|align|gather)\*?)\}
        (?:(?!\\begin\{(?:equation|align|gather))[^`])*? \\end\{(?P=name)\})
    | (?<![a-zA-Z\d$])\$(?!\s) (?P<dollar>(?>[^\\$`\n]|\\[^`\n])++) (?<!\s)\$(?![a-zA-Z\d${(])
    """,
    re.VERBOSE | re.DOTALL,
)
_CLEARLY_MATHS = re.compile(r"\\[a-zA-Z]|[\^=]|_[{\d]")
_PLAIN_MATHS = re.compile(r"[-(|\[]?[a-zA-Z\d][-+*/<>()\[\]|.,'!_ a-zA-Z\d]*(?<![-+*/<(,_ ])")
_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_MARKDOWN = re.compile(r"[*_`\\]|\|(?=\|)|~(?=~)")


class Rewritten(NamedTuple):
    text: str
    displayed: list[str]  # the LaTeX of the displayed formulas
    tried: int


def with_unicode(text: str, most: int, in_table: bool) -> Rewritten:
    """A formula with no exact Unicode is shown as code, as is any after the first `most`."""
    displayed: list[str] = []
    tried = 0

    def rewrite(found: re.Match[str]) -> str:
        nonlocal tried
        written = text[found.start() : found.end()]
        if not (latex := _latex(found)) or (in_table and ("\n" in latex or " | " in latex)):
            return written
        if (tried := tried + 1) > most or not (unicode := to_unicode(latex)):
            return _LINE.sub(r"`\g<0>`", written)  # or Discord would take its \\ and _ for markup
        rows = _MARKDOWN.sub(r"\\\g<0>", unicode).split("\n")
        if in_table:
            return re.sub(r"\\?\|", r"\\|", "; ".join(rows))
        if not (found["inline"] or found["dollar"]):
            displayed.append(latex)
            indent = text[text.rfind("\n", 0, found.start()) + 1 : found.start()]
            if not indent.strip() and re.match(r"[ .,]*(\n|\Z)", text[found.end() :]):
                mark = "" if indent else "> "  # indented, it could show as "greater than"
                return f"\n{indent}".join(mark + row for row in rows)
        return "; ".join(rows)

    parts, position = [], 0
    for found in _FORMULA.finditer(masked(text)):
        parts += [text[position : found.start()], rewrite(found)]
        position = found.end()
    return Rewritten("".join([*parts, text[position:]]), displayed, tried)


def _latex(found: re.Match[str]) -> str | None:
    """None for code, and for what only looks like a formula: prices, or an escaped [1]."""
    if sure := found["inline"] or found["environment"]:
        return sure
    latex = (found["brackets"] or found["dollars"] or found["dollar"] or "").strip()
    has_words = re.search(r"[a-zA-Z]{3}|\w \w| \| ", latex)
    if _CLEARLY_MATHS.search(latex):
        # "$5 each, so 2 = 10$" has prose in it, which a formula would have put in \text.
        is_prose = "\\" not in latex and re.search(r"\b[a-z]{2,},? [a-z]{2,}\b", latex)
        return None if is_prose else latex
    is_citation = found["brackets"] and found["brackets"].isalnum()
    return latex if _PLAIN_MATHS.fullmatch(latex) and not (has_words or is_citation) else None
