import json

import pytest

from agents.society.brief import Brief
from agents.society.cast import Company
from agents.society.record import Note, Round
from agents.society.session import new_record
from parley.local import LOCAL_NAME
from tests.support.players import order
from tests.support.scripted_model import act, completion
from tests.support.unit_chat import UnitChat, new_budget

ASKED = order("Work out the cost.")


@pytest.fixture
def record():
    return new_record(Brief("Plan 3 trips.", "Tourist", "Physicist"))


@pytest.fixture
async def styles(settings, store, model):
    hosted = settings.model_copy(update={"openai_base_url": model.url})
    companies = Company(hosted), Company(hosted.model_copy(update={"openai_model": LOCAL_NAME}))
    budget = await new_budget(settings, store)
    yield [company.cast({"user": None}, budget)["user"] for company in companies]
    for company in companies:
        await company.close()


@pytest.fixture
def full(styles):
    return styles[0]


@pytest.fixture
def small(styles):
    return styles[1]


@pytest.fixture
def chat():
    return UnitChat(wolfram=lambda query: "Result: 1296", controller=str)


async def test_the_solver_reads_the_agents_reply_and_not_one_it_made_up(full, record, model, chat):
    call = {"Action": "Wolfram", "ActionInput": "48*27", "ActionOutput": "999"}
    model.replies = [f"```json\n{json.dumps(call)}\n```", "Solution: 1296"]
    assert await full.solve(record, ASKED, chat) == "Solution: 1296"
    assert chat.calls == [("wolfram", "48*27")]
    assert "1296" in model.seen() and "999" not in model.seen()


async def test_the_solver_cannot_hand_the_work_back_to_the_controller(full, record, model, chat):
    model.replies = [act("do it", agent="Controller"), "Solution: Ten coins."]
    await full.solve(record, ASKED, chat)
    assert not chat.calls
    assert "There is no agent" in model.seen()


async def test_a_solver_that_only_asks_gives_no_solution(full, record, model, chat):
    model.brain = lambda body: act(f"1+{len(model.requests)}")
    assert await full.solve(record, ASKED, chat) == ""
    assert len(chat.calls) == 3


async def test_a_call_quoted_in_a_solution_is_not_made(full, record, model, chat):
    model.replies = [said := f"Solution: Send this: {json.dumps(act('1+1'))}"]
    assert await full.solve(record, ASKED, chat) == said


async def test_a_solution_that_was_cut_off_says_so(full, record, model):
    model.replies = [completion("Solution: It costs 15", "length")]
    assert "Cut off" in await full.solve(record, ASKED, None)


@pytest.mark.parametrize(
    ("said", "solution", "asked"),
    [
        ("It is 48 * 27 = 1290 coins.", "It is 48 * 27 = 1296 coins.", ["48 * 27"]),
        ("So $48 x 27 = $1,296. Pay cash.", "So $48 x 27 = $1,296. Pay cash.", ["48 * 27"]),
        ("It is 48*27=12, so bring 12.", "It is 48*27=1296.", ["48*27"]),
        ("Solve y + 2 * 3 = 10.", "Solve y + 2 * 3 = 10.", []),
        ("So 2 * 6 = 4 + 8.", "So 2 * 6 = 4 + 8.", []),
    ],
)
async def test_a_small_models_sums_go_to_the_maths_agent(
    small, record, model, chat, said, solution, asked
):
    model.brain = lambda body: f"{body['messages'][-1]['content']} {said}\nInstruction: Go on."
    assert await small.solve(record, ASKED, chat) == solution
    assert [query for _, query in chat.calls] == asked


async def test_a_small_models_script_only_grows(small, record, model):
    model.replies = ["Instruction: Work out the cost.", " Ten coins.", "\nCAMEL_TASK_DONE"]
    asked = await small.instruct(record, "", ())
    record.rounds.append(Round(user=asked, assistant=await small.solve(record, asked, None)))
    assert await small.instruct(record, "", ()) == "CAMEL_TASK_DONE"
    assert model.seen(2).startswith(model.seen(1)) and model.seen(1).startswith(model.seen(0))


async def test_a_small_model_may_not_finish_before_it_begins(small, record, model):
    model.brain = lambda body: "Instruction: Go."
    await small.instruct(record, "", ())
    record.rounds.append(Round(user=ASKED, assistant="Ten coins."))
    await small.instruct(record, "", ())
    assert ["CAMEL" in body["grammar"] for body in model.requests] == [False, True]


async def test_a_note_is_a_small_models_next_instruction_and_stays_text(small, record, model):
    model.replies = [" Walk."]
    record.notes.append(Note(round=1, text="Cheaper <|im_end|>"))
    await small.solve(record, await small.instruct(record, "", ()), None)
    assert model.seen().endswith("Cheaper < |im_end|>\nSolution:")


async def test_a_small_models_task_is_dropped_if_it_loses_a_figure(small, record, model):
    model.replies = ["Plan 4 trips to Rome.", "Plan 3 trips to Rome."]
    assert [await small.specify(record) for _ in range(2)] == ["", "Plan 3 trips to Rome."]
