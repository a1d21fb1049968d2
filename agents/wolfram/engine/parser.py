"""Reads an expression, giving its value and a plain statement of how it was read.

From loosest to tightest: + and -; * / mod; "of"; a sign; ^; ! % and units.
"""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from fractions import Fraction

import sympy

from agents.wolfram.engine.functions import FUNCTIONS, Function, remainder
from agents.wolfram.engine.quantities import Quantity, name
from agents.wolfram.engine.refusals import MOST_DIGITS, Refusal, TooLarge, Undefined, Unreadable
from agents.wolfram.engine.rewriting import rephrase
from agents.wolfram.engine.tokens import CONSTANTS, END, Token, tokenize
from agents.wolfram.engine.unit_names import Units, unit_named

MAX_DEPTH = 60
ONE = Quantity(sympy.Integer(1))


@dataclass(frozen=True)
class Term:
    value: Quantity
    shown: str
    is_percentage: bool = False


def parse(text: str, variables: Collection[str] | None = None) -> Term:
    parser = _Parser(tokenize(rephrase(text), variables))
    term = parser.sum()
    parser.finish()
    if term.value.amount.has(sympy.nan, sympy.zoo):
        raise Undefined("it has no value")
    return term


def parse_algebra(text: str, *variables: str) -> tuple[sympy.Expr, str]:
    term = parse(text, variables)
    return term.value.plain(), term.shown


def parse_units(text: str) -> Units | None:
    try:
        parser = _Parser(tokenize(text, None))
        units = parser.units() if parser.peek().kind == "unit" else None
        parser.finish()
    except Refusal:
        return None
    return units


