import asyncio

import pytest

from agents.society import instructor
from agents.society.tables import sessions
from parley.store.schema.core import journal
from tests.support.command import parley
from tests.support.players import CONFLICT, STEPS, Pause, instruction_message
from tests.support.scripted_model import act, error, finish
from tests.support.waiting import until

TASK = "@Instructor Plan a trip to the past."


async def start_society(stage, **options):
    await stage.start("instructor", kind="society", **options)
    await stage.start("solver", kind="society", model="solving-model")


async def document(stage, answer):
    return (await stage.file(answer, "session.md")).decode()


def thread_of(stage, question):
    return stage.guild.channels[question.id]


async def test_the_command_runs_a_session_in_which_the_solver_asks_wolfram(stage, players):
    await start_society(stage)
    await stage.start("wolfram", lambda request: "Result: 121")
    players.lines["assistant"] = [act("2026 - 1905")]
    await stage.ada.command(stage.channel, "society", task="Visit the past.", user_role="Traveller")
    question, *_ = await until(lambda: stage.posted("instructor"))
    answer = await stage.answer(question, "instructor")

    assert "after 3 rounds: the task is done (`task_done`)" in answer.content
    calls = [m for m in stage.posted("instructor") if m.content.startswith("<@")]
    address = f"<@{stage.id('solver')}> {'solver: ' * stage.one_bot}"
    assert [m.content.partition("\n-#")[0] for m in calls] == [
        address + instruction_message(s) for s in STEPS
    ]
    assert [m.reply_to for m in stage.posted("solver") if m.reply_to] == [m.id for m in calls]
    assert "Result: 121" in players.seen("assistant", 1)
    assert all(text in players.seen("assistant") for text in ("Traveller", "Einstein", "1905."))
    assert {body["model"] for body in players.asked["assistant"]} == {"solving-model"}
    result, transcript = (await document(stage, answer)).split("## Transcript")
    assert all(solution in result and solution in transcript for solution in STEPS.values())
    assert f"{120 * len(stage.model.requests):,} tokens" in result
    assert not await stage.store.database.rows(sessions.select())


async def test_bad_settings_are_refused_before_any_model_call(stage, players):
    await start_society(stage)
    [refusal] = await stage.ada.command(stage.channel, "society", task="Go.", rounds=31)
    await until(lambda: "up to 30 rounds" in refusal.content)
    assert "from 1 to 100" in (await stage.ask(f"{TASK}\nRounds: 0", "instructor")).content
    assert not stage.model.requests


async def test_its_person_steers_it_through_either_bot_and_nobody_else_can(stage, players):
    await start_society(stage)
    players.lines["assistant"] = [(pause := Pause()).line]
    question = stage.ada.say(stage.channel, TASK)
    await pause.reached.wait()
    thread = thread_of(stage, question)
    assert "Noted" in (await stage.ask("@Instructor no lasers", "instructor", thread)).content
    assert "Noted" in (await stage.ask("@Solver be brief", "solver", thread)).content
    refusal = await stage.ask("@Instructor go to Mars", "instructor", thread, stage.bob)
    assert "Only the person" in refusal.content
    pause.over.set()
    assert "no lasers" in await document(stage, await stage.answer(question, "instructor"))
    for side in ("user", "assistant"):
        assert "Note: no lasers\nNote: be brief" in players.seen(side, 1)
        assert "Mars" not in players.seen(side)


@pytest.mark.parametrize("rounds", [2, 3])
async def test_what_a_note_overrules_is_not_in_the_answer_even_after_the_last_round(
    stage, players, rounds
):
    await start_society(stage, rounds=rounds)
    players.lines["assistant"] = [None, (pause := Pause()).line]
    players.lines["review"] = [None, CONFLICT]
    players.lines["user"] = [None, None, {"instruction": "Pack a bag."}]
    question = stage.ada.say(stage.channel, TASK)
    await pause.reached.wait()
    await stage.ask("@Instructor no lasers", "instructor", thread_of(stage, question))
    pause.over.set()
    answer = (await stage.answer(question, "instructor")).content
    assert "Go to 1905." in answer and "lasers" not in answer
    assert ("too late to be followed" in answer) == (rounds == 2)


async def test_a_note_sent_while_the_task_is_declared_done_is_still_followed(stage, players):
    await start_society(stage)
    players.lines["user"] = [None] * 3 + [
        (pause := Pause()).line,
        instruction_message("Plan the return."),
    ]
    players.lines["assistant"] = [None] * 3 + ["Reverse the ring."]
    question = stage.ada.say(stage.channel, TASK)
    await pause.reached.wait()
    await stage.ask("@Instructor get me home", "instructor", thread_of(stage, question))
    pause.over.set()
    assert "4. Plan the return." in (await stage.answer(question, "instructor")).content


async def test_a_person_picks_the_step_by_buttons(stage, players):
    await start_society(stage)
    players.lines["user"] = [None, instruction_message("Pack a bag."), "CAMEL_TASK_DONE"]
    question = stage.ada.say(stage.channel, f"{TASK}\nCritic: me\nRounds: 1")
    [choice] = await until(lambda: [m for m in stage.posted() if "3. Finish here." in m.content])
    await stage.ada.click(choice, "2. Pack a bag.")
    assert "wool coat" in (await stage.answer(question, "instructor")).content


