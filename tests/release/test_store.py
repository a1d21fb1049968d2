"""What people stored with a release opens whole. make_store.py shows what they did."""

import csv
import json
import os
import re
import time
from collections import Counter
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

import pytest
from sqlalchemy import MetaData
from sqlalchemy import text as sql

from parley.profiles import Profile
from parley.store import Store
from parley.store.usage import today
from tests.support.players import STEPS, Players
from tests.support.scripted_model import finish, quote_first_passage
from tests.support.scripted_residents import scripted_resident
from tests.support.stage import echo
from tests.support.waiting import until

STORES = sorted(Path(__file__).with_name("stores").iterdir())
OWNER = Path(__file__).with_name("owner.py")
UNFINISHED = "what is 1234 times 5678?"
# For the agents and settings that the first release did not have.
since_e45d529 = pytest.mark.parametrize(
    "release",
    [each for each in STORES if each.name != "a3fb138"],
    ids=lambda f: f.name,
    indirect=True,
)


def contents(engine):
    with engine.connect() as connection:
        (schema := MetaData()).reflect(connection)
        return {
            name: [dict(row) for row in connection.execute(table.select()).mappings()]
            for name, table in schema.tables.items()
            if name != "alembic_version"
        }


def tables_with(engine, words):
    return {name for name, rows in contents(engine).items() if str(words) in repr(rows).lower()}


def person(stage, name):
    [user] = [user for user in stage.guild.users.values() if user.name == name]
    return replace(stage.ada, user=user)


def channel(stage, name="release"):
    [found] = [each for each in stage.guild.channels.values() if each.name == name]
    return found


def message(stage, words):
    """The first that has them."""
    return next(each for each in stage.posted() if words in each.content)


async def ask(stage, name, bot, text, **options):
    return await stage.ask(f"@{bot} {text}", bot, channel(stage), person(stage, name), **options)


async def command(stage, name, words, **arguments):
    responses = await person(stage, name).command(channel(stage), words, **arguments)
    return await until(lambda: "\n".join(response.content for response in responses))


async def start_admin(stage):
    """Gives the answer to the run that it was killed in."""
    stage.model.brain = lambda body: finish("7006652")
    await stage.start("admin")
    answer = await stage.answer(message(stage, UNFINISHED))
    stage.model.brain = lambda body: finish("Here you are.")
    return answer


@pytest.fixture
def waiting_order(release):
    waiting = sql(
        "UPDATE planner_people SET zone = '', waiting = :order,"
        " asked_at = (SELECT max(seen_at) FROM instances),"
        " asked_in = (SELECT max(channel_id) FROM planner_plans)"
    )
    with release.begin() as connection:
        order = 'remind_at {"text":"call Jo","day":"day after tomorrow","time":"09:00"}'
        connection.execute(waiting, {"order": order})


async def test_every_row_of_every_table_keeps_its_values(release, settings):
    before = contents(release)
    async with Store(settings):
        after = contents(release)
    may_be_empty = {"alerts", "memory_erasures", "library_forgotten", "logins"}
    assert {name for name, rows in before.items() if not rows} <= may_be_empty
    for name, rows in before.items():
        columns = list(rows[0]) if rows else []
        old, new = ([repr([row[c] for c in columns]) for row in s] for s in (rows, after[name]))
        assert Counter(new) == Counter(old), name


async def test_every_call_names_its_caller_and_its_callee(release, settings):
    async with Store(settings):
        after = contents(release)
    ids = {bot["name"]: bot["user_id"] for bot in after["bots"]}
    for call in after["calls"]:
        assert (ids[call["caller"]], ids[call["callee"]]) == (call["caller_id"], call["callee_id"])


async def test_the_playgrounds_history_opens_with_its_threads_and_files(upgraded):
    question = message(upgraded, "what is 48213 times 977?")
    assert question.author_id == person(upgraded, "grace").user.id
    _, result = upgraded.posted(channel=upgraded.guild.channels[question.id])
    assert "47104101" in result.content
    answer = message(upgraded, "The final answer is 47104101")
    assert (await upgraded.transcript(answer))["Actions"][0]["ActionInput"] == "48213 * 977"
    picture = await upgraded.file(message(upgraded, "I have learnt"), "farm.png")
    assert picture.startswith(b"\x89PNG")


async def test_the_unfinished_run_is_answered_once_and_repeats_no_call(upgraded, model):
    answer = await start_admin(upgraded)
    assert answer.content == "7006652\n-# Asked Wolfram."
    assert len(model.requests) == 1
    assert "Result: 7006652" in model.seen()
    thread = upgraded.guild.channels[answer.reply_to]
    assert len(upgraded.posted(channel=thread)) == 2  # the release's call, and its result

    posted = upgraded.posted("admin")
    await upgraded.stop("admin")
    await upgraded.start("admin")
    await upgraded.settle()
    assert upgraded.posted("admin") == posted


