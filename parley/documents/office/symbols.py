"""Characters that show but are not stored: those of symbol fonts, and the numbers of lists."""

import re
from collections.abc import Mapping

PRIVATE = 0xF000  # Office adds this to a symbol's code
UNKNOWN = "\ufffd"
FONTS: dict[str, Mapping[int, int | str]] = {
    "Symbol": str.maketrans(
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
        '"$@^\xa2\xa3\xa5\xab\xac\xad\xae\xaf\xb0\xb1\xb2\xb3\xb4\xb5\xb6\xb7\xb8\xb9\xba\xbb'
        "\xc6\xc7\xc8\xcc\xcd\xce\xcf\xd0\xd1\xd2\xd3\xd4\xd5\xd6\xd7\xd8\xd9\xda\xdb\xde\xe5\xf2",
        "αβχδεφγηιϕκλμνοπθρστυϖωξψζΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ"
        "∀∃≅⊥′≤∞↔←↑→↓°±″≥×∝∂•÷≠≡≈"
        "∅∩∪⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇒∑∫",
    ),
    "Wingdings": dict.fromkeys(range(33, 256), UNKNOWN)
    | str.maketrans("JLlno\xa7\xa8\xdf\xe0\xe7\xe8\xfb\xfc\xfd\xfe", "☺☹●■☐▪☐←→←→✗✓☒☑"),
}
ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}
LARGEST_IN_LETTERS = 4000


def in_font(text: str, font: str) -> str:
    """In Symbol, "mg" shows as "μg"."""
    if font not in FONTS:
        return text
    codes = (code - PRIVATE if code >> 8 == PRIVATE >> 8 else code for code in map(ord, text))
    return "".join(map(chr, codes)).translate(FONTS[font])


def with_symbols(text: str, font: str) -> str:
    """A slide's font for symbols applies only to the private codes in a run."""
    return re.sub("[\uf000-\uf0ff]+", lambda symbols: in_font(symbols[0], font), text)


def numeral(number: int, form: str) -> str:
    if form == "none":
        return ""
    if not (form.endswith(("Letter", "Roman")) and 0 < number < LARGEST_IN_LETTERS):
        return f"{number:02}" if form == "decimalZero" else str(number)
    text = ""
    if form.endswith("Letter"):
        text = chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26)
    else:
        for letters, worth in ROMAN.items():
            times, number = divmod(number, worth)
            text += letters * times
    return text.upper() if form.startswith("upper") else text
