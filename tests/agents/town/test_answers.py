import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.town.answers import FREE, Shape
from agents.town.verbs import carries
from agents.town.visits import addressed

GOING = Shape({"place": ["cafe", "inn"], "why": FREE["phrase"]}, 2, "To the <place> to <why>.")
EAT = {"place": "cafe", "why": "eat"}


@pytest.mark.parametrize(
    ("reply", "answers"),
    [
        ("To the cafe to eat.", [EAT]),
        ("To the cafe to eat.\nTo the moon to eat.\nTo the cafe to eat.", [EAT, EAT]),
        ('```json\n{"Place": "The Cafe", "why": "eat",}\n```', [EAT]),
        (json.dumps({"answers": [EAT, 3, {"place": "inn"}, EAT, EAT]}), [EAT, EAT]),
        ('{"place": "moon", "why": "eat"}', []),
        ('{"place": "cafe", "why": "ea', []),
        ("I would rather not.", []),
    ],
)
def test_only_whole_answers_within_the_options_are_read(reply, answers):
    assert GOING.read(reply) == answers


def test_json_is_not_taken_for_a_sentence_of_the_form():
    shape = Shape({"text": FREE["text"]}, 1, "<text>")
    assert shape.read('{\n  "text": "Hello"\n}') == [{"text": "Hello"}]


@given(st.text())
def test_whatever_is_read_keeps_to_the_shape(reply):
    assert all(answer["place"] in ("cafe", "inn") for answer in GOING.read(reply))


def test_news_is_carried_by_its_own_words_and_not_by_a_greeting():
    news = "Tom is holding a party at the inn tonight"
    assert carries("Parties! At the inn, tonight!", news)
    assert not carries("Good morning, Tom. Off to the inn?", news, present="Ann Tom")


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("tom, why?", ("Tom", "why?")),
        ("Tom Hill: why?", ("Tom Hill", "why?")),
        ("Vale why?", ("Inspector Vale", "why?")),
        ("Tomorrow?", (None, "Tomorrow?")),
    ],
)
def test_a_resident_is_addressed_by_name(text, found):
    assert addressed(text, ["Tom", "Tom Hill", "Inspector Vale"]) == found
