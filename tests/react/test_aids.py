"""What a small model gets besides, and that its last word stands."""

import json

import jsonschema
import pytest

from agents.kinds import all_kinds, manifest_of
from parley.agent import Peer
from parley.local import LOCAL_NAME
from react.aids import REPORT, WORKING_FIRST, AidedConversation
from react.messages import Brief
from react.tools import Tool
from tests.support.asking import TeamChat
from tests.support.scripted_model import act, completion, finish
from tests.support.unit_chat import UnitChat

CHEF = Peer("chef", "prompt", "Cooks.", examples=[{"request": "how long to boil an egg"}])


@pytest.fixture
def ask(desk):
    desk.configure(embedding_model="missing/model", prompt_style="small")
    return desk.hire("controller")


@pytest.mark.parametrize(
    ("given", "profile", "form"),
    [
        ({}, {}, "tools"),
        ({"prompt_style": "json"}, {}, None),
        ({}, {"native_tools": False}, None),
        ({"prompt_style": "small"}, {}, "response_format"),
        ({}, {"aids": True}, "response_format"),
        ({"openai_model": LOCAL_NAME}, {}, "response_format"),
        ({"openai_model": LOCAL_NAME, "prompt_style": "json"}, {}, None),
        ({"openai_model": LOCAL_NAME}, {"aids": False}, None),
        ({"prompt_style": "small"}, {"native_tools": True}, "tools"),
    ],
)
async def test_the_form_follows_the_profile_and_the_settings(desk, model, given, profile, form):
    desk.configure(embedding_model="missing/model", **given)
    model.replies = [finish("Hello.")]
    assert (await desk.hire("controller", {"default": profile})("hi")).text == "Hello."
    assert model.requests[0].keys() & {"tools", "response_format"} == {form} - {None}
    assert len(model.requests) == 1 + (form == "response_format")


async def test_it_chooses_under_a_schema_and_then_writes_freely_with_no_example_in_sight(
    ask, model
):
    model.replies = [finish("Line one,\nline {two}.")]
    assert (await ask("a rhyme")).text == "Line one,\nline {two}."
    assert ["response_format" in body for body in model.requests] == [True, False]
    assert ["left-handed" in model.seen(n) for n in (0, 1)] == [True, False]
    assert WORKING_FIRST not in model.seen(1)


async def test_every_example_is_a_step_that_the_schema_allows(ask, model):
    peers = [Peer(k, k, "Helps.", examples=manifest_of(k).examples) for k in all_kinds()]
    model.replies = [finish("Hello.")]
    await ask("hi", TeamChat([CHEF, *(peer for peer in peers if peer.examples)]))
    lines = model.seen(0).splitlines()
    steps = [json.loads(line) for line in lines if line.startswith('{"Action"')]
    assert {"Chef", "Wolfram", "Planner", "Remember", "Answer"} <= {s["Action"] for s in steps}
    for step in steps:
        jsonschema.validate(step, model.requests[0]["response_format"]["json_schema"]["schema"])


async def test_after_a_second_mistake_it_is_asked_for_its_answer_which_stands(ask, model):
    model.replies = [act("6*7"), act("6*7"), act("6*7"), completion("It is 41.")]
    chat = UnitChat(wolfram=lambda _: "Result: 42")
    assert (await ask("six sevens", chat)).text == "It is 41."
    assert len(chat.calls) == 1 and "response_format" not in model.requests[-1]


async def test_it_writes_from_notes_with_no_small_print_to_copy(ask, model):
    model.replies = [act("6*7"), finish("42.")]
    await ask("six sevens", UnitChat(wolfram=lambda _: "Result: 42\n-# An engine"))
    notes = '{"Notes from Wolfram, not to be copied": "Result: 42"}'
    assert f"{notes}\n{WORKING_FIRST}\nsix sevens" in model.seen(-1)


async def test_after_a_call_that_is_no_calculation_it_is_asked_to_report(ask, model):
    model.replies = [act("a poll on lunch", agent="Host"), finish("The poll is open.")]
    await ask("poll: lunch?", UnitChat(host=lambda _: "Your poll is open."))
    assert f"{REPORT}\npoll: lunch?" in model.seen(-1) and WORKING_FIRST not in model.seen(-1)


async def test_an_agents_question_is_left_for_the_person(ask, model):
    model.replies = [act("party friday", agent="Host"), finish("Where are you?")]
    await ask("party friday", UnitChat(host=lambda _: "Which time zone?", wolfram=str))
    schemas = [json.dumps(body["response_format"]) for body in model.requests[:2]]
    assert [('"Host"' in each, '"Wolfram"' in each) for each in schemas] == [
        (True, True),
        (False, True),
    ]


async def test_a_follow_up_among_the_examples_comes_after_what_it_follows(ask, model):
    model.replies = [finish("Hello.")]
    await ask(
        "hi", TeamChat([Peer("sums", "wolfram", "", examples=manifest_of("wolfram").examples)])
    )
    assert model.seen(0).index("12,400 nails") < model.seen(0).index("triple that")


async def test_the_fixed_prompts_have_neither_the_day_nor_who_is_away():
    here, away = Tool("Chef", "Cooks."), Tool("Chef", "Cooks.", absence="is offline")
    first, second = (
        AidedConversation.fixed_prompts(Brief("admin", "You help.", [tool], "my secret"))
        for tool in (here, away)
    )
    assert first == second and "Today" not in str(first) and "secret" not in str(first)