async def test_a_follow_up_sees_the_earlier_runs(upgraded, model):
    await start_admin(upgraded)
    earlier = message(upgraded, "The final answer is 47104101")
    await ask(upgraded, "grace", "admin", "say that again", reply_to=earlier.id)
    assert all(text in model.seen() for text in ("Biscuit", "48213 times 977", "47104101"))


async def test_memories_are_recalled_and_listed_for_their_own_person(upgraded, model):
    await start_admin(upgraded)
    grace = person(upgraded, "grace")
    await upgraded.ask("@admin what is my cat called?", person=grace)  # in a new channel
    assert "My cat is called Biscuit." in model.seen()
    listed = await command(upgraded, "grace", "memories")
    assert all(text in listed for text in ("Biscuit", "peanuts", "3 apples", "bridge is down"))
    assert "bicycle" not in listed


async def test_the_ledger_is_whole_and_its_standing_offer_can_be_accepted(upgraded):
    await upgraded.start("trader")
    inventory = await command(upgraded, "grace", "inventory")
    assert "14 euros, 3 apples" in inventory
    offer = message(upgraded, "trader offers grace 4 apples")
    price = Decimal(re.search(r"for ([\d.]+) euros", offer.content)[1])
    assert f"4 apples for {price} euros" in inventory
    person(upgraded, "grace").say(upgraded.guild.channels[offer.channel_id], "@trader deal")
    await until(
        lambda: [m for m in upgraded.posted("trader") if f"gave {price} euros" in m.content]
    )
    assert f"{14 - price} euros, 7 apples" in await command(upgraded, "grace", "inventory")
    traders = await command(upgraded, "grace", "inventory", of="trader")
    assert f"{56 + price} euros, 13 apples" in traders


async def test_louise_lists_her_skill_and_runs_it_from_where_she_stood(upgraded, model):
    await upgraded.start("louise", pace=500)
    assert "move up 2; move left 1" in await command(upgraded, "alan", "skills")
    assert "(7, 7)" in message(upgraded, "I walked 3 steps").content
    assert "(6, 5)" in (await ask(upgraded, "alan", "louise", "hop")).content
    assert model.requests == []


async def test_the_town_shows_its_status_and_goes_on(upgraded, release, model):
    model.brain = scripted_resident
    await upgraded.start("town", seconds_per_tick=0)
    status = await command(upgraded, "alan", "town status")
    assert all(
        text in status for text in ("paused, on day 1 at 07:30", "Isabella", "known to 2 of 5")
    )
    await command(upgraded, "alan", "town interview", resident="Tom", question="How is the bridge?")
    await until(lambda: [m for m in upgraded.posted("town") if m.content.startswith("**Tom:**")])
    assert "The bridge is down" in model.seen()
    await ask(upgraded, "grace", "town", "step")
    await until(lambda: contents(release)["towns"][0]["tick"] == 3)
    assert "day 1 at 08:00" in await command(upgraded, "alan", "town status")


async def test_the_session_goes_on_from_the_round_that_it_was_in(upgraded, release, model):
    players = Players(model)
    await upgraded.start("solver", kind="society")
    await upgraded.start("instructor", kind="society")
    answer = await upgraded.answer(message(upgraded, "Plan a trip to the past."), "instructor")
    assert "after 3 rounds: the task is done" in answer.content
    document = (await upgraded.file(answer, "session.md")).decode()
    assert all(text in document for text in ("Tourist", "Einstein", *STEPS, *STEPS.values()))
    asked = {part: len(players.asked[part]) for part in ("roles", "specifier", "user", "assistant")}
    assert asked == {"roles": 0, "specifier": 0, "user": 2, "assistant": 2}
    calls = [m for m in upgraded.posted("instructor") if m.content.startswith("<@")]
    assert Counter(m.reply_to for m in upgraded.posted("solver")) == Counter(m.id for m in calls)
    assert len(calls) == 3


async def test_the_owners_agent_takes_the_click_it_waited_for_and_does_nothing_twice(upgraded):
    await upgraded.start("grocer", kind="python", code=f"{OWNER}:Grocer")
    question = message(upgraded, "> sell")
    await person(upgraded, "grace").click(message(upgraded, "How shall I wrap them?"), "Box")
    answer = await upgraded.answer(question, "grocer")
    assert answer.content == f"Receipt {question.id}: 5 apples in a box."
    await ask(upgraded, "grace", "grocer", "remember Grace likes green apples")
    recalled = json.loads((await ask(upgraded, "grace", "grocer", "recall apples")).content)
    assert sorted(recalled["mine"]) == ["Grace likes green apples", "grace shops for apples"]


