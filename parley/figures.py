"""Reads numbers: in digits, with a decimal point or a decimal comma, and in English words."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

SCALES = {"%": -2, "percent": -2, "thousand": 3, "million": 6, "billion": 9, "trillion": 12}
GROUP_SPACES = " \xa0\u202f'’"
DIGITS = rf"\d{{1,3}}(?:[{GROUP_SPACES}]\d{{3}})+(?!\d)(?:[.,]\d+)?|\d+(?:[.,]\d+)*"
FIGURE = re.compile(rf"(?<![A-Za-z\d_.^])({DIGITS})(?: ?({'|'.join(SCALES)}))?")
NOTATIONS = [  # each with its sign between groups of digits, and its decimal sign
    (re.compile(r"(\d+|[1-9]\d{0,2}(,\d{2,3})*,\d{3})(\.\d+)?"), ",", "."),
    (re.compile(r"(\d+|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?"), ".", ","),
]
NUMBER = re.compile(rf"(?<![A-Za-z\d_.])[-−]?(?:(?:{DIGITS})(?:/[1-9]\d*)?|\.\d+)")

_SMALL = (
    "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|"
    "fifteen|sixteen|seventeen|eighteen|nineteen"
)
_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_WORDS = {word: value for value, word in enumerate(_SMALL.split("|"))}
_WORDS |= {word: 10 * value for value, word in enumerate(_TENS.split("|"), 2)}
_LARGE = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
MULTIPLIERS = {"dozen": 12, "hundred": 100, **_LARGE}

_ONES = "|".join(_SMALL.split("|")[1:10])
_UNDER_100 = rf"(?>(?:(?:{_TENS})(?:[ -](?:{_ONES}))?|{_SMALL})\b)"
_GROUP = rf"(?>(?:{_UNDER_100}|a) hundred\b(?:(?: and)? {_UNDER_100}(?! hundred))?|{_UNDER_100})"
_SCALE = rf"(?:{'|'.join(_LARGE)})\b"
_JOINT = "(?:(?: and)? )?"
# A whole number in words. Its scales must fall, so "one hundred and two hundred" is two numbers.
SPELLED = (
    rf"\b(?={_GROUP}|a {_SCALE})"
    + "".join(rf"(?:{_JOINT}(?:{_GROUP}|a) {scale}\b)?+" for scale in reversed(_LARGE))
    + rf"(?:{_JOINT}{_GROUP}(?! {_SCALE}))?+"
)


def spelled_value(words: str) -> int:
    """The value of words that match SPELLED."""
    total = group = 0
    for word in re.split(r"[ -]", words.lower()):
        if word in _LARGE:
            total, group = total + (group or 1) * _LARGE[word], 0
        elif word == "hundred":
            group = (group or 1) * 100
        else:
            group += _WORDS.get(word, 0)
    return total + group


def read_number(text: str) -> Fraction | None:
    """The value of a text that is one number, such as "-1,250.5", "3950,4", "1/3" or "two hundred".

    Where both notations fit, as for "1,234" and "1.234", it is read as in English.
    """
    if re.fullmatch(SPELLED, text, re.IGNORECASE):
        return Fraction(spelled_value(text))
    if not (found := re.fullmatch(rf"([-−+]?)({DIGITS}|[.,]\d+)(?:/([1-9]\d*))?", text)):
        return None
    sign, digits, divisor = found.groups()
    digits = re.sub(f"[{GROUP_SPACES}]", "", digits if digits[0].isdecimal() else f"0{digits}")
    for pattern, group, point in NOTATIONS:
        if pattern.fullmatch(digits):
            # By way of Decimal, since Python refuses to read very long whole numbers.
            value = Fraction(Decimal(digits.replace(group, "").replace(point, ".")))
            return value / Fraction(Decimal(divisor or 1)) * (1 if sign in ("", "+") else -1)
    return None


def numbers_in(text: str) -> list[tuple[str, Fraction]]:
    """Each number that is in digits, as written and as a value. "1,2,3" is three numbers."""
    numbers = []
    for found in NUMBER.findall(text):
        if (value := read_number(found)) is None:
            numbers += numbers_in(re.sub(f"[.,{GROUP_SPACES}]", ";", found))
        else:
            numbers.append((found, value))
    return numbers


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
