import asyncio

import pytest

from agents import create_agent
from parley.agent import Result
from parley.errors import CallFailed
from parley.roster import Entry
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


async def test_a_greeting_needs_no_tool(ask, model):
    model.replies = [finish("Hello!")]
    reply = await ask()
    assert (reply.text, reply.status, reply.transcript["Actions"]) == ("Hello!", "answered", [])


async def test_not_knowing_is_giving_up(ask, model):
    model.replies = [finish("I don’t know, since it is not maths.")]
    reply = await ask()
    assert (reply.text, reply.status) == ("I don’t know, since it is not maths.", "gave_up")


async def test_the_steps_are_the_same_with_native_tools_and_in_json(ask, model):
    model.replies = [act("6*7", "6+7"), finish("42 and 13.")] * 2
    native, in_json = await ask(), await ask(prompt_style="json")
    assert native.transcript == in_json.transcript
    assert [action["Thoughts"] for action in native.transcript["Actions"]] == ["Ask.", "Ask."]
    assert ["tools" in request for request in model.requests] == [True, True, False, False]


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
    model.replies = [completion(act("6*7", agent="Nobody")), act("6*7"), finish("42")]
    await ask()
    first, second, third = (request["messages"] for request in model.requests)
    assert second[: len(first)] == first
    assert third[: len(second)] == second


async def test_mistakes_count_as_steps(ask, model):
    model.brain = lambda body: completion(act("6*7", agent="Nobody"))
    reply = await ask(max_steps=3)
    assert reply.text == "I don't know: this request reached its limit of 3 steps."
    assert len(model.requests) == 3 + 1  # the last is its chance to answer


async def test_a_cut_off_call_is_not_made(ask, model):
    cut_off = completion('{"Action": "Wolfram", "ActionInput": "6*15', "length")
    model.replies = [cut_off, finish("Fifty.")]
    reply = await ask()
    assert (reply.text, reply.transcript["Actions"]) == ("Fifty.", [])


async def test_the_model_is_told_of_its_last_turn_and_its_answer_stands(ask, model):
    model.replies = [act("1"), act("2"), finish("So far, 42.")]
    reply = await ask(max_steps=2)
    assert ["no more calls" in model.seen(n) for n in range(3)] == [False, False, True]
    assert (reply.text, reply.status) == ("So far, 42.", "answered")
    assert reply.receipts[-1] == "This request is at its limit of steps, so I looked no further."


@pytest.mark.parametrize("ending", [act("more"), error(401)], ids=["a limit", "an outage"])
async def test_a_run_that_is_cut_short_gives_what_was_found(ask, model, ending):
    model.replies = [act("6*7"), ending]
    reply = await ask(lambda _: Result("Result: 42", receipts=["6 × 7 = 42"]), max_steps=1)
    assert reply.text.startswith("I don't know: ")
    assert reply.text.endswith("This is what I had found:\n**Wolfram:** Result: 42")
    assert reply.receipts[0] == "Wolfram: 6 × 7 = 42"


async def test_a_tools_failure_goes_back_to_the_model(ask):
    def broken(text):
        raise CallFailed("Wolfram did not reply.")

    reply = await ask(broken)
    assert reply.text == "I don't know: Wolfram did not reply."
    assert reply.transcript["Actions"][0]["ActionOutput"] == ""
    assert reply.receipts == ["Wolfram did not reply."]


async def test_the_token_limit_stops_a_call_before_it_is_made(ask, model):
    assert (
        "has used 0 of its limit of 50 tokens, and its next step could take"
        in (await ask(max_tokens=50)).text
    )
    assert not model.requests


async def test_the_time_limit_interrupts_a_wait(ask):
    assert "limit of 0.3 seconds" in (await ask(lambda _: asyncio.Event().wait(), 0.3)).text


async def test_an_outage_is_a_failure_with_a_plain_message(ask, model):
    model.replies = [error(429, "insufficient_quota")]
    reply = await ask()
    assert reply.text == "I don't know: the model's account has spent its quota."
    assert reply.status == "failed"
