"""Reads an expression, giving its value and a plain statement of how it was read.

From loosest to tightest: + and -; * / mod; "of"; a sign; ^; ! % and units.
"""

import re
from collections.abc import Collection

import sympy

from agents.wolfram.engine import matrices
from agents.wolfram.engine.functions import FUNCTIONS, Function
from agents.wolfram.engine.notation import terms
from agents.wolfram.engine.notation.cursor import Cursor
from agents.wolfram.engine.notation.definitions import Formula, defined, defining
from agents.wolfram.engine.notation.rewriting import rephrase
from agents.wolfram.engine.notation.terms import ONE, Term
from agents.wolfram.engine.notation.tokens import tokenize
from agents.wolfram.engine.notation.units import read_units
from agents.wolfram.engine.notation.words import CONSTANTS
from agents.wolfram.engine.operators import differentiate, value_at
from agents.wolfram.engine.quantities import Quantity
from agents.wolfram.engine.readings import Ambiguity, reads, state
from agents.wolfram.engine.refusals import Mismatch, Refusal, Undefined, Unreadable

SCIENTIFIC = Ambiguity("a × 10^n", "one number", "a product, worked from left to right")
THOUSANDS = Ambiguity("a comma before three digits", "a mark of thousands", "parting two numbers")
FRACTION = Ambiguity("a/b after a division sign", "one fraction", "two divisions")
REMAINDER = Ambiguity("% before a sign", "a remainder (mod)", "a percentage")
_FACTORS = ("variable", "constant", "physical", "function", "(")
_INVERSES = {"sin": "asin", "cos": "acos", "tan": "atan", "sinh": "asinh", "cosh": "acosh"}


def parse(text: str, variables: Collection[str] | None = None, has_units: bool = False) -> Term:
    parser = _Parser(tokenize(rephrase(text), variables, has_units))
    term = parser.sum()
    parser.finish()
    if term.value.amount.has(sympy.nan, sympy.zoo):
        raise Undefined("it has no value")
    return term


def parse_algebra(text: str, *variables: str) -> tuple[sympy.Expr, str]:
    term = parse(text, variables)
    return term.value.plain(), term.shown


def _is_numeral(term: Term) -> bool:
    """By how it is written, so that giving a letter a value does not change the reading."""
    return not any(map(str.isalpha, term.shown))


