"""A claim about values with no unknowns, such as 347 × 28 = 9616: its truth, and the true value."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

import sympy

from agents.wolfram.answer import Answer
from agents.wolfram.engine import display
from agents.wolfram.engine.elementary import rounded
from agents.wolfram.engine.notation.terms import Term
from agents.wolfram.engine.quantities import Quantity, name
from agents.wolfram.engine.refusals import Refusal
from agents.wolfram.engine.subjects.arithmetic import SCIENTIFIC, parse_with_conversion

RELATION = re.compile(r"(<=|>=|(?<= )!=|=|<|>)")
NUMBER = re.compile(
    r"-?(?P<whole>\d*)\.?(?P<decimals>\d*)(?:(?:[eE]| × 10\^)\(?(?P<exponent>[-+]?\d+)\)?)?"
)


@dataclass(frozen=True)
class Equality(Answer):
    """The verdict on two real numbers, which are kept in case the query says how to round them."""

    values: tuple[sympy.Expr, ...] = ()

    def when_rounded(self, how: str, rounding: Callable[[sympy.Expr], str]) -> Answer:
        holds = len(set(map(rounding, self.values))) == 1
        return replace(self, input=f"{self.input} {how}", result="true" if holds else "false")


def judge(text: str) -> Answer:
    if len(pieces := RELATION.split(text)) != 3:
        raise Refusal("I compare two values at a time.")
    left, right = (parse_with_conversion(side.strip()) for side in pieces[::2])
    sign = pieces[1]
    if left.shown.endswith(f" in {name(left.value.units)}") and not right.value.units:
        right = replace(right, value=Quantity(right.value.amount, left.value.units))
    read = f"{left.shown} {sign} {right.shown}"
    is_reversed = bool(_as_number(left)) and not _as_number(right)  # 9716 = 347 × 28
    worked, claimed = (right, left) if is_reversed else (left, right)
    worked = replace(worked, value=worked.value.to(claimed.value.units))
    holds = _holds(*((claimed, worked) if is_reversed else (worked, claimed)), sign)

    is_percentage = claimed.shown.endswith("%") and bool(_as_number(claimed))
    sides = [worked] if _as_number(claimed) else [worked, claimed]
    values = [(side.shown, _value(side, is_percentage)) for side in sides]
    notes = [_stated(shown, value) for shown, value in values if shown != value]
    if sign == "=" and holds:
        detail = ""
    elif sign == "=" and len(sides) == 1 and not is_reversed:
        detail = f"it is {values[0][1]}"
    else:
        detail = ", and ".join(notes)
    verdict = "true" if holds else "false"
    amounts = worked.value.amount, claimed.value.amount
    if sign != "=" or not all(isinstance(each, sympy.Expr) and each.is_real for each in amounts):
        return Answer(read, verdict, notes, kind="claim", detail=detail)
    if not holds and (precision := _precision_if_right(amounts[0], claimed)):
        verdict = f"false as an exact claim, but right when rounded to {precision}"
    as_written = tuple(each * (100 if is_percentage else 1) for each in amounts)
    return Equality(read, verdict, notes, kind="claim", detail=detail, values=as_written)


def _holds(left: Term, right: Term, sign: str) -> bool:
    difference = Quantity(left.value.amount) + -Quantity(right.value.amount)
    is_same = left.value.amount == right.value.amount  # ∞ - ∞ has no value
    gaps = [0 if is_same else sympy.simplify(each.amount) for each in difference.entries()]
    truths = [bool(sympy.Rel(gap, 0, "==" if sign == "=" else sign)) for gap in gaps]
    return any(truths) if sign == "!=" else all(truths)


def _as_number(side: Term) -> re.Match[str] | None:
    """Its digits, if the side is one number with nothing to work out."""
    units = (name(side.value.units, several) for several in (True, False))
    bare = re.sub(rf" ?(?:%|{'|'.join(map(re.escape, units))})$", "", side.shown)
    found = NUMBER.fullmatch(bare)
    return found if found and (found["whole"] or found["decimals"]) else None


def _precision_if_right(value: sympy.Expr, claimed: Term) -> str | None:
    """How far the claimed number is written out, if the value rounds to it there."""
    if not (number := _as_number(claimed)):
        return None
    places = len(number["decimals"])
    shift = (2 if claimed.shown.endswith("%") else 0) - int(number["exponent"] or 0)
    if rounded(value, sympy.Integer(places + shift)) != claimed.value.amount:
        return None
    if number["exponent"]:
        digits = (number["whole"] + number["decimals"]).lstrip("0")
        return _counted(len(digits), "significant digit")
    return _counted(places, "decimal place") if places else "a whole number"


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def _value(side: Term, as_percentage: bool) -> str:
    if as_percentage:
        return display.in_decimals(side.value.amount * 100) + "%"
    amount = side.value.amount
    if isinstance(amount, sympy.Expr) and amount.is_real and not amount.is_Rational:
        side = replace(side, value=Quantity(sympy.simplify(amount), side.value.units))
    return display.quantity(side.value, True, bool(SCIENTIFIC.search(side.shown)))


def _stated(shown: str, value: str) -> str:
    """Such as 2^10 = 1024, or π ≈ 3.14159265359."""
    exact, sign, decimals = value.partition("≈")
    if sign and exact.replace(" ", "") in ("", shown.replace(" ", "")):
        return f"{shown} ≈{decimals}"
    return f"{shown} = {value}"
