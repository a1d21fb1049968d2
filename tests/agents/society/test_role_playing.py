import asyncio
import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pytest
from aiohttp import web

from agents.society import RolePlaying, RoleType, runtime
from parley.local import login_to
from parley.local.service import LocalModel
from tests.support.players import CONFLICT, STEPS, Pause, instruction_message
from tests.support.scripted_model import ScriptedModel, completion, error

TASK = "Plan a trip to the past."
FIRST_TURN = {"instruction": "Choose a year.", "input": ""}


@pytest.fixture
def society(players, model, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", model.url)
    return lambda **options: RolePlaying(TASK, **options)


async def played(session):
    message = await session.ainit_chat()
    while not session.record.ending:
        assistant, _ = await session.astep(message)
        message = assistant.msg
    return session.record


async def test_the_example_in_the_docs_runs(society, request, capsys):
    page = (request.config.rootpath / "docs/society.md").read_text("utf-8")
    [example] = re.findall(r"```python\n(.*?)```", page, re.S)
    await asyncio.to_thread(exec, example, {})
    printed = capsys.readouterr().out
    assert all(step in printed and solution in printed for step, solution in STEPS.items())
    assert "['task_done']" in printed


def test_threads_that_begin_at_once_share_one_runtime(monkeypatch):
    def slow_to_start():
        threading.Event().wait(0.05)
        return object()

    monkeypatch.setattr(runtime, "_runtime", cache(slow_to_start))
    with ThreadPoolExecutor(4) as threads:
        assert len(set(threads.map(lambda _: runtime.shared_runtime(), range(4)))) == 1


async def test_a_step_gives_the_assistants_response_and_then_the_users(society):
    session = society()
    assistant, user = await session.astep(await session.ainit_chat())
    assert (assistant.msg.role_type, user.msg.role_type) == (RoleType.ASSISTANT, RoleType.USER)
    assert (assistant.msg.role_name, user.msg.role_name) == ("Physicist", "Tourist")
    assert assistant.msg.content == "Solution: Go to 1905.\nNext request."
    assert user.msg.content == instruction_message("Choose a year.")
    assert (user.terminated, user.info["termination_reasons"]) == (False, [])
    assert not session.record.notes


async def test_task_done_ends_the_session_and_a_further_step_calls_no_model(society, model):
    session = society()
    for _ in range(4):
        assistant, user = await session.astep()
    assert (assistant.msg.content, user.msg.content) == ("", "CAMEL_TASK_DONE")
    assert assistant.terminated and user.terminated
    assert user.info["tokens"] == 120 * (asked := len(model.requests))
    assert (await session.astep())[0].info["termination_reasons"] == ["task_done"]
    assert len(model.requests) == asked


@pytest.fixture
def threaded_model():
    """On a thread of its own, so that it answers while the test's loop is blocked."""
    loop, model = asyncio.new_event_loop(), ScriptedModel()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    yield asyncio.run_coroutine_threadsafe(model.__aenter__(), loop).result()
    asyncio.run_coroutine_threadsafe(model.__aexit__(), loop).result()
    loop.call_soon_threadsafe(loop.stop)


async def test_the_blocking_calls_work_inside_a_running_loop(threaded_model, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", threaded_model.url)
    threaded_model.replies = [FIRST_TURN, "1905", {"kind": "answer"}]
    session = RolePlaying(TASK, False, "Tourist", "Physicist")
    assert "1905" in session.step(session.init_chat())[0].msg.content


async def test_with_no_keys_it_uses_the_local_model(model, monkeypatch):
    async def serve(self):
        self.env = login_to(model.url.removesuffix("/v1"), "none")
        return self

    monkeypatch.setattr(LocalModel, "__aenter__", serve)
    model.replies = [FIRST_TURN, "1905.", {"kind": "answer"}]
    record = await played(RolePlaying(TASK, False, "Tourist", "Physicist", round_limit=1))
    assert record.result == "**1. Choose a year.**\n1905."


async def test_each_part_has_its_own_model(society, players):
    parts = {"specifier": "task_specify_agent", "planner": "task_planner_agent", "critic": "critic"}
    parts |= {"user": "user_agent", "assistant": "assistant_agent"}
    players.lines["user"] = [None, instruction_message("Pick a friend.")]
    options = {f"{name}_kwargs": {"model_type": part} for part, name in parts.items()}
    await played(society(with_task_planner=True, with_critic_in_the_loop=True, **options))
    for part in parts:
        assert {body["model"] for body in players.asked[part]} == {part}
    assert all("1. When" in players.seen(side) for side in ("user", "assistant"))


@pytest.mark.parametrize(
    "options",
    [{"round_limit": 0}, {"token_limit": 0}, {"user_agent_kwargs": {"model": "gpt"}}],
)
def test_a_bad_argument_is_refused_at_once(options):
    with pytest.raises(ValueError, match=r"must be|takes only"):
        RolePlaying(TASK, **options)


@pytest.mark.parametrize(
    ("said", "task"),
    [
        ({"task": 'Visit "Bern".'}, 'Visit "Bern".'),
        ("Visit Bern. " + "and " * 60, "Visit Bern."),
        ("word " * 60, " ".join(["word"] * 50)),
        (" ", TASK),
    ],
)
async def test_the_specified_task_has_at_most_fifty_words(society, players, said, task):
    players.lines["specifier"] = [said, said]  # an empty reply is asked for again
    await (session := society()).astep()
    assert session.specified_task_prompt == task
    assert all(text in players.seen("assistant") for text in (task, TASK))


@pytest.mark.parametrize(
    ("said", "assistant"),
    [
        ("**AI User:** Tourist\n**AI Assistant:** Clock Maker.", "Clock Maker"),
        ({"user": "Tourist", "assistant": "Clock Maker"}, "Clock Maker"),
        ("I have no idea", "Expert"),
    ],
)
async def test_only_a_role_that_was_not_named_is_chosen(society, players, said, assistant):
    players.lines["roles"] = [said]
    await (session := society(user_role_name="Ada", with_task_specify=False)).ainit_chat()
    assert (session.record.user_role, session.record.assistant_role) == ("Ada", assistant)
    assert not players.asked["specifier"]


@pytest.mark.parametrize(
    ("critic", "picked"),
    [
        ({"best": 2}, "Pick a friend."),
        ("Option 2 is best.", "Pick a friend."),
        ("7, or none", "Choose a year."),
        (1, "Pick a friend."),
    ],
)
async def test_a_critic_picks_among_the_valid_and_distinct_options(
    society, players, critic, picked
):
    players.lines["user"] = [None, "Thank you!", instruction_message("Pick a friend.")]
    players.lines["critic"] = [critic]
    person = {"critic_role_name": "human", "choose": lambda options: len(options) - 1}
    session = society(with_critic_in_the_loop=True, **(person if critic == 1 else {}))
    assert (await session.astep())[1].msg.content == instruction_message(picked)
    assert len(players.asked["critic"]) == (critic != 1)


async def test_any_other_message_steers_both_sides(society, players):
    await society().astep("Stay in Europe.")
    assert all("Note: Stay in Europe." in players.seen(side) for side in ("user", "assistant"))


@pytest.mark.parametrize(("options", "rounds"), [({}, 10), ({"round_limit": 1}, 1)])
async def test_a_session_without_failures_runs_to_the_round_limit(
    society, players, options, rounds
):
    players.steps = {f"Write chapter {n}.": f"On day {n} it rains." for n in range(20)}
    record = await played(society(**options))
    assert (record.ending, len(record.rounds), record.faults) == ("round_limit", rounds, [])


async def test_ten_rounds_of_full_length_fit_in_the_default_tokens(society, players, model):
    players.steps = {f"Write part {n}.": f"Part {n}: " + "words " * 250 for n in range(10)}
    play = model.brain

    async def metered(body):
        said = await play(body)
        said = said if isinstance(said, str) else json.dumps(said)
        usage = {
            "prompt_tokens": len(str(body["messages"])) // 4,
            "completion_tokens": len(said) // 4,
        }
        return web.json_response({"choices": [{"message": {"content": said}}], "usage": usage})

    model.brain = metered
    assert (await played(society())).ending == "round_limit"


@pytest.mark.parametrize("limit", [1, 1500, 3600])
async def test_the_token_limit_is_never_passed(society, limit):
    record = await played(society(token_limit=limit))
    assert record.ending == "token_limit"
    assert record.tokens <= limit


@pytest.mark.parametrize("side", ["user", "assistant"])
async def test_a_stop_interrupts_either_side_and_keeps_the_work(society, players, side):
    players.lines[side] = [None, (pause := Pause()).line]
    playing = asyncio.create_task(played(session := society()))
    await pause.reached.wait()
    session.stop()
    assert (await playing).ending == "stopped"
    assert "Go to 1905." in session.document()


@pytest.mark.parametrize(
    ("reply", "why"),
    [
        (lambda: error(401), "rejected the key"),
        (lambda: completion(None, refusal="No"), "declined"),
    ],
)
async def test_a_model_that_fails_ends_it_and_keeps_the_work(society, players, reply, why):
    players.lines["assistant"] = [None, reply()]
    record = await played(society())
    assert (record.ending, len(record.rounds)) == ("failed", 1)
    assert why in record.detail


FAILURES = [
    ("user", "role_flip", "Solution: Use a wormhole.", "A wormhole.\nNext request."),
    ("user", "no_instruction", {"instruction": "", "task_is_done": False}, "Thank you!"),
    ("user", "repetition", {"instruction": "Choose a year."}, instruction_message("choose a YEAR")),
    ("assistant", "role_flip", instruction_message("You design it."), "CAMEL_TASK_DONE"),
    (
        "assistant",
        "instruction_echoed",
        "Design the machine.",
        instruction_message("Design the machine."),
    ),
    ("assistant", "empty_promise", "Solution:", "..."),
    ("assistant", "repetition", "It is a big ring. " * 3, "A ring it has to be. " * 3),
]


@pytest.mark.parametrize(("side", "kind", "first", "second"), FAILURES)
async def test_a_failure_is_corrected_once_and_then_ends_it(
    society, players, side, kind, first, second
):
    players.lines[side] = [None, first]
    record = await played(society())
    assert (record.ending, [r.solution for r in record.rounds]) == ("task_done", [*STEPS.values()])
    assert "Note: " in players.asked[side][2]["messages"][-1]["content"]

    players.lines[side] = [None, first, second]
    record = await played(session := society())
    assert (record.ending, record.result) == (kind, "**1. Choose a year.**\nGo to 1905.")
    assert session.document().count(f"turned down (`{kind}`)") == 2


@pytest.mark.parametrize(
    ("found", "kind"), [("promise", "empty_promise"), ("thanks", "thanks_loop")]
)
async def test_a_solution_that_only_promises_or_thanks_is_corrected_once(
    society, players, found, kind
):
    players.lines["check"], players.lines["assistant"] = [{"kind": found}], ["Gladly. Soon."]
    record = await played(society())
    assert (record.ending, [r.solution for r in record.rounds]) == ("task_done", [*STEPS.values()])
    assert "Reply: Gladly. Soon." in players.seen("check", 0)

    players.lines["check"] = [{"kind": found}] * 2
    assert (await played(society())).ending == kind


async def test_a_long_solution_is_not_checked(society, players):
    players.lines["assistant"] = ["word " * 50]
    await society().astep()
    assert not players.asked["check"]


async def test_the_result_drops_what_a_note_overruled(society, players):
    session = society()
    await session.astep()
    await session.astep()
    players.lines["user"] = [{"instruction": "Use clocks."}, {"instruction": ""}]
    players.lines["review"] = [None, CONFLICT]
    players.lines["assistant"] = ["Wind a great clock."]
    await session.astep("No lasers.")
    record = await played(session)
    assert record.result == (
        "**1. Choose a year.**\nGo to 1905.\n\n**2. Use clocks.**\nWind a great clock."
    )
    assert "No lasers.\nPiece: Spin a ring of lasers." in players.seen("review")
    result, transcript = session.document().split("## Transcript")
    assert "lasers" not in result and "a note overruled: round 2" in result
    assert "Spin a ring of lasers." in transcript
    assert record.to_json()["overruled"] == [2]


async def test_with_the_guards_off_the_thanks_go_on(society, players):
    players.lines["user"], players.lines["assistant"] = ["Thank you!"] * 20, ["Thank you!"] * 20
    record = await played(society(guards=False))
    assert (record.ending, len(record.rounds)) == ("round_limit", 10)
