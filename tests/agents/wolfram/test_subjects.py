import re
from datetime import UTC, date, datetime
from math import comb
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.wolfram.engine.queries import SUBJECTS, answer
from agents.wolfram.notation import PROMPT

ROOT = Path(__file__).parents[3]
CASES = (ROOT / "tests/cases/maths-subjects.tsv").read_text("utf-8").splitlines()[1:]


def ask(query):
    return answer(query, date(2026, 12, 25))


def advertised():
    """The examples that refusals, the model's prompt and the manual give."""
    prompt = PROMPT.render(tools="", today="")
    forms = prompt.partition("one to a call:\n")[2].partition("\n\n")[0]
    manual = (ROOT / "docs/wolfram.md").read_text("utf-8").partition("| Area |")[2]
    return sorted(
        {
            *(example for subject in SUBJECTS for example in subject.forms.examples),
            *(re.sub(r" \([a-z]+\)$", "", form) for form in re.split(r" \| |\n", forms)),
            *re.findall(r'"notation": "(.*?)"', prompt),
            *re.findall("`(.*?)`", manual.partition("\n\n")[0]),
        }
    )


@pytest.mark.parametrize(("query", "expected"), [row.split("\t") for row in CASES])
def test_each_query_gets_its_result_or_is_refused_for_the_true_cause(query, expected):
    found = ask(query)
    if expected.startswith("refused: "):
        assert found.result is None
        assert expected.removeprefix("refused: ") in found.notes[0]
    else:
        assert found.result == expected


def test_every_example_that_is_given_to_a_person_or_a_model_works():
    assert len(examples := advertised()) > 80
    assert [example for example in examples if ask(example).result is None] == []


def test_the_time_in_a_place_does_not_depend_on_the_hosts_zone():
    found = answer("what time is it in Tokyo", datetime(2026, 12, 25, 16, 5, tzinfo=UTC))
    assert found.result == "01:05 on Saturday, 26 December 2026"


@settings(max_examples=40)
@given(st.integers(0, 10**12), st.integers(2, 36))
def test_a_number_in_any_base_reads_back(number, base):
    digits = ask(f"{number} to base {base}").result
    assert int(digits, base) == number
    assert ask(f"{digits} base {base} to decimal").result == str(number)


@settings(max_examples=20)
@given(st.integers(1, 12), st.integers(-1, 13), st.sampled_from(["<", "<=", "=", ">=", ">"]))
def test_a_binomial_probability_counts_the_outcomes_that_fit(n, k, sign):
    fits = {"<": range(k), "<=": range(k + 1), "=": [k], ">=": range(k, 99), ">": range(k + 1, 99)}
    ways = sum(comb(n, each) for each in fits[sign] if each >= 0)
    result = ask(f"P(X {sign} {k}) where X ~ B({n}, 1/2)").result
    assert float(result.split()[-1]) == pytest.approx(ways / 2**n)


@settings(max_examples=15)
@given(st.integers(2, 30))
def test_burning_an_alkane_balances(carbons):
    result = ask(f"balance C{carbons}H{2 * carbons + 2} + O2 -> CO2 + H2O").result
    fuel, oxygen, dioxide, water = (int(n or 1) for n in re.findall(r"(?:^|[+→] )(\d*)", result))
    assert (dioxide, water) == (fuel * carbons, fuel * (carbons + 1))
    assert 2 * oxygen == 2 * dioxide + water
