"""Turns LaTeX into plain notation. Text that is not LaTeX passes through as it is."""

import re

from agents.wolfram.engine.readings import Ambiguity, reads
from agents.wolfram.engine.refusals import MOST_NESTING, TooDeep, Unreadable

MIXED_NUMBER = Ambiguity("a whole number before a fraction", "a mixed number", "a product")
_LOWER_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho "
    "varsigma sigma tau upsilon phi chi psi omega"
)
GREEK = {name: chr(code) for code, name in enumerate(_LOWER_GREEK.split(), ord("α"))}
_SYMBOLS = GREEK | {
    **{"varepsilon": "ε", "varphi": "φ", "vartheta": "θ", "Omega": "Ω", "Delta": "Δ", "hbar": "ħ"},
    **{"times": "×", "cdot": "·", "ast": "*", "div": " / ", "pm": "±", "mp": "∓", "infty": "∞"},
    **{"le": "≤", "leq": "≤", "leqslant": "≤", "ge": "≥", "geq": "≥", "geqslant": "≥"},
    **{"ne": "≠", "neq": "≠", "lt": "<", "gt": ">", "sim": "~", "prime": "'", "top": "T"},
    **{"int": "∫", "iint": "∫∫", "sum": "∑", "prod": "∏", "partial": "∂", "nabla": "∇"},
    **{"circ": "°", "degree": "°", "langle": "[", "rangle": "]", "bmod": " mod "},
    **{"lfloor": " floor(", "rfloor": ")", "lceil": " ceil(", "rceil": ")", "Gamma": " gamma"},
    **{"Re": " re", "Im": " im", "\\": " ; ", "{": "{", "}": "}", "%": "%", "$": "$", "*": "*"},
    **dict.fromkeys(["to", "rightarrow", "longrightarrow", "rightleftharpoons"], "→"),
    **dict.fromkeys(["vert", "lvert", "rvert", "mid", "|", "Vert", "lVert", "rVert"], "|"),
    **dict.fromkeys(["dots", "ldots", "cdots"], "..."),
    **dict.fromkeys([*"()[],;:! ", "quad", "qquad"], " "),
    **dict.fromkeys(["displaystyle", "textstyle", "limits", "nolimits"], ""),
}
_SIZES = re.compile(r"\\(?:left|right|[bB]igg?[lr]?)(?![a-zA-Z])(?:\.| *)")
_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|.", re.DOTALL)
_RECURRING = re.compile(r"(?<!\d)(\d*)\.(\d*)\\(?:overline|bar|dot)\{(\d+)\}(?![\d\\]dot|\d)")
_FRACTIONS = ("frac", "dfrac", "tfrac", "cfrac")
_FONTS = ("mathrm", "mathbf", "mathit", "boldsymbol", "vec", "hat", "boxed", "ce")
_TEXTS = ("text", "textrm", "textbf", "mbox", "operatorname")
_MATRICES = ("matrix", "pmatrix", "bmatrix", "Bmatrix", "smallmatrix", "vmatrix", "array")
_DIFFERENTIAL = r"[d∂] ?(?:\^\(?\d\)?)? ?[a-zA-Zθ]?(?:\^\(?\d\)?)?"


def from_latex(text: str) -> str:
    if not re.search(r"\\|[\^_]\{|\d\{,\}", text):
        return text
    text = _SIZES.sub("", text).replace("{,}", ",")
    text = re.sub(r"\{([^{}\\]+)\\choose([^{}]+)\}", r"\\binom{\1}{\2}", text)
    text = _RECURRING.sub(lambda found: recurring_decimal(*found.groups()), text)
    return _Reader(_TOKEN.findall(text)).until(None)


def recurring_decimal(whole: str, fixed: str, block: str) -> str:
    """As a fraction: 0.1666… is (16 - 1)/90."""
    above = int(whole + fixed + block) - int(whole + fixed or 0)
    return f"({above}/{'9' * len(block)}{'0' * len(fixed)})"


