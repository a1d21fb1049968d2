import json
from itertools import pairwise

import pytest

from agents.society.config import SessionConfig
from agents.society.model_pool import ModelPool
from agents.society.record import Round
from agents.society.role_playing import _InProcessHost
from agents.society.session import Session, new_record
from parley.store.journal import Journal
from tests.support.players import fields_of, instruction_message
from tests.support.scripted_model import act, completion
from tests.support.unit_chat import UnitChat, new_budget

ASKED = instruction_message("Work out the cost.")


@pytest.fixture
def record():
    return new_record(SessionConfig("Plan 3 trips.", "Tourist", "Physicist"))


@pytest.fixture
async def player(settings, store, model):
    pool = ModelPool(settings.model_copy(update={"openai_base_url": model.url}))
    yield pool.players({"user": None}, await new_budget(settings, store))["user"]
    await pool.close()


@pytest.fixture
def chat():
    return UnitChat(wolfram=lambda query: "Result: 1296", controller=str)


async def test_the_solver_reads_the_agents_reply_and_not_one_it_made_up(
    player, record, model, chat
):
    call = {"Action": "Wolfram", "ActionInput": "48*27", "ActionOutput": "999"}
    model.replies = [f"```json\n{json.dumps(call)}\n```", "Solution: 1296"]
    assert await player.solve(record, ASKED, chat) == "Solution: 1296"
    assert chat.calls == [("wolfram", "48*27")]
    assert "1296" in model.seen() and "999" not in model.seen()


async def test_the_solver_cannot_hand_the_work_back_to_the_controller(player, record, model, chat):
    model.replies = [act("do it", agent="Controller"), "Solution: Ten coins."]
    await player.solve(record, ASKED, chat)
    assert not chat.calls
    assert "There is no tool" in model.seen()


async def test_a_solver_that_only_asks_gives_no_solution(player, record, model, chat):
    model.brain = lambda body: act(f"1+{len(model.requests)}")
    assert await player.solve(record, ASKED, chat) == ""
    assert len(chat.calls) == 3


async def test_a_call_quoted_in_a_solution_is_not_made(player, record, model, chat):
    model.replies = [said := f"Solution: Send this: {json.dumps(act('1+1'))}"]
    assert await player.solve(record, ASKED, chat) == said


async def test_a_solution_that_was_cut_off_says_so(player, record, model):
    model.replies = [completion("Solution: It costs 15", "length")]
    assert "Cut off" in await player.solve(record, ASKED, None)


def solved(record, *solutions):
    record.rounds += [Round(user=ASKED, assistant=solution) for solution in solutions]


async def test_the_user_cannot_finish_before_it_begins_or_with_work_to_redo(player, record, model):
    done = {"task_is_done": True, "instruction": "Walk."}
    model.brain = lambda body: completion(done)
    turns = [await player.instruct(record)]
    solved(record, "Ten coins.", "Two weeks.")
    turns.append(await player.instruct(record))
    record.overrule(1)
    turns.append(await player.instruct(record))
    assert [turn == "CAMEL_TASK_DONE" for turn in turns] == [False, True, False]
    assert ["task_is_done" in fields_of(body) for body in model.requests] == [False, True, False]
    assert "Ten coins." not in model.seen()


async def test_a_turn_that_was_cut_off_is_no_instruction(player, record, model):
    model.replies = [completion('{"instruction": "Walk to', "length")]
    assert await player.instruct(record) == ""


async def test_json_in_a_plain_instructions_input_is_not_taken_for_the_turn(player, record, model):
    model.replies = [completion(said := 'Instruction: Check this.\nInput: {"instruction": "Go"}')]
    assert await player.instruct(record) == said


async def test_most_rounds_only_add_to_the_end_of_the_users_prompt(player, record, players):
    for number in range(12):
        solved(record, f"Part {number}: " + "words " * 80)
        await player.instruct(record)
    prompts = [players.seen("user", n).rpartition("The task was")[0] for n in range(12)]
    assert sum(not later.startswith(earlier) for earlier, later in pairwise(prompts)) == 1
    assert "[abridged]" in prompts[-1]


async def test_a_session_that_a_version_without_reviews_left_under_way_is_resumed(
    settings, store, model
):
    """Its journal has the model's answers as plain text, and no reviews among them."""
    said = [
        "User: Tourist\nAssistant: Physicist",
        "Visit Bern.",
        instruction_message("Choose a year."),
    ]
    said += [
        "Solution: 1905.\nNext request.",
        instruction_message("Pack a bag."),
        "Solution: A coat.",
    ]
    entries = {
        f"model {number}": {"text": text, "prompt_tokens": 1, "output_tokens": 1}
        for number, text in enumerate(said, 1)
    }
    budget = await new_budget(settings, store)
    budget.journal = Journal(store.database, entries=entries)
    pool = ModelPool(settings.model_copy(update={"openai_base_url": model.url}))
    by_part = pool.players(dict.fromkeys(["specifier", "user", "assistant"]), budget)
    host = _InProcessHost(by_part["assistant"], [], lambda options: None)
    await (session := Session(SessionConfig("Plan a trip."), by_part, host, budget)).open()
    model.replies = [{"kind": "answer"}, {"task_is_done": True, "instruction": "", "input": ""}]
    while not session.record.ending:
        await session.step()
    await pool.close()
    record = session.record
    assert (record.user_role, record.task, record.ending) == ("Tourist", "Visit Bern.", "task_done")
    assert [round.solution for round in record.rounds] == ["1905.", "A coat."]
