"""A model's working for a word problem, in which each sum is marked: <<640/4=160>>160.

The model chooses the sums. Its own results only say which sum feeds which.
"""

import re
from dataclasses import dataclass
from decimal import Decimal

from agents.controller.schema import CALCULATION, WORD_PROBLEM
from parley.figures import Figure
from react.steps import Act, Finish, Step

NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
MARK = re.compile(r"<<([^<>]*)>>")
SUM = re.compile(rf"(?P<expression>[\d.,+\-*/^%() ]+)= *(?P<result>{NUMBER.pattern}) *")
MARK_AND_RESULT = re.compile(rf"<<(?P<sum>[^<>]*)>>(?: *(?P<result>[$€£]?{NUMBER.pattern}))?")
LONGEST_EXPRESSION = 500  # characters. One that uses each result twice doubles at every step
SHORTEST_STORY = 20  # words
COMMAND_OR_UNIT = re.compile(r"[^\W\d]{2,}")  # in a call, such as "plot" or "km"


def may_be_a_story(question: str) -> bool:
    return len(question.split()) >= SHORTEST_STORY


def needs_working(step: Step, question: str) -> bool:
    """Whether the model calls it a word problem, or packs a long story into bare arithmetic.

    Written in one go, such an expression is wrong about half of the time.
    """
    if isinstance(step, Act) and step.kind == CALCULATION:
        is_bare = not any(COMMAND_OR_UNIT.search(action.input) for action in step.actions)
        return is_bare and may_be_a_story(question)
    # A calculation has no call only if its type is a word problem.
    return isinstance(step, Finish) and step.kind in (WORD_PROBLEM, CALCULATION)


@dataclass(frozen=True)
class Working:
    text: str

    @property
    def reasoning(self) -> str:
        """With the sums in place of the model's results, which nothing has checked yet."""
        return MARK_AND_RESULT.sub(lambda mark: mark["sum"].partition("=")[0].strip(), self.text)

    @property
    def conclusion(self) -> str:
        """The last line, with the results in place of the sums."""
        last_line = self.text.rpartition("\n")[2]
        return MARK_AND_RESULT.sub(
            lambda mark: mark["result"] or mark["sum"].rpartition("=")[2].strip(), last_line
        )

    def expression(self, problem: str) -> str | None:
        """All the sums as one, or None if the conclusion does not come from them."""
        given = _values(problem)
        sources: dict[Decimal | None, str] = {}  # the expression behind each of its results
        expression, result = "", None
        for mark in MARK.findall(self.text):
            if not (found := SUM.fullmatch(mark)) or (result := _value(found["result"])) is None:
                return None
            expression = NUMBER.sub(
                lambda number: sources.get(_value(number[0]), number[0]), found["expression"]
            ).strip()
            if len(expression) > LONGEST_EXPRESSION:
                return None
            if result not in given:
                sources[result] = f"({expression})"
        return expression if expression and result in _values(self.conclusion) else None

    def comes_to(self, result: str) -> bool:
        """Whether its last sum has exactly that result, which may be written as "5/2 ≈ 2.5"."""
        own = _value(MARK.findall(self.text)[-1].rpartition("=")[2].strip())
        return own == _value(result.rpartition("≈")[2].strip())


def _value(number: str) -> Decimal | None:
    return next(iter(Figure(number, number).readings), None)


def _values(text: str) -> list[Decimal | None]:
    return [_value(number) for number in NUMBER.findall(text)]