class _Reader:
    def __init__(self, tokens: list[str]) -> None:
        self._tokens = tokens[::-1]
        self._depth = 0

    def until(self, closing: str | None) -> str:
        self._depth += 1
        if self._depth > MOST_NESTING:
            raise TooDeep
        text = ""
        while self._tokens and self._tokens[-1] != closing:
            token = self._tokens.pop()
            piece = self._piece(token)
            if token[1:] in _FRACTIONS and (mixed := _as_mixed_number(text, piece)):
                text = mixed
            else:  # a command's name must not run into the letter before it
                text += " " * (token[0] == "\\" and text[-1:].isalpha() and piece[:1].isalpha())
                text += piece
        if closing:
            self._take(closing.replace("\\", ""))
        self._depth -= 1
        return text

    def _piece(self, token: str) -> str:
        if token == "{":
            return "{" + self.until("}") + "}"
        if token in "^_" and self._next() == "{":
            script = self._argument()
            is_simple = script in ("°", "+", "-", "T") or (token == "_" and script.isalnum())
            is_charge = re.fullmatch(r"\d[+-]", script)
            if script in ("°", "'", "''", "' '"):
                return script.replace(" ", "")
            if is_simple or is_charge:  # the space keeps x_{1}y from being one name
                return token + script + " " * (self._next().isalnum() and not script.isdigit())
            return f"{token}({script})"
        if token == "^" and self._next() == "\\circ":
            return ""
        return self._command(token[1:]) if token[0] == "\\" else token

    def _command(self, name: str) -> str:
        if name in _SYMBOLS:
            return _SYMBOLS[name]
        if name in _FRACTIONS:
            return _fraction(self._argument(), self._argument())
        if name in ("binom", "dbinom", "tbinom"):
            return f" binomial({self._argument()}, {self._argument()})"
        if name == "sqrt":
            if self._next() != "[":
                return f" sqrt({self._argument()})"
            self._tokens.pop()
            degree = self.until("]")
            return f" root({self._argument()}, {degree})"
        if name in _FONTS:
            return self._argument()
        if name in _TEXTS:
            return f" {self._argument()}" + " " * (self._next() not in "^/")
        if name == "begin":
            return self._environment(self._argument().rstrip("*"))
        if not name.isalpha():
            raise Unreadable(f'I cannot read the "\\{name}" in that.')
        return name  # \sin and \lim are words of the notation, and an unknown word is refused

    def _environment(self, name: str) -> str:
        if name == "array":
            self._argument()  # the alignment of its columns
        body = self.until("\\end")
        self._argument()
        rows = [row for row in body.split(" ; ") if row.strip()]
        if name not in _MATRICES:  # a system of equations
            return " ; ".join(row.replace("&", " ").strip(" ,") for row in rows)
        if "&" not in body and len(rows) > 1:
            return f"({', '.join(map(str.strip, rows))})"
        listed = ", ".join(f"[{', '.join(map(str.strip, row.split('&')))}]" for row in rows)
        return f" det([{listed}])" if name == "vmatrix" else f"[{listed}]"

    def _argument(self) -> str:
        while self._next() == " ":
            self._tokens.pop()
        token = self._take("argument")
        if token == "{":
            return self.until("}").strip()
        self._depth += 1
        if self._depth > MOST_NESTING:
            raise TooDeep
        piece = self._piece(token)
        self._depth -= 1
        return piece

    def _next(self) -> str:
        return self._tokens[-1] if self._tokens else ""

    def _take(self, wanted: str) -> str:
        if not self._tokens:
            raise Unreadable(f'That LaTeX ends too soon: an expected "{wanted}" is missing.')
        return self._tokens.pop()


def _fraction(above: str, below: str) -> str:
    if re.fullmatch(_DIFFERENTIAL, above) and re.fullmatch(rf"(?:{_DIFFERENTIAL} *)+", below):
        if len(below) > 1:  # d/dx, dy/dx, d^2y/dx^2
            return " " + re.sub(r"[ ()]", "", f"{above}/{below}") + " "
    elif found := re.fullmatch(r"(.*?) ?(?<![a-z]{2})(d[t-zθ])", above):  # in an integral
        return f"(({found[1] or 1})/({below})) {found[2]}"
    return f"({_enclosed(above)}/{_enclosed(below)})"


def _enclosed(part: str) -> str:
    return part if re.fullmatch(r"\d+|[^\W\d]", part) else f"({part})"


def _as_mixed_number(before: str, fraction: str) -> str | None:
    whole = re.search(r"(?<![\w.^])(\d{1,9}) ?$", before[-12:])
    parts = re.fullmatch(r"\((\d+)/(\d+)\)", fraction)
    if whole and parts and int(parts[1]) < int(parts[2]) and reads(MIXED_NUMBER):
        return f"{before.removesuffix(whole[0])}({whole[1]} + {fraction[1:]}"
    return None
