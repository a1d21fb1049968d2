"""From a query to an answer: tidy the words, find the form that fits, or just calculate."""

import re
import sys
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from agents.wolfram.answer import WANTS_STEPS, Answer
from agents.wolfram.engine import readings
from agents.wolfram.engine.forms import Explainable
from agents.wolfram.engine.notation.rewriting import tidy, with_symbols
from agents.wolfram.engine.refusals import Refusal, TooDeep, TooLarge, Unreadable
from agents.wolfram.engine.subjects import (
    algebra,
    arithmetic,
    calculus,
    chemistry,
    clocks,
    curves,
    dates,
    differential_equations,
    equations,
    integers,
    linear_algebra,
    plots,
    probability,
    rounding,
    sequences,
    series,
    substitution,
)

LONGEST_QUERY = 10_000
# The first form that fits answers, so the more particular ones come first.
SUBJECTS = (
    *(chemistry, probability, plots, differential_equations, sequences, series, curves, calculus),
    *(linear_algebra, integers, arithmetic, algebra),
)
NO_STEPS = (
    "I have no steps for that. I have them for linear and quadratic equations, linear systems, "
    "derivatives and the usual integrals."
)

sys.set_int_max_str_digits(0)  # the engine has a limit of its own


def answer(query: str, today: date) -> Answer:
    return deque(answers(query, today), maxlen=1).pop()


def answers(query: str, today: date) -> Iterator[Answer]:
    """Gives ever fuller answers, so that a slow extra does not cost the result.

    If `today` is a datetime with a zone, the engine also knows the time.
    """
    if len(query) > LONGEST_QUERY:
        yield Answer(query, notes=[f"That is too long: I read up to {LONGEST_QUERY:,} characters."])
        return
    text, wants_steps = WANTS_STEPS.subn("", query.strip())
    for found in readings.answers(query, lambda: _guarded(text, today)):
        yield found
    if wants_steps and found.result is not None:
        yield _with_steps(found)


def _with_steps(found: Answer) -> Answer:
    try:
        steps = found.explain() if isinstance(found, Explainable) else ()
    except Exception:  # as below. A step that fails its check is never shown
        steps = ()
    return replace(found, steps=steps) if steps else replace(found, notes=[*found.notes, NO_STEPS])


def _guarded(text: str, today: date) -> Answer:
    try:
        return _answer(with_symbols(tidy(text)), today)
    except Refusal:
        raise
    except (OverflowError, MemoryError):
        raise TooLarge from None
    except RecursionError:
        raise TooDeep from None
    except Exception as error:  # SymPy has no one error for "I cannot do that"
        raise Refusal("I could not work that out. Try it in smaller parts.") from error


def _answer(text: str, today: date) -> Answer:
    if dated := clocks.forms.answer(text, today=today) or dates.forms.answer(text, today=today):
        return dated
    if re.search(r"\b\d{4}-[01]\d-[0-3]\d\b", text):
        raise Unreadable(
            "That has a date in it, but I cannot tell what to do with it. "
            "Try: days between 2024-02-01 and 2024-03-01"
        )
    return _answer_maths(text)


def _answer_maths(text: str) -> Answer:
    """The forms of rounding.py and substitution.py hold another query, which they answer so."""
    found = rounding.forms.answer(text, inner=_answer_maths)
    found = found or substitution.of_functions.answer(text, inner=_answer_maths)
    for subject in SUBJECTS:
        found = found or subject.forms.answer(text)
    found = found or substitution.of_values.answer(text, inner=_answer_maths)
    return found or equations.forms.answer(text) or arithmetic.calculate(text)
