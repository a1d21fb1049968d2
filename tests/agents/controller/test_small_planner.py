"""A small model with a whole team. Agents are ranked by words alone here."""

import json
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.controller import wording
from agents.wolfram.engine.queries import answer
from parley.agent import Peer
from tests.support.asking import TeamChat, attachment

BENCHMARK = Path(__file__).parents[3] / "benchmarks" / "new_questions.jsonl"
WOLFRAM = Peer("wolfram", "wolfram", "Exact maths.")
CLOCK = Peer("clock", "mcp", "The current time, hour and year in a city such as Tokyo.")
TEAM = [
    WOLFRAM,
    Peer("maria", "trader", "Sells bread and eggs."),
    Peer("solver", "society", "Carries out steps."),
    Peer("town", "town", "Runs a town."),
    Peer("louise", "louise", "A farmer who plants trees."),
]
MATHS = "Thought: This is maths.\nAsk: Wolfram"


@pytest.fixture
def ask(desk, model):
    desk.configure(prompt_style="small", embedding_model="missing/model")
    controller = desk.hire("controller")

    async def ask(text, *said, team=(*TEAM, CLOCK), **fields):
        model.replies = list(said)
        tools = {"wolfram": lambda q: answer(q, date.today()).text(), "clock": lambda _: "hour: 23"}
        reply = await controller(text, chat := TeamChat(team, **tools), **fields)
        return reply.text, chat.calls

    return ask


async def test_the_rest_of_the_team_changes_nothing_about_maths(ask, model):
    questions = [json.loads(line)["question"] for line in BENCHMARK.read_text().splitlines()]
    questions += ["A town has 900 homes. Maria sells bread to 41. How many get none?"]
    questions += ["Maria, a baker, has 12 trays of 40 rolls", "Maria, Tom and Al share 30 pears"]
    model.brain = lambda body: MATHS
    for question in questions:
        requests = []
        for team in ([WOLFRAM], TEAM):
            model.requests = []
            await ask(question, team=team)
            requests.append(model.requests)
        assert requests[0] == requests[1] != []


async def test_each_part_of_a_question_goes_to_its_own_agent(ask):
    text, calls = await ask("What time is it in Tokyo, and what is 48213 times 977?", MATHS)
    assert calls == [("clock", "What time is it in Tokyo"), ("wolfram", "what is 48213 times 977?")]
    assert "hour: 23" in text
    assert text.endswith("gives 47104101.")


async def test_a_sum_can_build_on_another_agents_result(ask):
    said = "It is 23 * 977 ", "The answer is: 22471"
    text, calls = await ask("What is the current hour in Tokyo times 977?", *said)
    assert [agent for agent, _ in calls] == ["clock", "wolfram"]
    assert text.startswith("The final answer is 22471.")


@pytest.mark.parametrize(
    "text", ["Ask Louise to plant 3 trees", "louise, plant 3 trees", "@Louise: plant 3 trees"]
)
async def test_an_agent_that_is_addressed_is_asked_with_no_model_call(ask, model, text):
    assert (await ask(text))[1] == [("louise", "plant 3 trees")]
    assert not model.requests


async def test_a_file_is_quoted_or_worked_on_but_never_guessed_from(ask):
    files = [attachment("bill.txt", b"Rent: 1,840. Food: 312.")]
    assert await ask("What is the rent?", "Reply: 1840.", files=files) == ("1840.", [])
    said = "Reply: 2100", "Both are 1840 + 312 ", "The answer is: 2152"
    assert "is 2152" in (await ask("What do both come to?", *said, files=files))[0]


async def test_a_fact_with_a_figure_is_remembered_and_not_sent_to_wolfram(ask):
    assert await ask("My locker is 4821") == ("I will remember that.", [])
    assert await ask("What is my locker?", "Reply: It is 4821.") == ("It is 4821.", [])


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("Hi! I live in Porto. What is the weather?", ["I live in Porto."]),
        ("please remember: bins go out on Friday", ["bins go out on Friday"]),
        ("I have 5 apples and eat 2. How many are left?", []),
        ("My rent is 840 a month, what is that in a year", []),
        ("i^2 + 1", []),
        ("I need the square root of 81", []),
        ("Do you remember my name", []),
    ],
)
def test_what_is_worth_remembering(text, facts):
    assert wording.facts_in(text) == facts


@given(st.lists(st.sampled_from(["what", "is", "7", "times", "and", "then", "add", "x?", "y,"])))
def test_taking_a_question_apart_loses_no_figure(words):
    text = " ".join(words)
    assert "".join(wording.parts_of(text)).count("7") == text.count("7")
