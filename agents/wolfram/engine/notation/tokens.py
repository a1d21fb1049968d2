"""Splits an expression into tokens."""

import re
from collections.abc import Collection
from dataclasses import replace

from agents.wolfram.engine.compounds import FORMULA
from agents.wolfram.engine.functions import OPERATORS
from agents.wolfram.engine.notation.cursor import Token
from agents.wolfram.engine.notation.definitions import defined
from agents.wolfram.engine.notation.words import Vocabulary
from agents.wolfram.engine.refusals import NoExchangeRates, Unreadable
from agents.wolfram.engine.unit_names import unit_named

CURRENCIES = {
    **dict.fromkeys(["$", "usd", "dollar", "dollars"], "$"),
    **dict.fromkeys(["€", "eur", "euro", "euros"], "€"),
    **dict.fromkeys(["£", "gbp"], "£"),
    **dict.fromkeys(["¥", "jpy", "yen"], "¥"),
}

_TOKEN = re.compile(
    rf"""(?P<number> 0x[0-9a-fA-F]+\b | 0b[01]+\b | 0o[0-7]+\b
        | [0-9]++_[0-9]{{1,2}}\b | [0-9][0-9A-F]*+_1[1-6]\b
        | (?: (?<![\d.])(?<!\d,)[1-9]\d{{0,2}}(?:,\d{{3}})+(?!,?\d) | [0-9]+ | (?=\.[0-9]) )
          (?:\.[0-9]+|\.(?![.\w]))? (?:[eE][-+]?[0-9]+)? )
      | (?i:molar[ _]?mass) (?:\ of)? \ ? (?P<compound> {FORMULA} )
      | (?P<word> log(?:10|2)(?![\w.]) | atan2 | °[CFK]? | π | (?<=\d)[CP](?=\d)
        | [^\W\d_π] (?:_[0-9]+ | _[^\W_]+ | \d{{1,2}}(?![\d.]|[^\W\d])) '* | [^\W\d_π]+ '* )
      | (?P<sign> // | \S )""",
    re.VERBOSE,
)
_BRACKETS = str.maketrans("[]{}", "()()")
_TIMES = re.compile(r"(?<=[\d)\]%!])[xX](?=\d)")
_BOUND_LETTER = re.compile(r", ?[({]?([a-zα-ω]) ?(?=[,)\]])")


def tokenize(text: str, variables: Collection[str] | None, has_units: bool = False) -> list[Token]:
    """Splits a text into tokens.

    If `variables` is given, even empty, single letters are variables. If it is None they can be
    units, so 5 m is five metres. With `has_units` they can be so even where no number comes first.
    """
    text = _TIMES.sub(" x ", text) if not re.search(r"\b0x[\da-fA-F]+\b", text) else text
    if re.search(rf"\b(?:{'|'.join(OPERATORS)}) ?[(\[]", text, re.IGNORECASE):
        variables = [*(variables or ()), *_BOUND_LETTER.findall(text)]
    found = list(_TOKEN.finditer(text))
    if len({CURRENCIES[m[0].lower()] for m in found if m[0].lower() in CURRENCIES}) > 1:
        raise NoExchangeRates
    found = [m for m in found if m[0].lower() not in CURRENCIES]
    times_signs = _times_signs([m[0] for m in found], algebra=variables is not None)

    plain = []
    for index, piece in enumerate(found):
        spaced = text[piece.start() - 1 : piece.start()] == " "
        if piece["number"]:
            plain.append(Token("number", piece[0], spaced))
        elif piece["compound"]:
            plain += _compound(piece["compound"])
        elif index in times_signs:
            plain.append(Token("sign", "×", spaced))
        elif piece["word"]:
            plain.append(Token("variable", piece[0], spaced))  # until the vocabulary has seen it
        elif piece[0] in "+-*×·/^!%()[]{},|_" or piece[0] == "//":
            plain.append(Token("sign", piece[0].translate(_BRACKETS), spaced, piece[0] in "[{"))
        else:
            raise Unreadable(f'I cannot read the "{piece[0]}" in that.')

    vocabulary = Vocabulary(plain, variables, has_units)
    tokens: list[Token] = []
    for index, token in enumerate(plain):
        first, *rest = vocabulary.classify(index, tokens) if token.kind == "variable" else [token]
        tokens += [replace(first, spaced=token.spaced), *rest]
    return tokens


def _compound(formula: str) -> list[Token]:
    """The pattern also takes the brackets round a formula, and any that close an outer group."""
    surplus = max(formula.count(")") - formula.count("("), 0)
    formula = formula[: len(formula) - surplus]
    return [Token("compound", formula), *[Token("sign", ")")] * surplus]


def _times_signs(pieces: list[str], algebra: bool) -> set[int]:
    """Returns the positions where x means times, as in 18.50 x 4.

    Between a number and a power of ten it always does. Elsewhere, either every x does, or none.
    """
    places = {index for index, piece in enumerate(pieces) if piece in ("x", "X")}
    sure = {
        i
        for i in places
        if i and pieces[i - 1][-1].isdigit() and pieces[i + 1 : i + 3] == ["10", "^"]
    }
    for index in places - sure:
        before, after = "".join(pieces[max(index - 1, 0) : index]), pieces[index + 1 : index + 2]
        ends_value = before[-1:].isdigit() or before in (")", "]", "}", "%", "!")
        starts_value = after and (after[0][-1].isdigit() or (after[0] in "([{" and not algebra))
        is_between_names = {before, "".join(after)} <= defined().keys() and "x" not in defined()
        if not (is_between_names or ((ends_value or unit_named(before)) and starts_value)):
            return sure
    return places
