"""Reads the figures in a text, and finds those of an answer that a model came to by itself."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

SCALES = {"%": -2, "percent": -2, "thousand": 3, "million": 6, "billion": 9, "trillion": 12}
GROUP_SPACES = " \xa0\u202f'’"
DIGITS = rf"\d{{1,3}}(?:[{GROUP_SPACES}]\d{{3}})+(?!\d)(?:[.,]\d+)?|\d+(?:[.,]\d+)*"
FIGURE = re.compile(rf"(?<![A-Za-z\d_.^])({DIGITS})(?: ?({'|'.join(SCALES)}))?")
NOTATIONS = [  # each with its sign between groups of digits, and its decimal sign
    (re.compile(r"(\d+|[1-9]\d{0,2}(,\d{2,3})*,\d{3})(\.\d+)?"), ",", "."),
    (re.compile(r"(\d+|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?"), ".", ","),
]
CODE = re.compile(r"```.*?(?:```|$)|`[^`\n]*`", re.DOTALL)
LIST_NUMBER = re.compile(r"(?:^[\s#*]*|(?<=[.:] ))\d{1,2}[.)](?= +\S)", re.MULTILINE)
SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])|\n+")
LONGEST_ROUNDED = 100  # digits


@dataclass(frozen=True)
class Figure:
    text: str
    digits: str  # without its scale
    scale: int = 0

    @property
    def readings(self) -> list[Decimal]:
        """With a decimal point and with a decimal comma: "1,234" may be either."""
        digits = re.sub(f"[{GROUP_SPACES}]", "", self.digits)
        return [
            Decimal(digits.replace(group, "").replace(point, "."))
            for pattern, group, point in NOTATIONS
            if pattern.fullmatch(digits)
        ]

    @property
    def is_english(self) -> bool:
        """Whether English could write it so. It could not write "3950,4" or "1.234.567"."""
        return bool(NOTATIONS[0][0].fullmatch(re.sub(f"[{GROUP_SPACES}]", "", self.digits)))

    @property
    def parts(self) -> set[Decimal]:
        """Its numbers, if it may be several, as "1,2,3", "27.12.2026" and "20 300" may."""
        is_several = not self.readings or " " in self.digits
        return set(map(Decimal, re.findall(r"\d+", self.digits))) if is_several else set()

    def stands_for(self, value: Decimal) -> bool:
        """Whether this figure is that value, or a rounding of it."""
        if len(self.digits) > LONGEST_ROUNDED:
            return value in self.readings
        return any(
            abs(each - reading) <= _margin(reading)
            for reading in self.readings
            for each in (value, value.scaleb(-self.scale))
        )


def figures_in(text: str) -> list[Figure]:
    return [Figure(found[0], found[1], SCALES.get(found[2], 0)) for found in FIGURE.finditer(text)]


def stated_in(answer: str) -> list[Figure]:
    """The figures of an answer's first sentence, or else of its last.

    Working and code are ignored.
    """
    prose = LIST_NUMBER.sub("", CODE.sub("", answer)).strip()
    sentences = [each for each in SENTENCE_END.split(prose) if each] or [""]
    return figures_in(sentences[0]) or figures_in(sentences[-1])


def unsupported(answer: str, sources: Iterable[str]) -> list[Figure]:
    """The figures that an answer states and that are in no source, even rounded."""
    known = {value for text in sources for value in _values_in(text)}
    return [
        figure
        for figure in dict.fromkeys(stated_in(answer))
        if not any(map(figure.stands_for, known)) and not (figure.parts and figure.parts <= known)
    ]


def _values_in(text: str) -> set[Decimal]:
    figures = [Figure(digits, digits) for digits in re.findall(DIGITS, text)]
    return {value for figure in figures for value in [*figure.readings, *figure.parts]}


def _margin(reading: Decimal) -> Decimal:
    """Half of the figure's last place.

    Past two digits, a whole number's final zeros may be rounding.
    """
    whole, _, decimals = f"{reading:f}".partition(".")
    zeros = min(len(whole) - len(whole.rstrip("0")), max(len(whole) - 2, 0))
    return Decimal(5).scaleb((-len(decimals) if decimals else zeros) - 1)