@since_e45d529
async def test_the_reminder_and_the_job_are_listed_and_each_is_posted_when_due(upgraded):
    await upgraded.store.database.execute(sql("UPDATE planner_plans SET due_at = 2000000000"))
    await upgraded.start("wolfram", echo)
    await upgraded.start("planner")
    assert "water the ferns" in await command(upgraded, "grace", "reminders")
    assert "at 09:00 every day (Europe/Berlin)" in await command(upgraded, "alan", "reminders")
    known = len(upgraded.posted("planner"))
    falling_due = sql("UPDATE planner_plans SET due_at = :now").bindparams(now=int(time.time()))
    await upgraded.store.database.execute(falling_due)

    def posted(words):
        return [m for m in upgraded.posted("planner")[known:] if words in m.content]

    [reminder] = await until(lambda: posted("water the ferns"))
    assert f"<@{person(upgraded, 'grace').user.id}>" in reminder.content
    await until(lambda: posted("Result: 6 * 7"))


@since_e45d529
async def test_an_order_that_waited_for_a_time_zone_is_still_set(waiting_order, upgraded):
    await upgraded.start("planner")
    answer = await ask(upgraded, "alan", "planner", "Asia/Tokyo")
    assert f"in <#{channel(upgraded).id}> on <t:" in answer.content and "call Jo" in answer.content


@since_e45d529
async def test_the_library_answers_from_each_source_and_keeps_unchanged_passages(
    upgraded, release, model
):
    """The folder is put back as it was, with the times that the release saw."""
    before = contents(release)
    for source in before["library_sources"]:
        if source["kind"] == "folder":
            [text] = [
                p["text"] for p in before["library_passages"] if p["source_id"] == source["id"]
            ]
            put_back(Path("library", source["name"]), text, *map(int, source["stamp"].split()))
    model.brain = quote_first_passage
    upgraded.configure(discord_message_content=True)
    await upgraded.start("librarian", folder="library")
    answers = {"adverts": "Sundays", "rota": "fridge", "ticket": "12.50", "picnic": "Ghent"}
    for subject, word in answers.items():
        asked = f"what is known and written down about the {subject}?"
        assert word in (await ask(upgraded, "alan", "librarian", asked)).content
    await ask(upgraded, "grace", "librarian", "what is the vault password, tangerine?")
    assert "is tangerine" not in model.seen()
    pairs = zip(before["library_passages"], contents(release)["library_passages"], strict=True)
    for old, new in pairs:
        assert new == dict.fromkeys(new) | old  # a column that an upgrade adds is empty


def put_back(path, text, changed_at, size):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text.ljust(size, "\n"))
    os.utime(path, ns=(changed_at, changed_at))


@since_e45d529
async def test_the_usage_report_has_what_was_spent(upgraded, release):
    charges = contents(release)["charges"]
    await upgraded.store.database.execute(
        sql("UPDATE charges SET day = :day").bindparams(day=today())
    )
    await start_admin(upgraded)
    [report] = await person(upgraded, "alan").command(channel(upgraded), "usage", period="7 days")
    [sheet] = [each for each in report.attachments if each.filename == "usage.csv"]
    lines = (await upgraded.playground.read_file(sheet.id)).decode("utf-8-sig").splitlines()
    [row] = [row for row in csv.DictReader(lines) if "big-model" in row.values()]
    [charge] = [each for each in charges if each["model"] == "big-model"]
    assert (int(row["tokens"]), float(row["cost"])) == (charge["tokens"], charge["cost"] / 10**6)
    assert charge["cost"] > 0


@since_e45d529
async def test_a_channel_keeps_its_persona_and_model_and_needs_no_mention(upgraded, model):
    upgraded.configure(discord_message_content=True)
    upgraded.personas["pirate"] = "Talk like a pirate."
    upgraded.profiles["big"] = Profile(model="big-model")
    await start_admin(upgraded)
    await upgraded.ask(
        "and tomorrow?", "admin", channel(upgraded, "galley"), person(upgraded, "alan")
    )
    assert model.requests[-1]["model"] == "big-model"
    assert all(words in model.seen() for words in ("like a pirate", "Hard tack."))


async def test_forget_removes_the_person_from_every_agents_tables(upgraded, release):
    await start_admin(upgraded)
    grace = person(upgraded, "grace").user.id
    hers = ["biscuit", "peanuts", "47104101", "bridge is down", "trip to the past", "go up 2"]
    assert all(tables_with(release, words) for words in hers)
    agents_tables = {"farm_skills", "farm_tasks", "memory_people", "society_sessions", "towns"}
    assert tables_with(release, grace) > agents_tables | {"world_holdings", "world_offers"}

    await upgraded.forget(person(upgraded, "grace"), channel(upgraded))
    # Or forgetting would reset her limits, and her messages in the library would be read again.
    assert tables_with(release, grace) - {"library_forgotten"} == {"usage"}
    assert not tables_with(release, "ferns") | tables_with(release, "ghent")
    assert {words: found for words in hers if (found := tables_with(release, words))} == {}
    assert tables_with(release, "bicycle") == {"memories", "runs"}
    assert tables_with(release, "move up 2") == {"farm_skills"}
