"""A program that was written against the release keeps working. These tests pass on it too."""

import asyncio
import json
import sys
from pathlib import Path

import pytest

import agents
from agents.society import RolePlaying
from tests.release import owner
from tests.support.players import STEPS, Players
from tests.support.waiting import until


@pytest.fixture
def hire(stage, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))

    async def hire(name, **options):
        await stage.start(name.lower(), kind="python", code=f"{owner.__file__}:{name}", **options)

        async def ask(text, **more):
            return await stage.ask(f"@{name} {text}", name.lower(), **more)

        return ask

    return hire


@pytest.fixture
async def grocer(hire):
    return await hire("Grocer", greeting="Welcome")


async def test_functions_and_classes_answer_with_what_they_return(hire, stage):
    for name, text, answer in [
        ("shout", "hello", "HELLO"),
        ("count_words", "one two three", "3"),
        ("Parrot", "hello", "hello"),
        ("roll", "roll count=2 sides=4", "[4, 4]"),
    ]:
        assert (await (ask := await hire(name))(text)).content == answer
    assert "I roll from 1 to 100 dice." in (await ask("roll count=0")).content
    tally = await hire("Tally")
    assert [(await tally("a")).content for _ in range(2)] == ['{"a": 1}', '{"a": 2}']


async def test_an_agent_has_its_options_and_replies_with_files_and_buttons(grocer, stage):
    greeting = await grocer("greet")
    assert greeting.content == "Welcome, ada. The grocer agent."
    assert await stage.file(greeting, "hours.txt") == b"9 to 5"
    await stage.ada.click(greeting, "Look")
    await until(lambda: [m for m in stage.posted("grocer") if '"time_limit": 300' in m.content])


async def test_a_request_has_its_asker_place_history_and_files(grocer, stage):
    await grocer("greet")
    answer = await grocer("look", uploads=[("list.txt", b"eggs")])
    seen = json.loads(answer.content)
    assert seen["id"] == answer.reply_to
    assert seen["asker"] == [stage.ada.user.id, "ada", None, False, [stage.guild.id]]
    assert seen["place"] == [stage.guild.id, stage.channel.id, None, None]
    assert seen["history"] == [["greet", "Welco", {"greeted": "ada"}]]
    assert seen["files"] == [["list.txt", 4, "text/plain", "eggs"]]


async def test_an_agent_speaks_and_asks_another_through_the_chat(grocer, hire, stage):
    await hire("sign", example="a note")
    assert json.loads((await grocer("consult sign")).content) == {
        "peers": [["sign", "python", "The sign agent.", None, "a note"]],
        "text": "Here is note.txt.",
        "files": ["An order, from Grocer"],
    }
    assert [m.content for m in stage.posted() if m.username == "Clerk"] == ["One moment."]
    assert (await grocer("consult nobody")).content.startswith("No: ")


async def test_its_commands_reply_and_hand_over_and_its_background_work_posts(grocer, stage):
    [reply] = await stage.ada.command(stage.channel, "shop order", item="bread", count=2)
    await until(lambda: reply.content == "ada orders 2 bread.")
    [parcel] = await until(lambda: [m for m in stage.posted() if m.username == "Porter"])
    assert parcel.content == "A parcel for ada."
    await stage.ada.command(stage.channel, "shop greet")
    await until(lambda: [m for m in stage.posted("grocer") if "Welcome, ada." in m.content])


async def test_it_remembers_recalls_and_searches(grocer, stage):
    await grocer("remember Ada is allergic to peanuts")
    fact = ["Ada is allergic to peanuts"]
    assert json.loads((await grocer("recall peanuts")).content) == {"mine": fact, "anyone's": fact}
    bobs = await grocer("recall peanuts", person=stage.bob)
    assert json.loads(bobs.content) == {"mine": [], "anyone's": fact}
    ada = [stage.ada.user.id]
    assert json.loads((await grocer("note Lentils sold out")).content) == {
        "found": [["Lentils sold out", ada], ["So: Lentils sold out", ada]],
        "similar": True,
    }
    [listed] = await stage.ada.command(stage.channel, "memories")
    await until(lambda: "peanuts" in listed.content)


