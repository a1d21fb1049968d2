import asyncio
import json

import jsonschema
import pytest

from agents import create_agent
from parley.agent import Peer
from parley.errors import CallFailed
from parley.local import LOCAL_NAME
from parley.roster import Entry
from tests.support.asking import TeamChat
from tests.support.scripted_model import act, completion, error, finish
from tests.support.unit_chat import UnitChat, new_request


@pytest.fixture
def ask(settings, store, model):
    async def ask(tool=lambda text: "Result: 42", seconds=60, **limits):
        chosen = settings.model_copy(update={"openai_base_url": model.url, **limits})
        agent = create_agent(Entry(name="admin", kind="controller"), chosen, store)
        request = await new_request(chosen, store, "6*7", UnitChat(wolfram=tool), seconds)
        try:
            return await agent.respond(request)
        finally:
            await agent.close()

    return ask


@pytest.mark.parametrize(
    "answer", ["42.", "the final answer is 42.", "**The final answer is 42.**"]
)
async def test_an_answer_from_a_tool_has_the_standard_opening(ask, model, answer):
    model.replies = [act("6*7"), finish(answer)]
    assert (await ask()).text == "The final answer is 42."


@pytest.mark.parametrize(
    ("output", "answer", "posted", "recorded"),
    [
        ("Result: 42", "6 by 7 is 42.", "The final answer is 42.\n6 by 7 is 42.", None),
        (
            "Result: -1/3 ≈ -0.3333",
            "Son -0,33.",
            "Son -0,33.",
            "The final answer is -0,33.\nSon -0,33.",
        ),
        (
            "Result: 7.2 kg",
            "7 tins are 7.2 kg",
            "The final answer is 7.2.\n7 tins are 7.2 kg",
            None,
        ),
        ("Wheat.", "She grows wheat.", "She grows wheat.", "The final answer is: She grows wheat."),
    ],
)
async def test_only_a_computed_figure_is_announced(ask, model, output, answer, posted, recorded):
    model.replies = [act("6*7"), finish(answer)]
    reply = await ask(lambda _: output)
    assert (reply.text, reply.transcript["FinalAnswer"]) == (posted, recorded or posted)


async def test_an_answer_that_needs_no_agent_is_written_in_plain_text_with_no_examples(ask, model):
    model.replies = [{"Step": {"Kind": "writing"}}, "Line one,\nline {two}."]
    assert (await ask()).text == "Line one,\nline {two}."
    assert "response_format" not in model.requests[1]
    assert "left-handed" in model.seen(0)
    assert "left-handed" not in model.seen(1)


async def test_a_model_that_repeats_its_call_is_asked_for_the_answer(ask, model):
    model.replies = [act("6*7"), act("6*7"), "It is 42."]
    assert (await ask()).text == "The final answer is 42.\nIt is 42."
    assert "Result: 42" in model.seen()


async def test_every_model_gets_the_same_prompt_and_schema(ask, model):
    model.brain = lambda body: finish("Hello!")
    for settings in ({}, {"openai_model": LOCAL_NAME}, {"prompt_style": "small"}):
        await ask(**settings)
    hosted, local, small = ((r["messages"], r["response_format"]) for r in model.requests)
    assert hosted == local == small


async def test_a_greeting_needs_no_tool(ask, model):
    model.replies = [finish("Hello!")]
    reply = await ask()
    assert (reply.text, reply.status, reply.transcript["Actions"]) == ("Hello!", "answered", [])


async def test_not_knowing_is_giving_up(ask, model):
    model.replies = [finish("The final answer is: I do not know, since it is not maths.")]
    reply = await ask()
    assert (reply.text, reply.status) == ("I don't know, since it is not maths.", "gave_up")


async def test_an_invented_output_is_neither_kept_nor_shown_to_the_model_again(ask, model):
    invented = {"Action": "Wolfram", "ActionInput": "6*7", "ActionOutput": "4111"}
    model.replies = [
        completion(invented | {"FinalAnswer": "4111"}),
        completion({"Observation": "Good.", "FinalThought": "Done.", "FinalAnswer": "42"}),
    ]
    [action] = (await ask()).transcript["Actions"]
    assert (action["ActionOutput"], action["Observation"]) == ("Result: 42", "Good.")
    assert "4111" not in model.seen()


async def test_the_prompt_only_grows_at_its_end(ask, model):
    model.replies = [completion("nonsense"), act("6*7"), finish("42")]
    await ask()
    first, second, third = (request["messages"] for request in model.requests)
    assert second[: len(first)] == first
    assert third[: len(second)] == second


async def test_mistakes_count_as_steps(ask, model):
    model.brain = lambda body: completion("nonsense")
    reply = await ask(max_steps=3)
    assert reply.text == "I don't know: this request reached its limit of 3 steps."
    assert len(model.requests) == 3 + 1  # the last is its chance to answer


async def test_a_cut_off_answer_is_not_accepted(ask, model):
    model.replies = [completion("The final answer is 15", "length"), finish("Fifty.")]
    assert (await ask()).text == "Fifty."


async def test_a_tools_failure_goes_back_to_the_model(ask):
    def broken(text):
        raise CallFailed("Wolfram did not reply.")

    reply = await ask(broken)
    assert reply.text == "I don't know: Wolfram did not reply."
    assert reply.transcript["Actions"][0]["ActionOutput"] == ""


async def test_the_token_limit_stops_a_call_before_it_is_made(ask, model):
    assert "limit of 50 tokens" in (await ask(max_tokens=50)).text
    assert not model.requests


async def test_the_time_limit_interrupts_a_wait(ask):
    assert "limit of 0.3 seconds" in (await ask(lambda _: asyncio.Event().wait(), 0.3)).text


async def test_an_outage_is_a_failure_with_a_plain_message(ask, model):
    model.replies = [error(429, "insufficient_quota")]
    reply = await ask()
    assert reply.text == "I don't know: the model's account has spent its quota."
    assert reply.status == "failed"


@pytest.mark.parametrize("kinds", ["", "wolfram", "librarian scout", "wolfram librarian planner"])
async def test_the_prompts_examples_show_only_steps_that_the_schema_allows(desk, model, kinds):
    desk.configure(embedding_model="missing/model")
    model.replies = [finish("Hello.")]
    await desk.hire("controller")("hi", TeamChat([Peer(k, k, "Helps.") for k in kinds.split()]))
    sent = model.requests[0]
    lines = sent["messages"][0]["content"].splitlines()
    examples = [json.loads(line) for line in lines if line.startswith('{"Step"')]
    assert examples
    for example in examples:
        jsonschema.validate(example, sent["response_format"]["json_schema"]["schema"])


@pytest.mark.parametrize(
    ("example", "is_sent"),
    [("solve 2x + y = 7, x - y = 2", False), ("5 miles to km", False), ("6 * 7", True)],
)
async def test_a_refusals_example_is_not_sent_in_place_of_the_question(
    ask, model, example, is_sent
):
    sent = []
    model.replies = [act("SELECT six"), act(example), finish("I don't know.")]
    await ask(lambda text: sent.append(text) or f"I cannot read that. Try: {example}\n-# Engine")
    assert sent == ["SELECT six", *[example] * is_sent]
