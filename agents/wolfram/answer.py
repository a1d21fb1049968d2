"""The answer that either engine gives to a query, and its text for people and bots."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import Literal

BUILT_IN = "Built-in engine (SymPy and Pint)"
LONGEST_INPUT = 300
MOST_FORMULAS = 8  # as many as go into the picture under a reply
_STEPS = r"(?:step[ -]by[ -]step|(?:with |show )?(?:the )?steps|show (?:your )?work(?:ing)?)"
WANTS_STEPS = re.compile(rf"^{_STEPS}(?: for| to|:|,)? |(?:,| and)? \(?{_STEPS}\)?[.?!]?$", re.I)


class AlphaError(Exception):
    """Wolfram|Alpha failed, as opposed to not understanding. The message never holds the app id."""


@dataclass(frozen=True)
class Step:
    action: str  # such as "Divide by 3"
    text: str  # what that leaves
    latex: str


@dataclass(frozen=True)
class Answer:
    input: str  # how the query was read
    result: str | None = None
    notes: Sequence[str] = ()  # further detail, or why there is no result
    pictures: Sequence[bytes] = ()
    engine: str = BUILT_IN
    is_unread: bool = False  # whether the parser refused its wording
    shortfall: str = ""  # why the built-in engine may do better than this answer of Wolfram|Alpha's
    latex: str = ""  # the result again, if it is hard to read as text
    steps: Sequence[Step] = ()
    # Whether the result equals the input, or says if the input is true, or neither.
    kind: Literal["value", "claim", "other"] = "other"
    detail: str = ""  # what a receipt needs beside the result, such as a false claim's true value

    def text(self, typeset: bool = False) -> str:
        """With `typeset`, formulas are in display LaTeX, which a person is shown as a picture."""
        read = " ".join(self.input.split())
        if len(read) > LONGEST_INPUT:
            read = f"{read[: LONGEST_INPUT - 50]} … {read[-47:]}"
        result = [] if self.result is None else [f"Result: {self.result}"]
        steps = [f"{n}. {step.action}: {step.text}" for n, step in enumerate(self.steps, 1)]
        working = self._formulas() if typeset else steps
        return "\n".join([f"Input: {read}", *result, *self.notes, *working, f"-# {self.engine}"])

    def _formulas(self) -> list[str]:
        if not self.steps:
            return [f"$${self.latex}$$"] if self.latex else []
        rows = [
            rf"\text{{{number}. {step.action}:}}\quad {step.latex}"
            for number, step in enumerate(self.steps, 1)
        ]
        if (size := ceil(len(rows) / MOST_FORMULAS)) > 1:
            groups = [r" \\ &".join(rows[at : at + size]) for at in range(0, len(rows), size)]
            rows = [rf"\begin{{aligned}} &{group} \end{{aligned}}" for group in groups]
        return [f"$${row}$$" for row in rows]
