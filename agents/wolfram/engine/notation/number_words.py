"""Numbers written in English: "two hundred and five", "1.5 million", "three quarters"."""

import re
from decimal import Decimal

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"

VALUES = {word: value for value, word in enumerate(_SMALL.split())}
VALUES |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
ORDINALS = {word: value for value, word in enumerate(_ORDINALS.split(), 1)}
PARTS = {word: value for word, value in ORDINALS.items() if value > 2} | {"half": 2, "quarter": 4}

_ONES = "|".join(_SMALL.split()[1:10])
_UNDER_100 = rf"(?:(?:{_TENS.replace(' ', '|')})(?:[ -](?:{_ONES}))?|{_SMALL.replace(' ', '|')})\b"
_GROUP = rf"(?:(?:{_UNDER_100}|a) hundred(?:(?: and)? {_UNDER_100})?|{_UNDER_100})"
_SCALE = rf"(?:{'|'.join(SCALES)})\b"
_SPELLED = rf"\b(?:(?:{_GROUP}|a) {_SCALE}(?:(?: and)? (?={_GROUP}))?)+{_GROUP}?|\b{_GROUP}"


def with_digits(text: str) -> str:
    text = re.sub(_SPELLED, lambda m: str(_value(m[0])), text, flags=re.I)
    text = re.sub(r"(?<=\d) point (\d(?: ?\d)*)", lambda m: "." + m[1].replace(" ", ""), text)
    text = re.sub(r"\bhalf an? (?=[a-z])", "0.5 ", text, flags=re.I)
    text = re.sub(r"\ba dozen\b", "12", text, flags=re.I)
    text = re.sub(
        rf"(?<![\d.,])(\d+(?:,\d{{3}})*(?:\.\d+)?) ?(hundred|dozen|{_SCALE})",
        _scaled,
        text,
        flags=re.I,
    )
    text = re.sub(r"(?<=\d) and a half\b", " 1/2", text, flags=re.I)
    return re.sub(
        rf"\b(?:(\d+|an?)[ -]|(?=half))({'|'.join(PARTS)})s?\b", _fraction, text, flags=re.I
    )


def _value(words: str) -> int:
    total = group = 0
    for word in re.split(r"[ -]", words.lower()):
        if word in SCALES:
            total, group = total + (group or 1) * SCALES[word], 0
        elif word == "hundred":
            group = (group or 1) * 100
        else:
            group += VALUES.get(word, 0)
    return total + group


def _scaled(found: re.Match[str]) -> str:
    scale = (SCALES | {"hundred": 100, "dozen": 12})[found[2].lower()]
    whole, _, decimals = found[1].replace(",", "").partition(".")
    digits = format(Decimal(f"{int(whole + decimals) * scale}e-{len(decimals)}"), "f")
    return digits.rstrip("0").rstrip(".") if decimals else digits


def _fraction(found: re.Match[str]) -> str:
    count = found[1] if found[1] and found[1].isdigit() else 1
    return f"({count}/{PARTS[found[2].lower()]})"
