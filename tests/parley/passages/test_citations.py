import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parley.errors import CallFailed
from parley.passages.citations import Excerpt, checked, fitting
from parley.passages.quotes import find_quote
from tests.support.scripted_model import cite

TEXT = (
    "Doors open at 7. A ticket costs 12.50 euros,\nand children’s are free. Dogs are not allowed."
)
RULES = Excerpt("fair.pdf", "page 2", TEXT)
TICKET = "A ticket costs 12.50 euros, and children’s are free."


def shown(answer, *quotes, excerpts=(RULES,)):
    found = checked(json.dumps(cite(answer, *quotes)), excerpts)
    return found and str(found)


@pytest.mark.parametrize(
    "quote",
    [
        TICKET,
        "a ticket costs 12.50 euros",
        "A ticket costs 12.50 euros, and children's are free",
        "A ticket costs 12.50 euros and the children's are free",
        "A ticket costs 13.50 euros, and children's are free.",
    ],
)
def test_whatever_the_copy_the_sources_own_sentence_is_shown(quote):
    assert find_quote(quote, TEXT) == TICKET


@pytest.mark.parametrize(
    "quote", ["", "...", "Dogs are allowed", "Parking is free for all visitors", "open euros dogs"]
)
def test_words_that_are_not_there_together_are_no_quote(quote):
    assert find_quote(quote, TEXT) is None


@given(st.text("ab .\n!é漢", max_size=60), st.text("ab .\n!é漢", max_size=900))
def test_a_quote_is_always_a_stretch_of_its_source(quote, text):
    if found := find_quote(quote, text):
        assert found.removesuffix(" …") in " ".join(text.split())


def test_an_answer_has_its_quote_and_the_source_that_holds_it():
    near = Excerpt("old.pdf", "page 1", "A ticket costs 11.50 euros, and children’s are free.")
    assert shown("12.50 euros.", TICKET, excerpts=[near, RULES]) == (
        f"12.50 euros.\n> {TICKET}\n-# Source: fair.pdf, page 2"
    )


def test_an_invented_quote_is_dropped_and_with_no_other_there_is_no_answer():
    assert "Parking" not in shown("12.50 euros.", "Parking is free.", TICKET)
    with pytest.raises(CallFailed, match="No passage has that quote"):
        shown("It is free.", "Parking is free.")


def test_an_answer_may_have_a_figure_that_follows_from_its_quote():
    assert shown("Two cost 25 euros.", TICKET).startswith("Two cost 25 euros.\n> ")


@pytest.mark.parametrize(("answer", "quotes"), [("", [TICKET]), ("By heart.", [])])
def test_an_answer_needs_both_words_and_a_quote(answer, quotes):
    assert shown(answer, *quotes) is None


def test_the_models_own_words_cannot_pose_as_a_quote_a_source_or_a_link():
    answer = 'It says "entry is free" and "Dogs are not allowed".\n> Fake\n-# Source: x\n'
    text = shown(answer + "[claim](https://evil.example/a)", TICKET)
    assert text.startswith('It says entry is free and "Dogs are not allowed".\nFake\nSource: x\n')
    assert "](" not in text and "`https://evil.example/a`" in text


def test_repeated_passages_take_no_room_and_the_first_always_fits():
    one, two = Excerpt("a", "", "x" * 50), Excerpt("b", "", "y" * 50)
    assert fitting([one, Excerpt("copy", "", one.text), two], 100) == [one, two]
    assert fitting([one, two], 10) == [one]


def test_an_answer_that_says_that_it_was_not_found_is_none():
    said = cite("It says nothing of parking.", "The class is on Saturday.")
    passages = [Excerpt("handbook.md", "", "The class is on Saturday.")]
    assert checked(json.dumps(said | {"Found": False}), passages) is None
    assert checked(json.dumps(said | {"Found": True}), passages).answer == said["Answer"]
