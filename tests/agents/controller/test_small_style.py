"""The small model's prompt, with a script for the model and the real engine for the maths."""

from datetime import date

import pytest

from agents import create_agent
from agents.controller.working import Working
from agents.wolfram.engine.queries import answer
from parley.agent import Exchange
from parley.roster import Entry
from tests.support.unit_chat import UnitChat, new_request

STORY = "A shop has 1,200 boxes of 48 pens. It sells 7,000 pens. How many are left?"
FIRST, SECOND = "It has 1200 boxes * 48 pens ", "\nThat leaves 57600 - 7000 "
CHOICE = "Thought: This is maths.\nAsk: Wolfram"


@pytest.fixture
def ask(settings, store, model):
    async def ask(text, *said, tools=None, **fields):
        model.replies = list(said)
        chosen = settings.model_copy(update={"openai_base_url": model.url, "prompt_style": "small"})
        agent = create_agent(Entry(name="admin", kind="controller"), chosen, store)
        chat = UnitChat(wolfram=lambda query: answer(query, date.today()).text(), **tools or {})
        reply = await agent.respond(await new_request(chosen, store, text, chat, **fields))
        await agent.close()
        return reply.text, [text for _, text in chat.calls]

    return ask


async def test_a_plain_sum_is_passed_on_in_the_askers_words(ask, model):
    text, calls = await ask("what is 48,213 times 977?", CHOICE)
    assert text.splitlines()[0] == "The final answer is 47104101."
    assert calls == ["what is 48,213 times 977?"]
    assert "Reply" not in model.requests[0]["grammar"]


async def test_a_word_problem_is_worked_with_real_results(ask, model):
    text, _ = await ask(STORY, FIRST, SECOND, "\nThe answer is: 50600 pens")
    assert text.splitlines() == [
        "The final answer is 50600 pens.",
        "1. It has `1200 * 48` = 57600",
        "2. That leaves `57600 - 7000` = 50600",
    ]
    assert model.requests[1]["messages"][-1]["content"] == "It has 1200 boxes * 48 pens = 57600"


async def test_a_large_figure_that_no_tool_returned_is_never_the_answer(ask):
    text, _ = await ask(STORY, FIRST, *["\nThe answer is: 50600"] * 4)
    assert text.startswith("I don't know")


async def test_a_miscopied_figure_is_not_sent(ask):
    _, calls = await ask(STORY, "It has 12000 * 48 ", FIRST, SECOND, "The answer is 50600")
    assert calls == ["1200 * 48", "57600 - 7000"]


async def test_an_unused_figure_brings_a_reminder_and_then_a_warning(ask, model):
    text, _ = await ask(STORY, FIRST, *["\nThe answer is: 57600"] * 2)
    assert "not used the 7000" in model.seen()
    assert text.endswith("does not use 7000, so check it.")


async def test_a_percentage_written_as_a_decimal_is_used(ask):
    text, _ = await ask(
        "A coat is $840. It is 15% off. Price?", "It is 840 * 0.85 ", "The answer is 714"
    )
    assert text == "The final answer is 714.\n1. It is `840 * 0.85` = 714"


async def test_words_that_the_engine_cannot_read_are_worked_out_but_a_refusal_stands(ask):
    said = ("They have 12 * 40 ", "\nThe answer is: 480 legs")
    assert "is 480 legs" in (await ask("legs on 12 bugs with 40 each?", CHOICE, *said))[0]
    assert (await ask("5 kg + 3 m", CHOICE))[0].startswith("I don't know: Wolfram replied: The")


async def test_a_follow_up_may_use_the_last_answer(ask):
    history = [Exchange("6 * 7000", "The final answer is 42000.\n1. ...")]
    said = ("It is 42000 / 8 ", "The answer is: 5250")
    assert "is 5250" in (await ask("divide that by 8", *said, history=history))[0]


async def test_a_greeting_and_a_question_for_another_agent(ask):
    assert await ask("hello", "Reply: Hi!") == ("Hi!", [])
    trader = {"trader": lambda text: "Two euros."}
    text, _ = await ask("price of apples?", "Thought: Trade.\nAsk: Trader", tools=trader)
    assert text == "The final answer is from Trader:\nTwo euros."


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("He buys 38 bikes, so he pays 38 x $6,150 ", "38 x 6150"),
        ("So (6150 pens - 38) / 2 pens per box", "(6150 - 38) / 2"),
        ("In 38 days that is 15% * 6150", "15% * 6150"),
        ("Twice that is 0.3333 * 2", "(1/3) * 2"),
        ("He has 6150 pens", None),
        ("He starts at 5:00 - 38", None),
    ],
)
def test_the_sum_at_the_end_of_a_sentence(sentence, expected):
    working = Working({"38", "6150"})
    working.add("1 / 3", "1/3 ≈ 0.333333333333")
    assert (working.sum_ending(sentence) or [None, None])[1] == expected


async def test_a_sum_may_follow_a_name_and_an_equals_sign(ask, model):
    said = ("Pens in all ", " 1200 * 48 ", SECOND, "\nThat leaves 50600 pens.")
    text, _ = await ask(STORY, *said)
    assert text.splitlines()[:2] == [
        "The final answer is 50600 pens.",
        "1. Pens in all = `1200 * 48` = 57600",
    ]
    assert model.requests[2]["messages"][-1]["content"] == "Pens in all = 1200 * 48 = 57600"


async def test_the_end_of_an_equation_is_no_sum_and_a_small_guess_is_flagged(ask):
    story = "Ann has some pens. She gets 5 and then 3, and has 20. How many had she?"
    text, calls = await ask(story, "So x + 5 + 3 ", " 20.\nThe answer is: 12 pens")
    assert calls == []
    assert text.startswith("The final answer is 12 pens.")
    assert text.endswith("No tool returned 12, so check it.")


async def test_a_model_that_never_comes_to_a_sum_is_given_up_on(ask, model):
    model.brain = lambda body: " y "
    assert (await ask(STORY))[0].startswith("I don't know")
    assert len(model.requests) == 11


@pytest.mark.parametrize("joint", [". That", " pens.\nThat", "\n\nThat", " pens. That", ", that"])
async def test_the_model_ends_a_results_sentence_and_the_next_step_leaves_that_out(
    ask, model, joint
):
    text, _ = await ask(STORY, FIRST, f"{joint} leaves 57600 - 7000 ", " pens in the shop.")
    assert text.splitlines() == [
        "The final answer is 50600 pens.",
        "1. It has `1200 * 48` = 57600",
        "2. That leaves `57600 - 7000` = 50600",
    ]
    assert ["grammar" in request for request in model.requests] == [False, True, True]


@pytest.mark.parametrize(
    ("sum", "written"), [("$60 * 2", "$120"), ("$240 / $2", "120"), ("60 * 2", "120")]
)
def test_a_sum_of_money_keeps_its_sign_for_the_model(sum, written):
    working = Working(set())
    working.add(sum, "120")
    assert working.text == f"{sum} = {written}"


async def test_a_long_working_that_skips_a_figure_gets_the_warning_without_a_reminder(ask, model):
    said = (FIRST, ". Half is 57600 / 2 ", ". Half again is 28800 / 2 ", ". The answer is 14400")
    text, _ = await ask(STORY, *said)
    assert "not used" not in model.seen()
    assert text.endswith("does not use 7000, so check it.")