async def test_it_changes_the_servers_world_and_lets_a_person_choose(grocer, stage):
    assert json.loads((await grocer("haggle")).content) == [
        True,
        ["grocer", "ada", "bread", 250],
        {"cents": 1750, "bread": 1},
        2,
    ]
    question = stage.ada.say(stage.channel, "@grocer sell")
    [choice] = await until(lambda: [m for m in stage.posted() if "wrap them?" in m.content])
    await stage.ada.click(choice, "Bag")
    assert (await stage.answer(question, "grocer")).content.endswith(": 5 apples in a bag.")


async def test_it_draws_a_world(grocer, stage):
    answer = await grocer("draw")
    for name, start in {"map.png": b"\x89PNG", "walk.gif": b"GIF", "corner.bmp": b"BM"}.items():
        assert (await stage.file(answer, name)).startswith(start)


async def test_a_kinds_inhabitant_moves_in_before_anyone_speaks_to_it(stage, monkeypatch, tmp_path):
    monkeypatch.setattr(agents, "__path__", [*agents.__path__, str(Path(owner.__file__).parent)])
    (tmp_path / "agents.yaml").write_text(
        "agents: [{name: trader, kind: trader, description: The trader agent.},"
        " {name: grocer, kind: owner}]"
    )
    await stage.start("trader")
    [inventory] = await stage.ada.command(stage.channel, "inventory", of="grocer")
    assert "7 cheese" in await until(lambda: inventory.content)


def test_a_private_world_follows_the_rules():
    assert owner.a_day_in_a_private_world() == {
        "heard": [("ann", "Good morning")],
        "near": ["ben"],
        "steps": 2,
        "lying": [("wood", 2, "ann")],
        "holdings": {"wood": 1},
        "obstacle": "fence",
        "place": "village/bakery/kitchen",
        "rooms": ["kitchen"],
        "ben is in": "kitchen",
        "now": 3600,
    }


async def test_the_manuals_session_runs_to_its_end(model, monkeypatch):
    Players(model)
    monkeypatch.setenv("OPENAI_BASE_URL", model.url)
    session, said, info = await asyncio.to_thread(owner.plan_a_trip)
    assert said[:2] == [
        ("Aspiring Time Traveller", "Instruction: Choose a year.\nInput: None"),
        ("Experimental Physicist", "Solution: Go to 1905.\nNext request."),
    ]
    assert (info["termination_reasons"], info["detail"]) == (["task_done"], "")
    assert info["tokens"] == 120 * len(model.requests)
    assert session.task_prompt == session.specified_task_prompt == "Plan a visit to Einstein."
    assert all(solution in session.document() for solution in STEPS.values())
    record = session.record.to_json()
    assert record["rounds"][0] == {
        "instruction": "Choose a year.",
        "input": "",
        "solution": "Go to 1905.",
    }
    assert record.keys() >= {
        *("task", "termination_reason", "result", "original_task", "user_role"),
        *("assistant_role", "plan", "notes", "faults", "detail", "tokens"),
    }


@pytest.mark.parametrize("critic", ["human", "critic"])
async def test_a_session_takes_every_argument_and_is_steered_and_stopped(settings, model, critic):
    players, offered = Players(model), []
    players.lines["user"] = [None, "Instruction: Pack a bag.\nInput: None"]
    settings = settings.model_copy(update={"openai_base_url": model.url})

    def choose(options):
        offered.append(len(options))
        return 1

    session, info = await owner.steer_a_trip(settings, choose, critic)
    assert info["termination_reasons"] == ["stopped"]
    record = session.record.to_json()
    assert [note["text"] for note in record["notes"]] == ["Travel light."]
    assert record["plan"] == "1. When\n2. How"
    models = {"specifying", "planning", "instructing", "solving"}
    outcome = offered, record["rounds"][0]["instruction"], {r["model"] for r in model.requests}
    if critic == "human":
        assert outcome == ([2], "Pack a bag.", models)
    else:
        assert outcome == ([], "Choose a year.", models | {"judging"})


def test_a_bad_argument_to_a_session_is_a_value_error():
    with pytest.raises(ValueError, match="100"):
        RolePlaying("Plan a trip.", round_limit=101)
