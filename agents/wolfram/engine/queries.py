"""From a query to an answer: tidy the words, find the form that fits, or just calculate."""

import re
import sys
from dataclasses import replace
from datetime import date

from agents.wolfram.answer import Answer
from agents.wolfram.engine import algebra, arithmetic, calculus, dates, integers, plots
from agents.wolfram.engine.refusals import Refusal, TooLarge, Unreadable
from agents.wolfram.engine.rewriting import tidy, with_symbols

LONGEST_QUERY = 10_000
FORMS = (plots.forms, calculus.forms, integers.forms, arithmetic.forms, algebra.forms)
# When the reading of a query depends on a convention, the answer states it.
CONVENTIONS = {
    r"\blog\([^,]*$": "log is the natural logarithm. For base 10, write log10.",
    r"\b(year|month|decade|centur)\w* in |in (year|month)s": "A year is taken as 365 days.",
}

sys.set_int_max_str_digits(0)  # the engine has a limit of its own


def answer(query: str, today: date) -> Answer:
    try:
        if len(query) > LONGEST_QUERY:
            raise Refusal(f"That is too long: I read up to {LONGEST_QUERY:,} characters.")
        found = _answer(with_symbols(tidy(query)), today)
    except Refusal as refusal:
        return Answer(query, notes=[str(refusal)], is_unread=isinstance(refusal, Unreadable))
    except (OverflowError, MemoryError):
        return Answer(query, notes=[str(TooLarge())])
    except Exception:  # SymPy has no one error for "I cannot do that"
        return Answer(query, notes=["I could not work that out."])
    notes = [note for sign, note in CONVENTIONS.items() if re.search(sign, found.input)]
    return replace(found, notes=[*found.notes, *notes])


def _answer(text: str, today: date) -> Answer:
    if dated := dates.forms.answer(text, today=today):
        return dated
    if re.search(r"\b\d{4}-[01]\d-[0-3]\d\b", text):
        raise Unreadable("That has a date in it, but I cannot tell what to do with it.")
    for forms in FORMS:
        if found := forms.answer(text):
            return found
    return arithmetic.calculate(text)