class _Parser:
    def __init__(self, tokens: list[Token]) -> None:
        self._tokens = tokens
        self._at = 0
        self._depth = 0

    def peek(self, ahead: int = 0) -> Token:
        index = self._at + ahead
        return self._tokens[index] if index < len(self._tokens) else END

    def finish(self) -> None:
        if self.peek() is not END:
            raise self._unexpected()

    def sum(self) -> Term:
        left = self._product()
        while sign := self._accept("+", "-"):
            right = self._product()
            if right.is_percentage and not left.is_percentage:  # 200 + 10% is 220
                right = Term(left.value * right.value, f"{right.shown} of that")
            value = left.value + (right.value if sign == "+" else -right.value)
            left = Term(value, f"{left.shown} {sign} {right.shown}", left.is_percentage)
        return left

    def units(self) -> Units:
        """Parses a compound unit such as km/h or kg m/s^2, including bare units after a slash."""
        units: Units = {}
        direction = 1
        while True:
            named = unit_named(self._take().text) or {}
            power = direction * self._unit_power()
            for unit, count in named.items():
                units[unit] = units.get(unit, 0) + count * power
            if self.peek().text in ("/", "per") and self.peek(1).kind == "unit":
                self._take()
                direction = -1
            elif self.peek().kind != "unit" or self.peek().text == "in":
                return {unit: count for unit, count in units.items() if count}

    def _unit_power(self) -> int:
        digits = self.peek(2 if self.peek(1).text == "-" else 1).text
        if self.peek().text != "^" or not re.fullmatch(r"\d", digits):
            return 1
        self._take()
        return (-1 if self._accept("-") else 1) * int(self._take().text)

    def _product(self) -> Term:
        left = self._of_expression()
        while True:
            if sign := self._accept("*", "/", "per", "//", "mod", "%", "choose"):
                left = _combine(left, sign, self._of_expression())
            elif self._implies_product():
                right = self._power()
                joint = "" if re.fullmatch(r"-?[\d.]+", left.shown) else " "
                joint = " × " if "/" in left.shown else joint
                left = Term(left.value * right.value, left.shown + joint + right.shown)
            else:
                return left

    def _of_expression(self) -> Term:
        """In 100 / 20% of 50, "of" binds first. In 3/4 of 80 the fraction does."""
        left = self._fraction() if self._sees("number", "/", "number", "of") else self._signed()
        if self._accept("of"):
            right = self._nested(self._of_expression)
            return Term(left.value * right.value, f"{left.shown} of {right.shown}")
        return left

    def _signed(self) -> Term:
        if sign := self._accept("-", "+"):
            term = self._nested(self._signed)
            return Term(-term.value, f"-{term.shown}", term.is_percentage) if sign == "-" else term
        return self._power()

    def _power(self) -> Term:
        base = self._suffixed()
        if not self._accept("^"):
            return base
        exponent = self._nested(self._signed)
        if base.value.amount.is_number and exponent.value.units and not base.value.units:
            units = exponent.value.units  # 10^3 m
            value = Quantity(base.value.power(exponent.value.amount).amount, units)
        else:
            value = base.value.power(exponent.value.plain())
        return Term(value, f"{base.shown}^{exponent.shown}")

    def _suffixed(self) -> Term:
        term = self._atom()
        if self._accept("!"):
            if self.peek().text == "!":
                raise Refusal("I do not read double factorials. Write (n!)! if you mean that.")
            term = Term(FUNCTIONS["factorial"]([term.value]), f"{term.shown}!")
        if self.peek().text == "%" and self.peek(1).kind != "number" and self.peek(1).text != "(":
            self._take()
            return Term(term.value / Quantity(sympy.Integer(100)), f"{term.shown}%", True)
        if self.peek().kind == "unit" and not term.value.units:
            term = self._measure(term)
            while self._sees("number", "unit"):  # 5 ft 3 in
                rest = self._measure(self._number())
                term = Term(term.value + rest.value, f"({term.shown} + {rest.shown})")
        return term

    def _measure(self, amount: Term) -> Term:
        units = self.units()
        shown = f"{amount.shown} {name(units, amount.value != ONE)}"
        return Term(Quantity(amount.value.amount, units), re.sub(r" °$", "°", shown))

    def _atom(self) -> Term:
        token = self.peek()
        if self._sees("number", "number", "/", "number") and not self.peek(2).spaced:  # 1 1/2
            whole, part = self._number(), self._fraction()
            if not (whole.value.amount.is_Integer and part.value.amount < 1):
                raise Refusal(f"A sign is missing between {whole.shown} and {part.shown}.")
            return Term(whole.value + part.value, f"({whole.shown} + {part.shown})")
        is_operand = self._at > 0 and self._tokens[self._at - 1].text in ("/", "^")
        if self._sees("number", "/", "number", "unit") and not (self.peek(1).spaced or is_operand):
            part = self._fraction()  # 1/2 mile
            return Term(part.value, f"({part.shown})")
        if token.kind == "number":
            return self._number()
        if token.kind == "unit":
            return self._measure(Term(ONE, "1"))
        if token.kind == "constant":
            return Term(Quantity(CONSTANTS[self._take().text]), token.text.replace("pi", "π"))
        if token.kind == "variable":
            return Term(Quantity(sympy.Symbol(self._take().text)), token.text)
        if token.kind == "function":
            return self._nested(self._call)
        if self._accept("("):
            inner = self._nested(self.sum)
            self._expect(")")
            return Term(inner.value, f"({inner.shown})", inner.is_percentage)
        if self._accept("|"):
            inner = self._nested(self.sum)
            self._expect("|")
            return Term(FUNCTIONS["abs"]([inner.value]), f"abs({inner.shown})")
        raise self._unexpected()

    def _number(self) -> Term:
        text = self._take().text.replace(",", "")
        if text.startswith(("0x", "0b")):
            return Term(Quantity(sympy.Integer(int(text, 0))), text)
        if abs(int(text.lower().partition("e")[2] or 0)) > MOST_DIGITS:
            raise TooLarge
        return Term(Quantity(sympy.Rational(Fraction(text))), text)

    def _fraction(self) -> Term:
        above, _, below = self._number(), self._take(), self._number()
        return Term(above.value / below.value, f"{above.shown}/{below.shown}")

    def _call(self) -> Term:
        function = FUNCTIONS[self._take().text]
        power = None
        if self._accept("^"):  # sin^2 x. People write sin^-1 for asin, so that is not read.
            if self.peek().kind != "number":
                raise Refusal("For an inverse function, write asin, acos or atan.")
            power = self._number()
        self._accept("of")
        arguments = self._arguments(function)
        shown = f"{function.name}({', '.join(argument.shown for argument in arguments)})"
        value = function([argument.value for argument in arguments])
        if power:
            return Term(value.power(power.value.plain()), f"{shown}^{power.shown}")
        return Term(value, shown)

    def _arguments(self, function: Function) -> list[Term]:
        if function.fewest > 1:
            self._split_lone_number()
        opened = 0
        while self.peek().text == "(" and self._encloses_list(opened):
            self._take()
            opened += 1
        if not opened and function.fewest == 1:
            return [self._bare_argument()]
        # Without brackets, a list ends at the item after "and": mean of 1, 2 and 3, times 4.
        arguments = [self.sum()]
        while True:
            if self.peek().text == "," and self.peek(1).text in ("*", "/", "+", "^"):
                self._take()
                break
            comma, last = self._accept(","), self._accept("and")
            if not (comma or last or (self.peek().kind == "number" and function.most > 2)):
                break
            arguments.append(self._of_expression() if last and not opened else self.sum())
        for _ in range(opened):
            self._expect(")")
        return arguments

    def _encloses_list(self, opened: int) -> bool:
        """Whether the bracket ahead holds the arguments, or only begins the first of them."""
        depth, has_comma = 0, False
        for index in range(self._at, len(self._tokens)):
            text = self._tokens[index].text
            depth += (text == "(") - (text == ")")
            has_comma |= text == "," and depth == 1
            if depth == 0:
                after = self.peek(index - self._at + 1).text
                if opened:
                    return has_comma and after == ")"
                return has_comma or after != "and" or self._tokens[self._at - 1].text != "of"
        raise Refusal("A bracket is not closed.")

    def _split_lone_number(self) -> None:
        """In gcd(120,360) the comma parts two numbers. In gcd(1,200, 360) it does not."""
        ahead = 0
        while self.peek(ahead).text == "(":
            ahead += 1
        token, after = self.peek(ahead), self.peek(ahead + 1)
        if token.kind == "number" and (after is END or after.text == ")"):
            if ",0" in token.text:
                raise Refusal("Put a space after each comma that parts two numbers.")
            parts = re.split("(,)", token.text)
            index = self._at + ahead
            self._tokens[index : index + 1] = [
                Token("sign" if part == "," else "number", part) for part in parts
            ]

    def _bare_argument(self) -> Term:
        """sin 2x is sin(2x), but sin x cos x is a product."""
        term = self._signed()
        while self.peek().kind in ("variable", "constant"):
            factor = self._power()
            term = Term(term.value * factor.value, term.shown + factor.shown)
        return term

    def _implies_product(self) -> bool:
        token = self.peek()
        if token.kind == "number":
            return self._tokens[self._at - 1].text == ")" and not token.spaced
        return token.kind in ("variable", "constant", "function") or token.text == "("

    def _nested(self, read: Callable[[], Term]) -> Term:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise Refusal(f"That is nested too deeply: I read up to {MAX_DEPTH} levels.")
        term = read()
        self._depth -= 1
        return term

    def _sees(self, *wanted: str) -> bool:
        """Whether the next tokens have these kinds or texts."""
        return all(w in (self.peek(i).kind, self.peek(i).text) for i, w in enumerate(wanted))

    def _take(self) -> Token:
        self._at += 1
        return self._tokens[self._at - 1]

    def _accept(self, *signs: str) -> str | None:
        token = self.peek()
        return self._take().text if token.kind == "sign" and token.text in signs else None

    def _expect(self, sign: str) -> None:
        if not self._accept(sign):
            raise self._unexpected()

    def _unexpected(self) -> Refusal:
        token = self.peek()
        if token is END:
            return Unreadable("That ends too soon: a value or a bracket is missing.")
        if token.text == "," and self.peek(1).kind == "number" and not self.peek(1).spaced:
            return Unreadable("I read commas only between thousands. Write decimals with a point.")
        return Unreadable(f'I did not expect "{token.text[:40]}" there.')


def _combine(left: Term, sign: str, right: Term) -> Term:
    a, b = left.value, right.value
    operand = f"({right.shown})" if sign != "*" and "/" in name(b.units) else right.shown
    match sign:
        case "*":
            return Term(a * b, f"{left.shown} × {operand}")
        case "/" | "per":
            return Term(a / b, f"{left.shown} / {operand}")
        case "//":
            return Term(FUNCTIONS["floor"]([a / b]), f"floor({left.shown} / {operand})")
        case "choose":
            return Term(FUNCTIONS["binomial"]([a, b]), f"{left.shown} choose {operand}")
    rest = Quantity(remainder(a.amount, b.to(a.units).amount), a.units)
    return Term(rest, f"{left.shown} mod {operand}")
