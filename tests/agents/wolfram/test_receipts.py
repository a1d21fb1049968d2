import re
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.wolfram.answer import Answer
from agents.wolfram.engine.queries import answer
from agents.wolfram.receipt import receipt
from bots.outbound.receipts import LONGEST_RECEIPT
from parley.people import Asker

ROUNDED = "false as an exact claim, but right when rounded to"


def ask(query):
    return answer(query, date(2026, 12, 25))


@pytest.mark.parametrize(
    ("claim", "result", "value"),
    [
        ("347 * 28 = 9616", "false", "347 × 28 = 9716"),
        ("347 x 28 = 9,616", "false", "347 × 28 = 9716"),
        ("9,616 = 347 x 28", "false", "347 × 28 = 9716"),
        ("is 2^10 = 1024?", "true", "2^10 = 1024"),
        ("1000 > 2^10", "false", "2^10 = 1024"),
        ("5 miles = 8 km", f"{ROUNDED} a whole number", "5 miles = 8.04672 km"),
        ("5 miles = 9 km", "false", "5 miles = 8.04672 km"),
        ("5 miles in km = 8.05", f"{ROUNDED} 2 decimal places", "5 miles in km = 8.04672 km"),
        ("1/3 = 0.333", f"{ROUNDED} 3 decimal places", "1 / 3 ≈ 0.333333333333"),
        ("1/3 = 0.3330", "false", "1 / 3 ≈ 0.333333333333"),
        ("2/3 = 0.666", "false", "2 / 3 ≈ 0.666666666667"),
        ("1/3 = 33.3%", f"{ROUNDED} 1 decimal place", "1 / 3 ≈ 33.3333333333%"),
        ("2^40 = 1.1e12", f"{ROUNDED} 2 significant digits", "2^40 = 1099511627776"),
        ("100 C = 212 F", "true", "100 °C = 212 °F"),
        ("pi = 3.14 to 2 dp", "true", "π ≈ 3.14159265359"),
        ("pi = 3.15 to 2 dp", "false", "π ≈ 3.14159265359"),
    ],
)
def test_a_claim_is_judged_and_gets_its_true_value(claim, result, value):
    found = ask(claim)
    assert (found.result, found.notes) == (result, [value])


@given(st.integers(1, 10**9), st.integers(1, 10**9), st.integers(-2, 2))
def test_a_claimed_product_is_true_only_if_it_is_exact(a, b, error):
    verdict = f"false: it is {a * b}" if error else "true"
    claimed = a * b + error
    assert receipt(ask(f"{a:,} * {b} = {claimed:,}")) == f"{a} × {b} = {claimed} is {verdict}"


@pytest.mark.parametrize(
    ("query", "line"),
    [
        ("347*28", "347 × 28 = 9716"),
        ("5 miles to km", "5 miles in km = 8.04672 km"),
        ("9.8 * cos 35°", "9.8 × cos(35°) ≈ 8.02769003403"),
        ("2^10 = 10^3", "2^10 = 10^3 is false: 2^10 = 1024, and 10^3 = 1000"),
        ("x^2 = 4", "solve x^2 = 4 for x: x = -2 or x = 2"),
        ("is 561 prime?", "is 561 prime? no"),
        ("plot x^2", "plot x^2 from -10 to 10: the plot is attached"),
        ("2^1000", "2^1000 = 10715086071862673209…5668069376 (302 digits)"),
        ("1/0", "not worked out: 1/0"),
    ],
)
def test_a_receipt_says_how_the_query_was_read_and_what_came_of_it(query, line):
    assert receipt(ask(query)) == line


@given(st.lists(st.integers(0, 10**90), min_size=1, max_size=20), st.sampled_from([", ", "\n"]))
def test_a_receipt_fits_and_never_shows_part_of_a_number_as_the_whole(numbers, joint):
    text = joint.join(f"{number} × 10^7" for number in numbers)
    line = receipt(Answer(text, text, kind="claim", detail=text))
    assert len(line) <= LONGEST_RECEIPT and "\n" not in line
    rest = re.sub(r"\d+…\d+ \(\d+ digits\) × 10\^7", "", line)
    assert all(int(each) in numbers for each in re.findall(r"(\d+) × 10\^7", rest))
    assert not re.search(r"\d", re.sub(r"\d+ × 10\^7", "", rest))


async def test_only_an_agent_gets_a_receipt(desk):
    ask = desk.hire("wolfram")
    assert not (await ask("347 x 28 = 9,616")).receipts
    reply = await ask("347 x 28 = 9,616", asker=Asker(7, "Admin", agent="admin"))
    assert reply.receipts == ["347 × 28 = 9616 is false: it is 9716"]
