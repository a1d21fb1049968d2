"""The answer that either engine gives to a query, and its text for people and bots."""

from collections.abc import Sequence
from dataclasses import dataclass

BUILT_IN = "Built-in engine (SymPy and Pint)"
LONGEST_INPUT = 300


class AlphaError(Exception):
    """Wolfram|Alpha failed, as opposed to not understanding. The message never holds the app id."""


@dataclass(frozen=True)
class Answer:
    input: str  # how the query was read
    result: str | None = None
    notes: Sequence[str] = ()  # further detail, or why there is no result
    pictures: Sequence[bytes] = ()
    engine: str = BUILT_IN
    is_unread: bool = False  # whether the parser refused its wording
    shortfall: str = ""  # why the built-in engine may do better than this answer of Wolfram|Alpha's

    def text(self) -> str:
        read = " ".join(self.input.split())
        if len(read) > LONGEST_INPUT:
            read = f"{read[: LONGEST_INPUT - 50]} … {read[-47:]}"
        result = [] if self.result is None else [f"Result: {self.result}"]
        return "\n".join([f"Input: {read}", *result, *self.notes, f"-# {self.engine}"])
