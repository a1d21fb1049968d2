"""A LaTeX formula as one line of Unicode, with the brackets that a line needs.

latex2mathml knows the commands and gives the formula's structure, which is written out here.
The line is used only if it has the very figures that the formula has.
"""

import html
import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element

LONGEST_FORMULA = 1000  # characters
DEEPEST = 40  # elements of MathML. A fraction in a fraction takes two

# The library would expand these, and a short macro can expand to gigabytes.
_DEFINITION = re.compile(r"\\(?:def|newcommand|newenvironment|DeclareMathOperator)")
# It would drop all that follows a bare %, and read the halves of -> or != as two signs.
_MISREAD = re.compile(r"(?<!\\)%|->|[<>]=|=>| !=")
_ENVIRONMENT = re.compile(r"\\begin ?\{([^}]*)\}")
_KNOWN_ENVIRONMENT = re.compile(
    r"(?:[pbBvV]?matrix|smallmatrix|array|cases|align|equation|gather|gathered)\*?"
)
_UNKNOWN_ALIGNMENT = re.compile(r"(\\(?:begin|end))\{(?:aligned|align|split|eqnarray)\*?\}")
_SIGNS = "+−±∓×÷·⋅∗∘∪∩∧∨⊕⊗∖"
_LARGE = "∑∏∐∫∬∭∮⋃⋂"
_NOT_RELATIONS = "∂∇∆∞√¬∀∃∄∅∠′″|⊤⋯⋮⋱"
_ACCENTS = {"^": "\u0302", "~": "\u0303", "¯": "\u0304", "―": "\u0305", "˙": "\u0307"}
_ACCENTS |= {"¨": "\u0308", "→": "\u20d7"}
_NOT = "\u29f8"  # the library's \not, which strikes out the next sign
_BRACKETED = re.compile(r"\([^()]*\)")
_ONE_TERM = re.compile(r"[√∛∜∂∇dΔ]?(?:\d+(?:[.,]\d+)?|[^\W\d]|∞|[^\W\d]?□)!?")
_FIGURE = re.compile(
    "|".join(rf"\.?{digit}+(?:[.,]{digit}+)*" for digit in (r"\d", "[⁰¹²³⁴-⁹]", "[₀-₉]"))
)
# How LaTeX spells figures, each with the same figures in plain text.
_SPELLINGS = [
    (r"\{([,.])\}|(,)\\!", r"\1\2"),  # 1{,}250
    (r"\\(?:overline|bar|dot)(?:\{(\d+)\}| ?(\d))", r"\1\2"),  # repeating decimals
    (r"(\\[cdt]?frac ?\d)(?=\d)|([_^]\d)(?=,)", r"\1\2 "),  # \frac12 and x_1,2
    (r"\\\\ ?\[[\d.]+[a-z]{2}\]|\\hspace\{[^}]*\}", " "),  # lengths, which are not shown
]


class Piece(NamedTuple):
    text: str
    kind: Literal["term", "sign", "relation", "word", "fraction", "comma", "space"] = "term"


def to_unicode(latex: str) -> str | None:
    """A line for each row. None if that would not be exact, or the formula is beyond the limits."""
    from latex2mathml.converter import convert_to_element

    if len(latex) > LONGEST_FORMULA or _DEFINITION.search(latex) or _MISREAD.search(latex):
        return None
    latex = normalised(latex)
    if not all(map(_KNOWN_ENVIRONMENT.fullmatch, _ENVIRONMENT.findall(latex))):
        return None
    try:  # the library ignores spaces, but the one in "5, 120" is what makes it two numbers
        text = _piece(convert_to_element(re.sub(r"(?<!\\), ", r",\\ ", latex)), 0).text
    except Exception:  # the library's errors have no common base, and include IndexError
        return None
    if _figures_shown(text) != _figures_written(latex):
        return None
    text = re.sub(_NOT + " *(.)", lambda m: unicodedata.normalize("NFC", f" {m[1]}\u0338"), text)
    return "\n".join(filter(None, (" ".join(row.split()) for row in text.split("\n")))) or None


