"""Turns what people paste and models write, be it Unicode, LaTeX or Python, into plain notation."""

import re
import unicodedata
from collections.abc import Callable

from agents.wolfram.engine.notation import brackets
from agents.wolfram.engine.notation.latex import GREEK, from_latex, recurring_decimal
from agents.wolfram.engine.readings import Ambiguity, reads
from agents.wolfram.engine.refusals import MOST_NESTING, TooDeep

Rule = tuple[str, str | Callable[[re.Match[str]], str]]

RECURRING = Ambiguity("the dots", "a recurring decimal", "the end of the number")
_SIGNS = str.maketrans(
    {"⋅": "·", "•": "·", "∙": "·", "∗": "*", "✕": "×", "÷": " / ", "⁄": "/", "−": "-", "–": "-"}
    | {"√": " sqrt ", "∛": " cbrt ", "∞": " infinity ", "⟨": "[", "⟩": "]", "∇": "gradient "}
    | {"≤": "<=", "≥": ">=", "≠": " != ", "→": "->", "⟶": "->", "⇌": "->", "∼": "~"}
    | {"’": "'", "′": "'", "\u200b": "", "⌊": " floor(", "⌋": ")", "⌈": " ceil(", "⌉": ")"}
)
# The others are ordinary words, or names of functions.
_SPELLED_GREEK = "theta|alpha|beta|lambda|omega|phi|sigma|mu|rho|tau|epsilon"


def _script(sign: str) -> Callable[[re.Match[str]], str]:
    def written(found: re.Match[str]) -> str:
        script = unicodedata.normalize("NFKC", found[0]).replace("−", "-")
        is_simple = re.fullmatch(r"-?\d+|\d?[+-]|T", script)  # a number, or an ion's charge
        if sign == "_":
            return f"_{script}" + " " * found.string[found.end() : found.end() + 1].isdigit()
        return f"^{script}" if is_simple else f"^({script})"

    return written


def _joined(number: re.Match[str]) -> str:
    return number[0].replace(" ", "")


def _recurring(number: re.Match[str]) -> str:
    """0.1666... ends in a block of digits that comes at least twice."""
    found = re.fullmatch(r"(\d*?)(\d+?)\2+", number[2])
    if found and reads(RECURRING):
        return recurring_decimal(number[1], found[1], found[2])
    return number[0].removesuffix("...")


def _rows(matrix: re.Match[str]) -> str:
    rows = [row.strip() for row in matrix[1].split(";")]
    if "=" in matrix[1]:
        return matrix[0]
    return (
        "[" + ", ".join(f"[{row if ',' in row else ', '.join(row.split())}]" for row in rows) + "]"
    )


_BEFORE_LATEX: list[Rule] = [
    (r"[⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺⁽⁾ⁿˣʸᵗᵀ]+", _script("^")),
    (r"[₀₁₂₃₄₅₆₇₈₉ₙₓ]+", _script("_")),
    (r"(\d)([¼-¾⅐-⅞])", r"\1 \2"),
    ("º", "°"),
    (r"^```(?:latex|tex|math|python|py)\s", ""),
    (r"^[`\"“]+|[`\"”]+(?=[?.]?$)|`", ""),
    (r"(?<![\w\\$])(\$\$?)([^$]+)(?<!\\)\1(?![\w$(.]\w|[\d$]| \d)", r" \2 "),
    (r"(?<=[\w}])~(?=\\(?:text|mathrm))", " "),
]
_AFTER_LATEX: list[Rule] = [
    (r"\b(?:math|np|numpy|sympy|sp)\.log\(", "ln("),
    (r"\b(?:math|np|numpy|sympy|sp)\.(?:linalg\.)?(?=[a-z])", ""),
    (r"(?<=\d)_(?=\d{3})", ""),
    (r"(?<![\d.,])(?<!\d )[1-9]\d{0,2}(?: \d{3})*(?: 0\d\d)(?: \d{3})*\b", _joined),  # 1 000 500
    (r"\*\*", "^"),
    (r"==", "="),
    (r"\+/-", "±"),
    (r"(?<![\d.])(\d{0,30})\.(\d{2,30})\.{3}", _recurring),
    (r"(?:\{\})?\^?\(?(?<![\w.])(\d+)\)? ?((?-i:[CP]))_(\d+)", r"\1\2\3"),  # 8C3, with scripts
    (r"(?<=[-+,]) ?\.{3,}|\.{3,}(?= ?[+,])", " ⋯"),
    (r"(?<=\]) ?@ ?(?=\[)|(?<=\)) ?@ ?(?=\w)", " * "),
    (rf"(?<![a-z])(?:{_SPELLED_GREEK})(?![a-z])", lambda name: GREEK[name[0].lower()]),
    (r"(?<![\w)])<(?=\S)([^<>=,]+,[^<>=]*[^\s<>=-])>(?![\w(])", r"[\1]"),
    (r"\[([^\[\];]*;[^\[\]]*)\]", _rows),
    (r"\|\|([^|]+)\|\|", r"|\1|"),
    (r"(?<=\))\.T\b", "^T"),
    (r"(?<=[)\]}]) ?\. ?(?=[(\[{])", " · "),
]
_METHOD = re.compile(r"(?<=[\w)])\.(?P<name>[a-z_]{3,12})\(")


def plain_notation(text: str) -> str:
    text = from_latex(apply(_BEFORE_LATEX, text.strip()))
    text = unicodedata.normalize("NFKC", text).translate(_SIGNS)
    text = apply(_AFTER_LATEX, " ".join(text.strip().replace("\n", " ; ").split()))
    return _with_equals_signs(_without_methods(text))


def apply(rules: list[Rule], text: str) -> str:
    for pattern, replacement in rules:
        text = re.sub(" {2,}", " ", re.sub(pattern, replacement, text, flags=re.IGNORECASE))
    return text.strip()


def _without_methods(text: str) -> str:
    """SymPy's f(x).diff(x) is diff(f(x), x)."""
    for _ in range(MOST_NESTING):
        if not (found := _METHOD.search(text)):
            return text
        start, depth = found.start(), 0
        while start and (depth or text[start - 1] == ")" or text[start - 1].isalnum()):
            start -= 1
            depth += (text[start] == ")") - (text[start] == "(")
        owner, rest = text[start : found.start()], text[found.end() :]
        text = f"{text[:start]}{found['name']}({owner}{'' if rest[:1] == ')' else ', '}{rest}"
    raise TooDeep


def _with_equals_signs(text: str) -> str:
    """SymPy's Eq(a, b) is a = b."""
    for found in reversed(list(re.finditer(r"\bEq\(", text))[:MOST_NESTING]):
        end = brackets.group_end(text, found.end())
        sides = brackets.split(",", text[found.end() : end])
        text = text[: found.start()] + " = ".join(sides) + text[end + 1 :]
    return text
