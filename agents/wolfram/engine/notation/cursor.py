"""Tokens, and a place among them."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeVar

from agents.wolfram.engine.refusals import MOST_NESTING, Refusal, TooDeep, Unreadable

Kind = Literal[
    "number", "sign", "function", "constant", "physical", "compound", "variable", "unit", "end"
]
T = TypeVar("T")


@dataclass(frozen=True)
class Token:
    kind: Kind
    text: str
    spaced: bool = False  # whether a space comes before it
    is_square: bool = False  # whether a bracket was written [ or {, as those of a matrix are


END = Token("end", "the end")


class Cursor:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.at = 0
        self.open_bars = 0  # of absolute values
        self._depth = 0

    def peek(self, ahead: int = 0) -> Token:
        index = self.at + ahead
        return self.tokens[index] if 0 <= index < len(self.tokens) else END

    def sees(self, *wanted: str) -> bool:
        """Whether the next tokens have these kinds or texts."""
        return all(w in (self.peek(i).kind, self.peek(i).text) for i, w in enumerate(wanted))

    def touches(self, *kinds: str) -> bool:
        """Whether one of these kinds or texts comes next, with no space before it."""
        return not self.peek().spaced and any(map(self.sees, kinds))

    def take(self) -> Token:
        self.at += 1
        return self.tokens[self.at - 1]

    def accept(self, *signs: str) -> str | None:
        token = self.peek()
        return self.take().text if token.kind == "sign" and token.text in signs else None

    def expect(self, sign: str) -> None:
        if not self.accept(sign):
            raise self.unexpected()

    def finish(self) -> None:
        if self.peek() is not END:
            raise self.unexpected()

    def nested(self, read: Callable[[], T]) -> T:
        self._depth += 1
        if self._depth > MOST_NESTING:
            raise TooDeep
        found = read()
        self._depth -= 1
        return found

    def closing(self) -> int:
        """How far ahead the bracket that comes next is closed."""
        depth = 0
        for ahead in range(len(self.tokens) - self.at):
            text = self.peek(ahead).text
            if not (depth := depth + (text == "(") - (text == ")")):
                return ahead
        raise Refusal("A bracket is not closed.")

    def may_have_decimal_commas(self) -> bool:
        """Whether the only bracket could hold decimals, as (1,5 + 2,5) could and (1,2,3) not."""
        if len(self.tokens) > 100:  # or a long list of vectors would take quadratic time
            return False
        shape = "".join(
            " " * each.spaced + ("n" if each.kind == "number" else each.text)
            for each in self.tokens
        )
        return shape.count("(") == 1 and "n,n" in shape and not re.search(",n,|[a-z]{2}", shape)

    def split_number(self) -> None:
        """Takes the commas of the next number, such as 120,360, as those of a list."""
        parts = self.peek().text.split(",")
        tokens = [each for part in parts for each in (Token("sign", ","), Token("number", part))]
        self.tokens[self.at : self.at + 1] = tokens[1:]

    def unexpected(self) -> Refusal:
        token = self.peek()
        if token is END:
            return Unreadable("That ends too soon: a value or a bracket is missing.")
        if token.text == "," and self.peek(1).kind == "number" and not self.peek(1).spaced:
            return Unreadable("I read commas only between thousands. Write decimals with a point.")
        return Unreadable(f'I did not expect "{token.text[:40]}" there.')