def normalised(latex: str) -> str:
    """In the forms that the library reads best: unnumbered rows, and a real degree sign."""
    latex = re.sub(r"\^(?:\\circ\b|\{\\circ\})", "°", " ".join(latex.split()))
    return _UNKNOWN_ALIGNMENT.sub(r"\1{align*}", latex)


def _figures_written(latex: str) -> list[str]:
    for spelling, plain in _SPELLINGS:
        latex = re.sub(spelling, plain, latex)
    return _figures(latex)


def _figures_shown(text: str) -> list[str]:
    return _figures("".join(each for each in text if not unicodedata.combining(each)))


def _figures(text: str) -> list[str]:
    """Sorted, since a root's index or a subscript may change its place."""
    found = _FIGURE.findall(text.replace("∛", " 3 ").replace("∜", " 4 "))
    return sorted(unicodedata.normalize("NFKC", figure) for figure in found)


def _piece(node: Element, depth: int) -> Piece:
    if depth > DEEPEST:
        raise ValueError("The formula is nested too deeply.")
    parts = [_piece(child, depth + 1) for child in node]
    texts = [part.text for part in parts]
    match node.tag:
        case "mi" | "mo" | "mn":
            return _symbol(html.unescape(node.text or ""), node)
        case "mtext" if html.unescape(node.text or "") == _NOT:
            return Piece(_NOT, "relation")
        case "mtext":
            return _words(html.unescape(node.text or ""))
        case "mspace" | "mphantom":
            is_negative = node.get("width", "").startswith(("-", "negative"))
            return Piece("\n" if node.get("linebreak") else "" if is_negative else " ", "space")
        case "mfrac" if node.get("linethickness") == "0":
            return Piece(" choose ".join(texts))
        case "mfrac":
            return Piece(f"{_factor(texts[0])}/{_term(texts[1], '<sub>', '<super>')}", "fraction")
        case "msqrt":
            return Piece("√" + _term(_row(parts).text, "<sub>"))
        case "mroot":
            sign = {"3": "∛", "4": "∜"}.get(texts[1]) or _script(texts[1], "^") + "√"
            return Piece(sign + _term(texts[0], "<sub>"))
        case "mover" if texts[1] in _ACCENTS:
            return Piece(_marked(texts[0], _ACCENTS[texts[1]]))
        case "mover" | "munder" if texts[1] in ("⏞", "⏟"):
            return Piece(_factor(texts[0]))
        case "munder" if texts[1] == "―":
            return Piece(_marked(texts[0], "\u0332"))
        case "mover" | "munder" if parts[0].kind == "term" and (
            node.tag == "mover" or texts[1].isdecimal()
        ):
            raise ValueError("On one line, the label would pass for a power or a base.")
        case "msup" | "mover":
            return _scripted(parts[:-1], "", texts[-1])
        case "msub" | "munder":
            return _scripted(parts[:-1], texts[-1], "")
        case "msubsup" | "munderover":
            return _scripted(parts[:-2], texts[-2], texts[-1])
        case "menclose" if "strike" in node.get("notation", ""):
            return Piece(_marked(_row(parts).text, "\u0336"))
        case "mtr":
            is_aligned = node[0].get("columnalign") == "right"
            return Piece((" " if is_aligned else ", ").join(t.strip().rstrip(",") for t in texts))
        case "mtable":
            return Piece(("\n" if node.get("displaystyle") else "; ").join(texts))
    return _row(parts)


def _words(text: str) -> Piece:
    """What is in \\text, which the library passes on unread, up to the first closing brace."""
    if re.search(r"\\[a-zA-Z(]|(?<!\\)[{$]", text):
        raise ValueError("The text has LaTeX in it.")
    return Piece(re.sub(r"\\(?=\W)", "", re.sub(r"\\[,:;]", " ", text).replace("\\!", "")))


def _symbol(text: str, node: Element) -> Piece:
    if text.startswith("\\") and len(text) > 1:
        raise ValueError("The library does not know this command.")
    text = {"*": "∗", "-": "−", "&": ""}.get(text, text)
    if len(text) > 1 and re.fullmatch(r"[a-zA-Z ]+", text):
        return Piece(text, "word")
    if len(text) != 1:
        return Piece(text)
    if text in _SIGNS or text in _LARGE or text in ",;":
        return Piece(text, "sign" if text in _SIGNS else "word" if text in _LARGE else "comma")
    is_relation = unicodedata.category(text) == "Sm" and text not in _NOT_RELATIONS
    return Piece(text, "relation" if is_relation and not node.get("fence") else "term")


