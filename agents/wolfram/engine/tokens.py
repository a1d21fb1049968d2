"""Splits an expression into tokens, and decides what each word is. An unknown word is refused."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

import sympy

from agents.wolfram.engine.functions import FUNCTIONS
from agents.wolfram.engine.refusals import Refusal, UnknownWord, Unreadable
from agents.wolfram.engine.unit_names import unit_named

Kind = Literal["number", "sign", "function", "constant", "variable", "unit", "end"]

CONSTANTS = {"pi": sympy.pi, "e": sympy.E, "i": sympy.I}
CONSTANTS |= dict.fromkeys(["infinity", "inf", "oo"], sympy.oo)
WORD_SIGNS = ("of", "per", "mod", "choose", "and")
GREEK = ("theta", "alpha", "beta", "lambda", "omega")
CURRENCIES = {
    **dict.fromkeys(["$", "usd", "dollar", "dollars"], "$"),
    **dict.fromkeys(["€", "eur", "euro", "euros"], "€"),
    **dict.fromkeys(["£", "gbp"], "£"),
    **dict.fromkeys(["¥", "jpy", "yen"], "¥"),
}

_TOKEN = re.compile(
    r"""(?P<number> 0x[0-9a-fA-F]+\b | 0b[01]+\b
        | (?: (?<![\d.])(?<!\d,)[1-9]\d{0,2}(?:,\d{3})+(?!,?\d) | \d+ | (?=\.\d) )
          (?:\.\d+|\.(?![.\w]))? (?:[eE][-+]?\d+)? )
      | (?P<word> log(?:10|2)\b | °[CFK]? | [^\W\d]+ )
      | (?P<sign> // | \S )""",
    re.VERBOSE,
)
_BRACKETS = str.maketrans("[]{}", "()()")


@dataclass(frozen=True)
class Token:
    kind: Kind
    text: str
    spaced: bool = False  # whether a space comes before it


END = Token("end", "the end")


def tokenize(text: str, variables: Collection[str] | None) -> list[Token]:
    """Splits a text into tokens.

    If `variables` is given, even empty, single letters are variables. If it is None they can be
    units, so 5 m is five metres.
    """
    found = list(_TOKEN.finditer(text.translate(_BRACKETS)))
    if len({CURRENCIES[m[0].lower()] for m in found if m[0].lower() in CURRENCIES}) > 1:
        raise Refusal("Exchange rates need Wolfram|Alpha.")
    found = [m for m in found if m[0].lower() not in CURRENCIES]
    pieces = [m[0] for m in found]
    times_signs = _times_signs(pieces, algebra=variables is not None)
    letters = {
        p for i, p in enumerate(pieces) if len(p) == 1 and p.isalpha() and i not in times_signs
    }
    has_units = variables is None and all(unit_named(p) for p in letters - CONSTANTS.keys())

    tokens: list[Token] = []
    for index, piece in enumerate(found):
        word, spaced = piece[0], text[piece.start() - 1 : piece.start()] == " "
        if piece["number"]:
            tokens.append(Token("number", word, spaced))
        elif index in times_signs:
            tokens.append(Token("sign", "*"))
        elif piece["word"]:
            following = "".join(pieces[index + 1 : index + 2])
            tokens += _classify(word, tokens, following, variables or (), has_units)
        elif word in "+-*/^!%(),|" or word == "//":
            tokens.append(Token("sign", word, spaced))
        else:
            raise Unreadable(f'I cannot read the "{word}" in that.')
    return tokens


def _classify(
    word: str, before: list[Token], following: str, variables: Collection[str], has_units: bool
) -> list[Token]:
    lower = word.lower()
    last = before[-1] if before else END
    after_value = last.kind in ("number", "unit", "variable", "constant") or last.text in (")", "!")
    if word in variables:
        return [Token("variable", word)]
    if lower in WORD_SIGNS and (after_value or lower != "mod"):
        return [Token("sign", lower)]
    # "min" and "sec" are functions too, but only before something to apply them to.
    applied = following == "(" or (not after_value and following[:1].isalnum())
    is_unit = unit_named(word) and (has_units or len(word) > 1 or word == "°")
    if is_unit and not (lower in FUNCTIONS and applied):
        return [Token("unit", word)]
    if lower in FUNCTIONS:
        return [Token("function", lower)]
    if word in CONSTANTS or (len(word) > 1 and lower in CONSTANTS):
        return [Token("constant", lower)]
    if lower in GREEK or re.fullmatch(r"[a-zA-Zα-ω]", word):
        return [Token("variable", word)]
    if re.fullmatch(r"x?y?z?|yx|ab|bc|ac|[a-c]x", word) and (after_value or "x" in word):
        return [Token("variable", letter) for letter in word]
    if joined := re.fullmatch(r"(sin|cos|tan|ln|log)(x)", word):
        return [Token("function", joined[1]), Token("variable", joined[2])]
    if word == "xe":
        return [Token("variable", "x"), Token("constant", "e")]
    if lower in ("ton", "tons"):
        raise Refusal('"ton" is ambiguous. Say tonne or short ton.')
    raise UnknownWord(word)


def _times_signs(pieces: list[str], algebra: bool) -> set[int]:
    """Returns the positions where x means times, as in 18.50 x 4. Either every x does, or none."""
    places = {index for index, piece in enumerate(pieces) if piece in ("x", "X")}
    for index in places:
        before, after = "".join(pieces[max(index - 1, 0) : index]), pieces[index + 1 : index + 2]
        ends_value = before[-1:].isdigit() or before in (")", "%", "!") or unit_named(before)
        starts_value = after and (after[0][-1].isdigit() or (after == ["("] and not algebra))
        if not (ends_value and starts_value):
            return set()
    return places
