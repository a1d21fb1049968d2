"""Reads numbers: in digits, with a decimal point or a decimal comma, and in English words."""

import re
from decimal import Decimal
from fractions import Fraction

GROUP_SPACES = " \xa0\u202f'’"
DIGITS = rf"\d{{1,3}}(?:[{GROUP_SPACES}]\d{{3}})+(?!\d)(?:[.,]\d+)?|\d+(?:[.,]\d+)*"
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
    + "".join(rf"(?>{_JOINT}(?:{_GROUP}|a) {scale}\b)?+" for scale in reversed(_LARGE))
    + rf"(?>{_JOINT}{_GROUP}(?! {_SCALE}))?+"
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
