import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.town.actions import conveys
from agents.town.answer_shapes import FREE_TEXT, Shape
from agents.town.scene import match_name

GOING = Shape({"place": ["cafe", "inn"], "why": FREE_TEXT["phrase"]}, 2)
EAT = {"place": "cafe", "why": "eat"}


@pytest.mark.parametrize(
    ("reply", "answers"),
    [
        ('```json\n{"Place": "Cafe", "why": "eat",}\n```', [EAT]),
        (json.dumps({"answers": [EAT, 3, {"place": "inn"}, EAT, EAT]}), [EAT, EAT]),
        ('{"place": "moon", "why": "eat"}', []),
        ('{"place": "cafe", "why": "ea', []),
        ("I would rather not.", []),
    ],
)
def test_only_whole_answers_within_the_options_are_read(reply, answers):
    assert GOING.read(reply) == answers


@pytest.mark.parametrize(
    ("price", "is_read"), [("2.50", True), (3, True), ("-1", False), ("a lot", False)]
)
def test_a_number_is_a_plain_amount(price, is_read):
    assert bool(Shape({"price": FREE_TEXT["number"]}).read(json.dumps({"price": price}))) == is_read


def test_a_long_speech_is_cut_after_a_sentence():
    [answer] = Shape({"text": FREE_TEXT["text"]}).read(
        json.dumps({"text": "It rains again. " * 40})
    )
    assert len(answer["text"]) <= 400 and answer["text"].endswith("again.")


@given(st.text())
def test_any_answer_that_is_read_fits_the_shape(reply):
    assert all(answer["place"] in ("cafe", "inn") for answer in GOING.read(reply))


def test_news_is_conveyed_by_its_keywords_and_not_by_a_greeting():
    news = "Tom is holding a party at the inn tonight"
    assert conveys("Parties! At the inn, tonight!", news)
    assert not conveys("Good morning, Tom. Off to the inn?", news, present="Ann Tom")


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("tom", "Tom"),
        ("@tom hill", "Tom Hill"),
        ("Vale", "Inspector Vale"),
        ("Chief Inspector Vale", "Inspector Vale"),
        ("Hill", None),
        ("Tomorrow", None),
        ("", None),
    ],
)
def test_a_name_is_found_if_only_one_fits(text, found):
    assert match_name(text, ["Tom", "Tom Hill", "Ann Hill", "Inspector Vale"]) == found
