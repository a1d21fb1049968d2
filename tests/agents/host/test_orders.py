"""Host's reading of orders and times, and its words, with no chat."""

import json
import re
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.host import replies
from agents.host.clock import end_of
from agents.host.interpreter import INSTRUCTIONS
from agents.host.orders import ORDERS, Close, Moment, Pin, written_out
from parley.errors import CallFailed
from parley.hosting import Tally


def at(text):
    return int(datetime.fromisoformat(f"2027-01-{text}Z").timestamp())


@pytest.mark.parametrize(
    ("text", "order"),
    [
        (" Pin ", Pin()),
        ("pin https://discord.com/channels/1/2/3", Pin()),
        ("close 12", Close(poll=12)),
        ("pin down a date for us", None),
        ("close in an hour", None),
        ("events are fun, make one", None),
    ],
)
def test_only_a_whole_listed_word_needs_no_model(text, order):
    assert written_out(text) == order


@pytest.mark.parametrize(
    "answers", [["a"], ["a", " a "], ["a", " "], ["a", "x" * 56], list("abcdefghijk")]
)
def test_answers_that_make_no_poll_are_refused(answers):
    with pytest.raises(CallFailed, match="answers"):
        written_out(f"make_poll {json.dumps({'question': 'Which?', 'answers': answers})}")


def test_the_prompts_examples_are_valid_and_survive_being_stored():
    examples = [json.loads(line) for line in INSTRUCTIONS.splitlines() if line.startswith("{")]
    orders = [ORDERS.read(json.dumps(each["call"])) for each in examples]
    assert orders and all(ORDERS.read(each.written_out()) == each for each in orders)


@pytest.mark.parametrize(
    ("day", "time", "end"),
    [("", "21:00", "08 21:00"), ("", "01:00", "09 01:00"), ("sunday", "12:00", "10 12:00")],
)
def test_an_end_is_the_first_such_time_after_the_start(day, time, end):
    saturday, friday = at("02 09:00"), at("08 19:00")
    assert end_of(Moment(day=day, time=time), "UTC", saturday, friday) == at(end)


def test_an_end_on_an_earlier_date_is_refused():
    with pytest.raises(CallFailed, match="before it starts"):
        end_of(Moment(day="01-05", time="12:00"), "UTC", at("02 09:00"), at("08 19:00"))


def test_equal_scores_share_a_place_and_equal_votes_are_a_tie():
    assert re.findall(r"(\d)\.", replies.scores([("a", 1), ("b", 2), ("c", 2)], 2)) == list("113")
    assert "a tie" in replies.outcome(Tally("Which?", ["a", "b"], [2, 2], 0, True))


@given(st.text("*_~|`\\[]()a \n"))
def test_peoples_words_keep_their_characters_and_hold_no_markdown(text):
    shown = replies.plain(text)
    assert re.sub(r"\\(.)", r"\1", shown).replace("\u200b", "") == " ".join(text.split())
    assert not re.search(r"[*_~|`]|\]\(", re.sub(r"\\.", "x", shown))


@pytest.mark.parametrize("text", ["pin 2", "events 2027"])
def test_a_number_after_a_word_that_takes_none_is_left_to_the_model(text):
    assert written_out(text) is None