class _Parser(Cursor):
    def sum(self) -> Term:
        left = self._product()
        while sign := self.accept("+", "-"):
            right = self._product()
            if right.is_percentage and not left.is_percentage:  # 200 + 10% is 220
                right = Term(left.value * right.value, f"{right.shown} of that")
            value = left.value + (right.value if sign == "+" else -right.value)
            total = Term(value, f"{left.shown} {sign} {right.shown}", left.is_percentage)
            left = total.made_from(left, right)
        return left

    def _product(self) -> Term:
        left = self._of_expression()
        while True:
            if sign := self.accept("/", "per"):
                product = terms.combined(left, sign, right := self._divisor(left))
            elif sign := self.accept("*", "×", "·", "//", "mod", "%", "choose", "P"):
                product = terms.combined(left, sign, right := self._of_expression())
            elif self._implies_product():
                product = terms.adjacent(left, right := self._power())
            else:
                return left
            left = product.made_from(left, right)

    def _divisor(self, dividend: Term) -> Term:
        """In 1/2x the x is outside the fraction, and in PV/nR the R is inside it."""
        if scientific := self._scientific():
            return scientific.bracketed()
        is_tight = self.sees("number", "/", "number") and not self.peek(1).spaced
        is_whole = self.peek(3).text not in ("^", "!", "of")
        if is_tight and is_whole and self.peek(-1).spaced and reads(FRACTION):  # 1/2 ÷ 3/4
            fraction = self._fraction().bracketed()
            return terms.measured(fraction, read_units(self)) if self.sees("unit") else fraction
        is_number = self.sees("number")
        divisor = self._of_expression()
        if not self.touches(*_FACTORS):
            return divisor
        is_coefficient = is_number and (_is_numeral(dividend) or self.sees("("))
        subject = f"the {self.peek().text.replace('(', 'bracket')} after /{divisor.shown}"
        if not reads(Ambiguity(subject, "part of the divisor", "a factor"), not is_coefficient):
            return divisor
        while self.touches(*_FACTORS):
            divisor = terms.adjacent(divisor, self._power())
        return divisor.bracketed()

    def _scientific(self) -> Term | None:
        """Reads 3.01 × 10^22 as one number, in a place where a product would come apart."""
        if not any(self.sees("number", sign, "10", "^") for sign in "*×·"):
            return None
        powers_of_ten = "".join(token.text for token in self.tokens).count("10^")
        is_likely = powers_of_ten > 1 or "." in self.peek().text or self.peek(1).text == "×"
        if not reads(SCIENTIFIC, is_likely or self.peek(-1).text != "/"):
            return None
        mantissa, sign = self._number(), self.take().text
        return terms.combined(mantissa, sign, self._power())

    def _of_expression(self) -> Term:
        """In 100 / 20% of 50, "of" binds first. In 3/4 of 80 the fraction does."""
        left = self._fraction() if self.sees("number", "/", "number", "of") else self._signed()
        if self.accept("of"):
            right = self.nested(self._of_expression)
            share = Term(left.value * right.value, f"{left.shown} of {right.shown}")
            return share.made_from(left, right)
        return left

    def _signed(self) -> Term:
        if sign := self.accept("-", "+"):
            term = self.nested(self._signed)
            return Term(-term.value, f"-{term.shown}", term.is_percentage) if sign == "-" else term
        return self._power()

    def _power(self) -> Term:
        base = self._suffixed()
        while self.sees("^", "T") and matrices.is_matrix(base.value.amount):
            self.at += 2
            base = Term(FUNCTIONS["transpose"]([base.value]), f"{base.shown}^T")
        if not self.accept("^"):
            return base
        exponent = self.nested(lambda: self._exponent(base))
        return terms.raised(base, exponent).made_from(base, exponent)

    def _exponent(self, base: Term) -> Term:
        """Students leave out the brackets of e^(2x) and 8^(1/3), but mean none in x^2y."""
        is_bare = not (self.sees("(") or self.sees("-", "("))
        exponent, is_constant = self._signed(), base.shown == "e" or _is_numeral(base)
        power = exponent.value.amount
        if not is_bare or exponent.value.units:
            return exponent
        subject = f"the exponent of {base.shown[-30:]}"
        if is_constant and self.touches("variable", "constant"):
            longer = f"{exponent.shown}{self.peek().text}"
            if reads(Ambiguity(subject, longer, exponent.shown), likely=base.shown != "10"):
                while self.touches("variable", "constant"):
                    exponent = terms.adjacent(exponent, self._power())
                return exponent.bracketed()
        elif self.touches("/") and self.peek(1).text.isdigit() and power.is_Integer:
            below = self.peek(1).text
            is_possible = abs(power) == 1 or (
                is_constant and int(below) < 10 and base.shown != "10"
            )
            fraction = Ambiguity(subject, f"{exponent.shown}/{below}", exponent.shown)
            if is_possible and self.peek(2).text not in "^!" and reads(fraction, abs(power) == 1):
                self.take()
                return terms.combined(exponent, "/", self._number()).bracketed()
        return exponent

    def _is_remainder(self) -> bool:
        """Whether the next % is an operator, as in 17 % 5, and not that of a percentage."""
        if self.sees("%", "number") or self.sees("%", "("):
            return True
        if self.peek(1).text not in ("-", "+") or not (
            self.peek(2).kind == "number" or self.peek(2).text == "("
        ):
            return False
        # Nobody means a remainder by 20% - 5, 20%+5 or 20%-5%.
        is_spaced, is_signed = self.peek().spaced, not self.peek(2).spaced
        is_negative = is_signed and self.peek(1).text == "-"
        if not (is_spaced or is_negative) or self.peek(3).text == "%":
            return False
        return reads(REMAINDER, likely=is_spaced and is_signed)

    def _suffixed(self) -> Term:
        term = self._atom()
        if self.accept("!"):
            if self.sees("!"):
                raise Refusal("I do not read double factorials. Write (n!)! if you mean that.")
            term = Term(FUNCTIONS["factorial"]([term.value]), f"{term.shown}!")
        if self.sees("%") and not self._is_remainder():
            self.take()
            return Term(term.value / Quantity(sympy.Integer(100)), f"{term.shown}%", True)
        if self.sees("unit") and not term.value.units:
            term = terms.measured(term, read_units(self))
            while self.sees("number", "unit"):  # 5 ft 3 in
                rest = terms.measured(self._number(), read_units(self))
                term = Term(term.value + rest.value, f"({term.shown} + {rest.shown})")
        return term

    def _atom(self) -> Term:
        token = self.peek()
        if self.sees("number", "number", "/", "number") and not self.peek(2).spaced:  # 1 1/2
            whole, part = self._number(), self._fraction()
            if not (whole.value.amount.is_Integer and part.value.amount < 1):
                raise Refusal(f"A sign is missing between {whole.shown} and {part.shown}.")
            return Term(whole.value + part.value, f"({whole.shown} + {part.shown})")
        is_operand = self.peek(-1).text in ("/", "^")
        if self.sees("number", "/", "number", "unit") and not (self.peek(1).spaced or is_operand):
            return self._fraction().bracketed()  # 1/2 mile
        match token.kind:
            case "number":
                return self._number()
            case "unit":
                return terms.measured(Term(ONE, "1"), read_units(self))
            case "constant":
                return Term(Quantity(CONSTANTS[self.take().text]), token.text.replace("ǩ", "k̂"))
            case "physical":
                return terms.physical(self.take().text)
            case "compound":
                return terms.molar_mass(self.take().text)
            case "variable":
                return self.nested(self._variable)
            case "function":
                return self.nested(self._call)
        if self.sees("("):
            return self.nested(self._group)
        if self.accept("|"):
            self.open_bars += 1
            inner = self.nested(self.sum)
            self.open_bars -= 1
            self.expect("|")
            return Term(FUNCTIONS["abs"]([inner.value]), f"abs({inner.shown})")
        raise self.unexpected()

    def _group(self) -> Term:
        """An expression in brackets, a vector or a matrix."""
        is_square = self.peek().is_square
        is_row = is_square and self.peek(1).is_square
        items = self._list(is_vector=is_square)
        if len(items) > 1 or (is_row and matrices.is_vector(items[0].value.amount)):
            if not is_square and self.may_have_decimal_commas():
                state("I read that as a vector. If it has decimals, write them with a point.")
            return terms.listed(items, is_square)
        return items[0].bracketed()

    def _list(self, is_vector: bool = False) -> list[Term]:
        self.expect("(")
        is_lone = self.sees("number", ")") and re.fullmatch(r"\d+(,[1-9]\d\d)+", self.peek().text)
        if is_lone and not reads(THOUSANDS, likely=not is_vector):
            self.split_number()
        items = [self.sum()]
        while self.accept(","):
            items.append(self.sum())
        self.expect(")")
        return items

    def _number(self) -> Term:
        return terms.number(self.take().text)

    def _fraction(self) -> Term:
        above, _, below = self._number(), self.take(), self._number()
        return Term(above.value / below.value, f"{above.shown}/{below.shown}")

    def _variable(self) -> Term:
        name = self.take().text
        meaning = defined().get(name.rstrip("'"))
        if isinstance(meaning, Formula):
            return self._defined_call(name, meaning)
        if name.endswith("'") and name not in defined():
            raise Unreadable(f"I do not know what {name} is the derivative of.")
        if meaning := defined().get(name):
            assert isinstance(meaning, Quantity)
            return Term(meaning, name)
        if name in "fgh" and self.touches("(") and self.closing() == 2:
            raise Unreadable(f"{name} is not defined. Try: let {name}(x) = x^2, {name}(3)")
        if name == "P" and self.sees("(", "variable", ")"):
            raise Unreadable("I need a distribution. Try: P(X <= 3) where X ~ B(10, 0.5)")
        return Term(Quantity(sympy.Symbol(name)), name)

    def _defined_call(self, name: str, formula: Formula) -> Term:
        letter = name.rstrip("'")
        symbols = [Term(Quantity(sympy.Symbol(each)), each) for each in formula.parameters]
        if self.sees("^"):
            raise Unreadable(f"For the inverse of {letter}, write: inverse of {letter}(x)")
        arguments = self._list() if self.sees("(") else symbols
        if len(arguments) != len(symbols):
            raise Mismatch(f"{letter} takes {len(symbols)} value(s), and not {len(arguments)}.")
        given = symbols if letter != name else arguments
        values = {symbol.shown: each.value for symbol, each in zip(symbols, given, strict=True)}
        with defining({letter: None, **values}):
            value = parse(formula.body, formula.parameters).value
        if letter != name:
            variable = symbols[0].value.amount
            slope = differentiate(value.plain(), variable, len(name) - len(letter))
            value = Quantity(value_at(slope, variable, arguments[0].value.plain()))
        return Term(value, f"{name}({', '.join(argument.shown for argument in arguments)})")

    def _call(self) -> Term:
        word = self.take().text
        is_lowered = self.touches("number") and self.peek(1).text == "(" and not self.peek(1).spaced
        base = [self._atom()] if word == "log" and (is_lowered or self.accept("_")) else []
        power = self.nested(self._function_power) if self.accept("^") else None
        if power and power.value.amount == -1:  # sin^2 x is a square, but sin^-1 x is the inverse
            if word not in _INVERSES:
                raise Refusal(f"I do not read {word}^-1. For a reciprocal, write 1/{word}(x).")
            word, power = _INVERSES[word], None
        function = FUNCTIONS[word]
        self.accept("of")
        arguments = self._arguments(function) + base
        shown = f"{function.name}({', '.join(argument.shown for argument in arguments)})"
        term = Term(function([argument.value for argument in arguments]), shown)
        return terms.raised(term, power) if power else term

    def _function_power(self) -> Term:
        if self.accept("-"):
            term = self._atom()
            return Term(-term.value, f"-{term.shown}")
        return self._atom()

    def _arguments(self, function: Function) -> list[Term]:
        if self.sees("("):
            if self.peek().is_square and function.takes == "matrices" and function.most == 1:
                return [self._atom()]
            # In "dot of (1, 2) and (3, 4)", the bracket holds only the first argument.
            after = self.peek(self.closing() + 1).text
            is_first = after == "and" or (after == "," and self.peek(-1).text == "of")
            if not (is_first and function.fewest > 1):
                return self._list(is_vector=function.fewest > 1 or function.name == "norm")
        elif function.fewest == 1:
            return [self._bare_argument(function)]
        elif self.sees("number", "end") and "," in self.peek().text:  # gcd of 120,360
            if ",0" in self.peek().text:
                raise Refusal("Put a space after each comma that parts two numbers.")
            self.split_number()
        # Without brackets, a list ends at the item after "and": mean of 1, 2 and 3, times 4.
        arguments = [self.sum()]
        while True:
            if self.sees(",") and self.peek(1).text in ("*", "×", "/", "+", "^"):
                self.take()
                return arguments
            comma, last = self.accept(","), self.accept("and")
            if not (comma or last or (self.sees("number") and function.most > 2)):
                return arguments
            arguments.append(self._of_expression() if last else self.sum())

    def _bare_argument(self, function: Function) -> Term:
        """sin 2x is sin(2x), but sin x cos x is a product."""
        term = self._scientific() or self._signed()
        if function.name == "sqrt" and _is_numeral(term) and self.peek().kind in _FACTORS[:2]:
            root = Ambiguity(
                f"the {self.peek().text} after √{term.shown}", "under the root", "a factor"
            )
            if not reads(root, likely=self.touches("variable")):
                return term
        while self.sees("variable") or (self.sees("constant") and not self.sees("e", "^")):
            factor = self._power()
            term = Term(term.value * factor.value, term.shown + factor.shown)
        if self.touches("/") and self.peek(1).kind == "number" and self.peek(2).text not in "^!":
            subject = f"the /{self.peek(1).text} after {function.name} {term.shown}"
            is_likely = function.takes == "an angle" and not term.value.amount.is_Rational
            if reads(Ambiguity(subject, "part of its argument", "dividing its value"), is_likely):
                self.take()
                return terms.combined(term, "/", self._number())
        return term

    def _implies_product(self) -> bool:
        if self.sees("number"):
            return self.peek(-1).text in (")", "!") and not self.peek().spaced
        return any(map(self.sees, _FACTORS)) or (self.sees("|") and not self.open_bars)  # 2|x|
