"""Numbers written in English: "two hundred and five", "1.5 million", "three quarters"."""

import re
from decimal import Decimal

from parley.figures import MULTIPLIERS, SPELLED, spelled_value

_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
ORDINALS = {word: value for value, word in enumerate(_ORDINALS.split(), 1)}
PARTS = {word: value for word, value in ORDINALS.items() if value > 2} | {"half": 2, "quarter": 4}


def with_digits(text: str) -> str:
    text = re.sub(SPELLED, lambda m: str(spelled_value(m[0])), text, flags=re.I)
    text = re.sub(r"(?<=\d) point (\d(?: ?\d)*)", lambda m: "." + m[1].replace(" ", ""), text)
    text = re.sub(r"\bhalf an? (?=[a-z])", "0.5 ", text, flags=re.I)
    text = re.sub(r"\ba dozen\b", "12", text, flags=re.I)
    text = re.sub(
        rf"(?<![\d.,])(\d+(?:,\d{{3}})*(?:\.\d+)?) ?({'|'.join(MULTIPLIERS)})\b",
        _scaled,
        text,
        flags=re.I,
    )
    text = re.sub(r"(?<=\d) and a half\b", " 1/2", text, flags=re.I)
    return re.sub(
        rf"\b(?:(\d+|an?)[ -]|(?=half))({'|'.join(PARTS)})s?\b", _fraction, text, flags=re.I
    )


def _scaled(found: re.Match[str]) -> str:
    scale = MULTIPLIERS[found[2].lower()]
    whole, _, decimals = found[1].replace(",", "").partition(".")
    digits = format(Decimal(f"{int(whole + decimals) * scale}e-{len(decimals)}"), "f")
    return digits.rstrip("0").rstrip(".") if decimals else digits


def _fraction(found: re.Match[str]) -> str:
    count = found[1] if found[1] and found[1].isdigit() else 1
    return f"({count}/{PARTS[found[2].lower()]})"
