"""A number as its Excel format shows it."""

import re
from collections.abc import Callable
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal
from functools import cache, lru_cache

from xlfmt import format_value

Shower = Callable[[str], str]  # takes the number as the file stores it

DATE = "yyyy-mm-dd"
# The formats that a file names only by number. Those of money take their sign from the reader's
# own system, so they have none here.
BUILT_IN = {
    **{1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00"},
    **{12: "# ?/?", 13: "# ??/??", 17: "mmm-yy", 18: "h:mm AM/PM", 19: "h:mm:ss AM/PM"},
    **{20: "h:mm", 21: "h:mm:ss", 22: f"{DATE} h:mm", 32: "h:mm", 33: "h:mm:ss", 45: "mm:ss"},
    **{46: "[h]:mm:ss", 47: "mm:ss.0", 48: "##0.0E+0"},
    **dict.fromkeys([5, 6, 37, 38, 41, 42], "#,##0"),
    **dict.fromkeys([7, 8, 39, 40, 43, 44], "#,##0.00"),
    **dict.fromkeys([14, 15, 16, *range(27, 32), 34, 35, 36, *range(50, 59)], DATE),
}
LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|am/pm|general', re.IGNORECASE)
FIXED_POINT = re.compile(r"[^#0?.,%/a-z]*(#,##)?0(?:\.(0+))?(%)?[^#0?.,%/a-z]*")
MINUTES = re.compile(r"h[^a-z]*mm?(?!m)|(?<!m)mm?[^a-z]*s")  # any other m is the month
LEAP_DAY_OF_1900 = 60  # Excel counts it, though there was none


@cache
def shower(code: str, from_1904: bool = False) -> Shower:
    """Whole dates are in ISO form, since 01/02 is another day in another country."""
    pattern = LITERAL.sub("", code).lower().partition(";")[0]
    has_month = "m" in MINUTES.sub("", pattern)
    is_date = has_month and bool(re.search(r"(?<!d)dd?(?!d)", pattern))
    fixed_point = None if re.search(r"\[[<>=]", code) else _fixed_point(code, pattern)

    @lru_cache(2**16)
    def show(stored: str) -> str:
        try:
            if is_date:
                return _date(float(stored), pattern, from_1904)
            if fixed_point and (number := Decimal(f"{float(stored):.15g}")) > 0:
                return fixed_point(number)
            return _formatted(stored, code, pattern, from_1904)
        except (ArithmeticError, ValueError):
            return general(stored)

    return general if code.lower() in ("", "general", "@") else show


def exact_shower(code: str, from_1904: bool, as_number: Shower) -> Shower:
    """For sums, which the format's rounding would spoil. Dates, times and codes are as shown."""
    pattern = LITERAL.sub("", code).lower().partition(";")[0]
    if re.search("[yd]", pattern) or "mmm" in pattern:
        return shower(f"{DATE} h:mm:ss", from_1904)
    if re.search("[hs]", pattern) or re.fullmatch("00[-0 ]*", pattern):
        return shower(code, from_1904)
    if "%" in pattern:
        return lambda stored: as_number(f"{float(stored) * 100:.15g}%")
    return lambda stored: as_number(general(stored))


def general(stored: str) -> str:
    """With Excel's 15 digits, however narrow the column is."""
    try:
        return stored if stored.isdigit() else f"{float(stored):.15g}"
    except ValueError:
        return stored


def _formatted(stored: str, code: str, pattern: str, from_1904: bool) -> str:
    number = float(general(stored))
    shown = format_value(number, code, from_1904)
    text, has_digits = " ".join(shown.split()), bool(re.search(r"\d", shown))
    if text.startswith("##") or (number > 0 and "0" in pattern and not has_digits):
        return general(stored)  # the format does not suit the number
    is_signed_by_colour = number < 0 and shown.color and has_digits and not {*"-−("} & {*text}
    return f"-{text}" if is_signed_by_colour else text


def _date(days: float, pattern: str, from_1904: bool) -> str:
    if days < 0:
        raise ValueError("Excel has no such date.")
    start = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30)
    missing = not from_1904 and days < LEAP_DAY_OF_1900
    moment = start + timedelta(missing, round(days * 86400))
    if "h" not in pattern or days.is_integer():
        return str(moment.date())
    return moment.isoformat(" ", "seconds" if "s" in pattern else "minutes")


def _fixed_point(code: str, pattern: str) -> Callable[[Decimal], str] | None:
    """For positive amounts and percentages, which fill large sheets. xlfmt parses the format anew
    for each number, so it is asked only once, for what stands around the digits."""
    if not (found := FIXED_POINT.fullmatch(pattern)):
        return None
    step, scale = Decimal(10) ** -len(found[2] or ""), 100 if found[3] else 1
    style = ",f" if found[1] else "f"

    def digits(number: Decimal) -> str:
        return format((number * scale).quantize(step, ROUND_HALF_UP), style)

    sample = Decimal(1234567)
    before, seen, after = " ".join(format_value(sample, code).split()).partition(digits(sample))
    return (lambda number: before + digits(number) + after) if seen else None