def _row(parts: Sequence[Piece]) -> Piece:
    parts = [part for part in parts if part.text]
    if len(parts) == 1:  # in braces, as in 3{,}5, a comma has no space after it
        return Piece(parts[0].text) if parts[0].kind == "comma" else parts[0]
    line, edge = "", Piece("", "relation")
    solid = [edge, *(part for part in parts if part.kind != "space"), edge]
    neighbours = zip(solid, solid[2:], strict=False)
    for part in parts:
        if part.kind == "space":
            line += part.text
            continue
        before, after = next(neighbours)
        text = part.text
        follows_term = before.kind in ("term", "fraction") and before.text[-1] not in "([{⟨"
        precedes_term = after.kind in ("term", "fraction", "word") and after.text[0] not in ")]}⟩."
        if part.kind == "relation" or (part.kind == "sign" and follows_term):
            text = f" {text} "
        elif part.kind == "word":
            is_call = after.text.startswith("(") and not text.endswith(")")
            text = " " * follows_term + text + " " * (precedes_term and not is_call)
        elif part.kind == "comma":
            is_in_number = before.text[-1:].isdecimal() and after.text[:1].isdecimal()
            text += "" if is_in_number else " "
        elif part.kind == "fraction":
            if before.text.isdecimal() and text.replace("/", "").isdecimal() and not precedes_term:
                text = f" {text}"  # a mixed number
            elif follows_term or precedes_term or before.text == "÷":
                text = f"({text})"
        elif (text[0] in "√∛∜" or re.search(r"[_^].$", text)) and precedes_term:
            text += " "
        line += text
    return Piece(line)


def _marked(text: str, mark: str) -> str:
    """A mark on each letter. Marks on marks would double the text at each level of nesting."""
    return "".join(each if unicodedata.combining(each) else each + mark for each in text)


def _scripted(base: Sequence[Piece], below: str, above: str) -> Piece:
    text, kind = _row(base)
    if (
        kind == "fraction"
        or text.startswith("√")
        or (kind == "term" and " " in _outline(text).strip())
    ):
        text, kind = f"({text})", "term"
    return Piece(text + _script(below, "_") + _script(above, "^"), kind)


def _script(text: str, sign: str) -> str:
    """Raised or lowered if Unicode has every character so, and otherwise after ^ or _."""
    text, small = text.strip(), _small_forms("<super>" if sign == "^" else "<sub>")
    tight = re.sub(r"(\d, (?=\d))| (?=\W)|(?<=\W) ", r"\1", " ".join(text.split()))
    if not tight.strip("′″‴°∗†"):
        return tight
    if all(letter in small for letter in re.sub(", ?", "", tight)):
        return "".join(small.get(letter, letter) for letter in tight)
    return sign + (tight if len(tight) == 1 else f"({tight})")


@cache
def _small_forms(tag: str) -> dict[str, str]:
    """From the blocks that common fonts have."""
    codes = [
        *range(0xB2, 0xBA),
        *range(0x2B0, 0x2E5),
        *range(0x1D2C, 0x1DBC),
        *range(0x2070, 0x209D),
    ]
    described = {chr(code): unicodedata.decomposition(chr(code)).split() for code in codes}
    return {chr(int(each[1], 16)): small for small, each in described.items() if each[:1] == [tag]}


def _outline(text: str) -> str:
    """With a box for whatever is in brackets."""
    count = 1
    while count:
        text, count = _BRACKETED.subn("□", text)
    return text


def _factor(text: str) -> str:
    """In brackets, if it is a sum or a fraction."""
    text = text.strip()
    return f"({text})" if re.search(r"[\s/]", _outline(text)) else text


def _term(text: str, *scripts: str) -> str:
    """In brackets, unless it is one number or one letter, perhaps with these kinds of script."""
    text = text.strip()
    small = {letter for tag in scripts for letter in _small_forms(tag).values()}
    bare = "".join(letter for letter in _outline(text) if letter not in small)
    return text if _ONE_TERM.fullmatch(bare) else f"({text})"