async def test_a_stop_closes_it_with_the_work_so_far(stage, players):
    await start_society(stage)
    players.lines["assistant"] = [None, (pause := Pause()).line]
    question = stage.ada.say(stage.channel, TASK)
    await pause.reached.wait()
    stage.ada.say(thread_of(stage, question), "@Instructor stop")
    answer = await stage.answer(question, "instructor")
    assert "`stopped`" in answer.content
    assert "Go to 1905." in await document(stage, answer)


@pytest.mark.parametrize(
    ("limits", "second_reply", "ending"),
    [
        ({"max_tokens": 3700}, lambda: [], "token_limit"),
        ({}, lambda: [error(401)], "failed"),
        ({}, lambda: ["Solution:"] * 2, "empty_promise"),
    ],
)
async def test_a_failure_of_the_solver_ends_the_session_with_its_reason(
    stage, players, limits, second_reply, ending
):
    stage.configure(**limits)
    await start_society(stage)
    players.lines["assistant"] = [None, *second_reply()]
    answer = await stage.ask(TASK, "instructor")
    assert f"`{ending}`" in answer.content
    assert "Go to 1905." in await document(stage, answer)


async def test_the_controller_hands_over_two_tasks_that_stay_apart(stage, players):
    await start_society(stage, specify=False, rounds=1)
    await stage.start("admin")
    players.lines["other"] = [act("Visit Rome.", "Visit Troy.", agent="Instructor"), finish("Go.")]
    answer = await stage.ask("@Admin plan two trips")
    assert players.seen("other").count("Go to 1905.") == 2
    assert {"Rome" in players.seen("assistant", index) for index in (0, 1)} == {True, False}
    assert sum(file.filename.startswith("session") for file in answer.attachments) == 2


async def test_the_document_is_posted_even_if_the_controller_is_stopped(stage, players):
    await start_society(stage)
    await stage.start("admin")
    players.lines["other"] = [act("Visit Rome.", agent="Instructor")]
    players.lines["user"] = [None, (pause := Pause()).line]
    question = stage.ada.say(stage.channel, "@Admin plan a trip")
    await pause.reached.wait()
    stage.ada.say(thread_of(stage, question), "@Admin stop")
    [closing] = await until(lambda: [m for m in stage.posted("instructor") if m.attachments])
    assert "Go to 1905." in await document(stage, closing)


async def test_the_solver_alone_does_one_step(stage, players):
    await stage.start("solver", kind="society")
    assert (await stage.ask("@Solver Choose a year.", "solver")).content == "Go to 1905."


async def test_the_instructor_waits_for_a_solver_that_is_restarting(stage, players, monkeypatch):
    monkeypatch.setattr(instructor, "WAITS_UNDER_WAY", [0.1] * 600)
    await start_society(stage)
    players.lines["user"] = [None, (pause := Pause()).line]
    question = stage.ada.say(stage.channel, TASK)
    await pause.reached.wait()
    await stage.stop("solver")
    pause.over.set()
    await until(lambda: stage.store.database.rows(journal.select().filter_by(key="wait 1")))
    await stage.start("solver", kind="society")
    assert "`task_done`" in (await stage.answer(question, "instructor")).content


async def test_without_a_solver_it_says_so_and_spends_nothing(stage, players, monkeypatch):
    monkeypatch.setattr(instructor, "WAITS_AT_START", ())
    await stage.start("instructor", kind="society")
    assert "needs Solver, who is offline" in (await stage.ask(TASK, "instructor")).content
    assert not stage.model.requests


@pytest.mark.parametrize("victim", ["instructor", "solver"])
async def test_a_session_survives_kill_9_of_either_bot(stage, players, tmp_path, victim):
    (tmp_path / "agents.yaml").write_text(f"agents: [{{name: {victim}, kind: society}}]")
    await stage.start(({"instructor", "solver"} - {victim}).pop(), kind="society")
    account = stage.accounts[victim] = stage.playground.add_bot(victim.capitalize())
    keys = {"DISCORD_API_BASE": stage.playground.api_base, "OPENAI_BASE_URL": stage.model.url}
    keys[f"DISCORD_{victim.upper()}_TOKEN"] = account.token
    players.lines["assistant"] = [None, (pause := Pause()).line]

    async def both_are_listed():
        return len(await stage.store.directory.listings()) == 2

    async with parley("run", victim, **keys) as bot:
        await until(both_are_listed)
        question = stage.ada.say(stage.channel, TASK)
        await asyncio.wait_for(pause.reached.wait(), 60)
        bot.kill()
        await bot.wait()
    pause.over.set()
    async with parley("run", victim, **keys):
        answer = await stage.answer(question, "instructor")

    assert "after 3 rounds: the task is done" in answer.content
    assert len(stage.posted("solver")) == 3
    assert len(stage.posted("instructor")) == 6  # the opening, three calls, the verdict, the close
    assert len(stage.model.requests) == 12 + (
        victim == "solver"
    )  # only what was cut short is redone
