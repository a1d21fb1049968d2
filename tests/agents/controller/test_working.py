"""Word problems: the model reasons in prose, and the maths agent does its sums."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from agents.controller.working import LONGEST_EXPRESSION, Working
from parley.agent import Peer
from tests.support.asking import TeamChat
from tests.support.scripted_model import act, completion, finish

WORD_PROBLEM = {"Step": {"Kind": "word problem"}}
CRATES = "There are 4821 crates of 376 jars, and 96 jars broke. How many are left?"
STORY = f"Our warehouse was counted this morning. {CRATES}"
TYPED_AS_A_STORY = {"Step": {"Kind": "calculation", "Type": "word problem"}}


@pytest.mark.parametrize(
    ("text", "expression"),
    [
        ("Half is <<640/2=320>>320.\nThen <<320+7=327>>327 are left.", "(640/2)+7"),
        ("It is <<640*2=1,280.0>>$1,280.\nSo <<1280 - 1 = 1279>> euros.", "(640*2) - 1"),
        ("Es sind <<640/256=2,5>>2,5.\nAlso <<2,5*4=10>>10 Liter.", "(640/256)*4"),
        ("A slip: <<80*9=640>>640.\nThe person's own: <<640+1=641>>641.", "640+1"),
        ("They fill <<640/300=2.13>>2.13 buses.\nSo they need 3.", None),
        ("It is <<640 feet / 10 = 64>>64.", None),
        ("2x = 640, so x = 320.", None),
        ("", None),
    ],
)
def test_the_sums_become_one_expression_if_they_give_the_conclusion(text, expression):
    assert Working(text).expression("I had 640.") == expression


@given(st.lists(st.tuples(st.sampled_from("+*"), st.integers(2, 99)), min_size=1, max_size=8))
def test_no_slip_of_the_model_reaches_the_expression(steps):
    lines, believed, expected = [], 1000, "1000"
    for sign, number in steps:
        lines.append(f"Now <<{believed}{sign}{number}={believed + 101}>>")
        believed += 101
        expected = f"({expected}{sign}{number})"
    assert f"({Working(chr(10).join(lines)).expression('From 1000')})" == expected


@pytest.mark.parametrize("gap", ["", " "])
@pytest.mark.parametrize("result", ["720,833.33", "$720,833.33"])
def test_a_result_after_its_mark_is_stated_once_and_kept_out_of_the_reasoning(gap, result):
    working = Working(f"Each gets <<8625000/12=720833.33>>{gap}{result} in all.")
    assert working.reasoning == "Each gets 8625000/12 in all."
    assert working.conclusion == f"Each gets {result} in all."


def test_a_working_that_doubles_at_every_step_gives_no_expression():
    text = "\n".join(f"<<{2**n}+{2**n}={2 ** (n + 1)}>>" for n in range(LONGEST_EXPRESSION))
    assert Working(text).expression("") is None


@pytest.mark.parametrize(
    ("result", "agrees"),
    [
        ("1130400", True),
        ("1,130,400.0", True),
        ("1130450", False),
        ("-1130400", False),
        ("", False),
    ],
)
def test_only_the_very_same_figure_bears_a_working_out(result, agrees):
    assert Working("It is <<23*49150=1130400>>1130400.").comes_to(result) == agrees


@pytest.fixture
def ask(desk):
    desk.configure(embedding_model="missing/model")
    ask, sent = desk.hire("controller"), []

    def wolfram(text):
        sent.append(text)
        return "Result: 1812600"

    async def with_wolfram(text):
        reply = await ask(text, TeamChat([Peer("wolfram", "wolfram", "Maths.")], wolfram=wolfram))
        return reply, sent

    return with_wolfram


def working(product):
    left = product - 96
    return completion(
        f"In all <<4821*376={product}>>{product}.\nSo <<{product}-96={left}>> remain."
    )


async def test_a_working_that_is_borne_out_is_the_answer(ask, model):
    model.replies = [WORD_PROBLEM, working(1812696)]
    reply, sent = await ask(CRATES)
    assert sent == ["(4821*376)-96"]
    assert reply.text == "The final answer is 1812600.\nSo 1812600 remain."
    assert len(model.requests) == 2


async def test_after_a_slip_the_model_answers_from_the_result_and_the_slip_is_shown_nowhere(
    ask, model
):
    model.replies = [WORD_PROBLEM, working(1812096), finish("1812600 jars.")]
    reply, sent = await ask(CRATES)
    assert sent == ["(4821*376)-96"]
    assert reply.text == "The final answer is 1812600 jars."
    assert "1812000" not in str(reply.transcript)


async def test_a_conclusion_that_comes_from_no_sum_goes_back(ask, model):
    model.replies = [
        WORD_PROBLEM,
        completion("Let x be the rest.\nx is 1812000."),
        act("4821*376-96"),
        finish("1812600 jars."),
    ]
    reply, _ = await ask(CRATES)
    assert "No agent returned 1812000" in model.requests[2]["messages"][-1]["content"]
    assert reply.text == "The final answer is 1812600 jars."


@pytest.mark.parametrize("slip", ["73418 * 4206", "739118 * 4206", "7,391.0 * 4206"])
async def test_a_miscopied_figure_goes_back_before_it_is_sent(ask, model, slip):
    model.replies = [act(slip), act("73918 * 4206"), finish("Done.")]
    _, sent = await ask("What is 73,918 times 4,206?")
    assert sent == ["73918 * 4206"]
    assert "the person wrote 73,918" in model.seen(1)


async def test_a_figure_that_the_model_stands_by_is_sent(ask, model):
    model.replies = [act("73919 * 2"), act("73919 * 2"), finish("Done.")]
    _, sent = await ask("What is twice the number after 73,918?")
    assert sent == ["73919 * 2"]


async def test_a_miscopied_result_goes_back_with_the_figure_to_copy(ask, model):
    model.replies = [act("4821*376-96"), finish("It is 1,812,060."), finish("1,812,600.")]
    reply, sent = await ask(CRATES)
    assert "If you meant the result, 1812600, copy it exactly" in model.seen(2)
    assert (reply.text, len(sent)) == ("The final answer is 1,812,600.", 1)


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        ("1,822,600", "The final answer is 1,812,600.\nIt is 1,812,600."),
        ("1812060", "The final answer is 1812600.\nIt is 1812600."),
        ("1812696", "It is 1812696.\n-# No tool returned 1812696, so check it."),
        ("18126.01", "It is 18126.01.\n-# No tool returned 18126.01, so check it."),
    ],
)
async def test_a_result_miscopied_twice_is_corrected_if_it_is_a_mere_slip(
    ask, model, written, sent
):
    model.replies = [act("4821*376"), *[finish(f"It is {written}.")] * 2]
    assert (await ask(CRATES))[0].text == sent


async def test_a_short_figure_with_its_digits_swapped_goes_back(ask, model):
    model.replies = [act("8640 * 12"), act("8460 * 12"), finish("Done.")]
    assert (await ask("What is 8,460 times 12?"))[1] == ["8460 * 12"]


@pytest.mark.parametrize(
    ("question", "call", "sent"),
    [
        (STORY, "4821 - 96", "(4821*376)-96"),
        (STORY, "plot 376x", "plot 376x"),
        ("What is 4821 less 96?", "4821 - 96", "4821 - 96"),
    ],
)
async def test_a_long_story_is_worked_out_before_its_sum_is_sent(ask, model, question, call, sent):
    calculation = {"Step": act(call)["Step"] | {"Kind": "calculation"}}
    model.replies = [calculation]
    model.brain = lambda body: finish("Done.") if "response_format" in body else working(1812696)
    assert (await ask(question))[1] == [sent]


def allows(request, step):
    return Draft202012Validator(request["response_format"]["json_schema"]["schema"]).is_valid(step)


@pytest.fixture
def local_model(desk):
    desk.configure(openai_model="parley-local")


async def test_the_local_model_need_not_write_a_call_for_a_story(local_model, ask, model):
    model.replies = [TYPED_AS_A_STORY, working(1812096), finish("1812600 jars.")]
    reply, sent = await ask(STORY)
    assert (reply.text, sent) == ("The final answer is 1812600 jars.", ["(4821*376)-96"])
    assert allows(model.requests[0], TYPED_AS_A_STORY)
    assert not allows(model.requests[2], TYPED_AS_A_STORY)


async def test_a_long_request_of_another_type_is_sent_as_it_is(local_model, ask, model):
    call = {"Step": act("plot 376x")["Step"] | {"Kind": "calculation", "Type": "plot"}}
    model.replies = [call, finish("Done.")]
    assert (await ask(STORY))[1] == ["plot 376x"]
    assert allows(model.requests[0], call)


async def test_a_short_request_has_no_type(local_model, ask, model):
    model.replies = [finish("Done.")]
    await ask(CRATES)
    assert not allows(model.requests[0], TYPED_AS_A_STORY)


async def test_a_hosted_model_keeps_one_schema(ask, model):
    model.replies = [WORD_PROBLEM, working(1812096), finish("1812600 jars.")]
    await ask(STORY)
    assert model.requests[0]["response_format"] == model.requests[2]["response_format"]
