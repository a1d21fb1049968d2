"""A cell as a number, however it is written: 1,234.50, 1.234,5 €, (12), 45% or 3 kg."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from parley.figures import GROUP_SPACES, NOTATIONS

CODES = "USD|EUR|GBP|JPY|CHF|CAD|AUD|NZD|CNY|INR|BRL|MXN|SEK|NOK|DKK|PLN|CZK|ZAR|kr|zł|Kč|Rs"
CURRENCY = re.compile(rf"[A-Z]{{0,2}}[$¢£¥\u20a0-\u20c0]|(?:{CODES})\.?")
PLAIN = re.compile(r"-?(?:0|[1-9][0-9]{0,17})(?:\.[0-9]+)?")
WRITTEN = re.compile(
    rf""" (?P<sign>[-+]?) \ ? (?P<before>{CURRENCY.pattern})? \ ? (?P<inner_sign>-?)
    (?P<digits> [0-9]{{1,3}}(?:[{re.escape(GROUP_SPACES)}][0-9]{{3}})+(?:[.,][0-9]+)?
        | [0-9]+(?:[.,][0-9]+)* | [.,][0-9]+ )
    (?P<exponent>[eE][-+]?[0-9]{{1,2}})? (?P<late_sign>-?)
    (?P<after> \ ?(?:{CURRENCY.pattern}|%|°[CF]?) | [a-z]{{1,3}}
        | \ [^\W\d]{{1,10}}(?:/\w+|[23])? )?
    """,
    re.VERBOSE,
)
BRACKETED = re.compile(r"^([^\d(]{0,4})\((.+)\)$")  # as accountants write a loss
NO_MONEY = re.compile(
    rf"^(?=.{{2}})((?:{CURRENCY.pattern})?) *- *((?:{CURRENCY.pattern})?)$"
)  # $ -
# Full-width signs, thin spaces and dashes. NFKC would also read 10² as 102.
PLAIN_FORMS = {0xFEE0 + code: code for code in range(0x21, 0x7F)}
PLAIN_FORMS |= str.maketrans("−–\xa0\u2009\u202f\u3000￥", "--    ¥")
NO_GROUPS = str.maketrans("", "", GROUP_SPACES)
LONGEST = 60  # characters
MOST_DIGITS = 18  # of a whole number. A longer one is a code, as is one such as 02134


class Stored(str):
    """A number that its file holds as a number, so that its point is surely a decimal point."""

    __slots__ = ()


class Number(NamedTuple):
    values: dict[str, Decimal]  # by the decimal sign. Only 1,234 and 1.234 have two that differ
    unit: str = ""
    is_code: bool = False

    @property
    def is_ambiguous(self) -> bool:
        return len(set(self.values.values())) > 1

    def value(self, point: str) -> Decimal:
        return self.values[point] if point in self.values else next(iter(self.values.values()))


@lru_cache(2**17, typed=True)  # the check for totals reads each cell too
def read_number(cell: str) -> Number | None:
    if len(cell) > LONGEST:
        return None
    if PLAIN.fullmatch(cell) and (type(cell) is Stored or cell[-4:-3] != "."):
        return Number({"." if "." in cell and type(cell) is not Stored else "": Decimal(cell)})
    text = " ".join((cell if cell.isascii() else cell.translate(PLAIN_FORMS)).split())
    text = NO_MONEY.sub(r"\g<1>0\2", text) if "-" in text else text
    text, brackets = BRACKETED.subn(r"\1\2", text) if text[-1:] == ")" else (text, 0)
    if not (found := WRITTEN.fullmatch(text)):
        return None
    minuses = brackets + "".join(found.group("sign", "inner_sign", "late_sign")).count("-")
    digits = found["digits"].translate(NO_GROUPS)
    digits = digits if digits[0].isdigit() else f"0{digits}"
    values = {
        point: Decimal("-" * minuses + plain + (found["exponent"] or ""))
        for pattern, group, point in (NOTATIONS if minuses < 2 else ())
        if pattern.fullmatch(digits)
        for plain in [digits.replace(group, "").replace(point, ".")]
    }
    if not values:
        return None
    unit = " ".join(filter(None, [found["before"], (found["after"] or "").strip()]))
    is_code = cell.isdigit() and (len(cell) > MOST_DIGITS or (len(cell) > 1 and cell[0] == "0"))
    return Number({"": values["."]} if type(cell) is Stored else values, unit, is_code)


def point_shown(numbers: list[Number]) -> str:
    """The decimal sign, if some of the numbers can have only that one and none only the other."""
    signs = {sign for each in numbers if len(each.values) == 1 for sign in each.values} - {""}
    return signs.pop() if len(signs) == 1 else ""
