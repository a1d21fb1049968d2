"""Uses a release as people would, kills it at work, and saves what it stored. See README.md.

It imports the release's code and test helpers, so it runs in an export of the release.
"""

import asyncio
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import chdir, closing
from pathlib import Path

import psycopg

from agents.kinds import all_tables
from parley.settings import Settings
from parley.store import Store
from playground import Playground
from playground.guild import Guild
from tests.support.deployment import Deployment
from tests.support.market import ignoring_schema
from tests.support.players import Pause, Players
from tests.support.postgres import running_postgres
from tests.support.scripted_model import ScriptedModel, act, call, finish, quote_first_passage
from tests.support.scripted_residents import scripted_resident
from tests.support.waiting import until

ROSTER = """
personas: {pirate: Talk like a pirate.}
models: {big: {model: big-model, input_price: 15, output_price: 75}}
agents:
  - {name: admin, kind: controller, description: Answers questions.}
  - {name: wolfram, kind: wolfram, description: Exact maths.}
  - {name: trader, kind: trader, description: Sells apples.}
  - {name: louise, kind: louise, description: A farmer., pace: 500}
  - {name: town, kind: town, description: Runs a town., seconds_per_tick: 2}
  - {name: instructor, kind: society, description: Works out a task.}
  - {name: solver, kind: society, description: Carries out steps.}
  - {name: planner, kind: planner, description: Sets reminders.}
  - {name: librarian, kind: librarian, description: Looks things up., folder: library}
  - {name: grocer, kind: python, code: "owner.py:Grocer"}
"""
LESSONS = [
    "Moving means going from one place to another.",
    "You do it by putting one foot before the other, step by step.",
    "There are four directions: up, down, left and right.",
    "Distance is how many steps you take.",
]
WHEN = "When: as said."
LIBRARY = {
    "rules.md": "# Adverts\nNo adverts, except on Sundays.",
    f"{Guild.id}/rota.txt": "The rota is on the fridge.",
    f"{10**17} staff/vault.txt": "The vault password is tangerine.",
}
USUAL_ADDRESS = "http://127.0.0.1:8765"


def rows(query):
    with closing(sqlite3.connect("data/parley.db")) as store:
        return store.execute(query).fetchall()


async def use(playground, model, team):
    grace = playground.add_person("grace")
    alan = playground.add_person("alan", moderator=True)
    channel = playground.add_channel("release")

    async def ask(person, words, *replies, where=channel):
        model.replies = list(replies)
        question = person.say(where, words)
        answer = await team.answer(question)
        await until(lambda: not rows("SELECT 1 FROM runs WHERE owner IS NOT NULL"))
        print(words, "->", answer.content)

    for person, fact in [(grace, "My cat is called Biscuit."), (alan, "My bicycle is green.")]:
        await ask(person, f"@Admin {fact}", act(fact, agent="Remember"), finish("Noted."))
    await ask(grace, "@Admin what is 48213 times 977?", act("48213 * 977"), finish("47104101"))
    await ask(grace, "@Grocer remember Grace is allergic to peanuts")
    await alan.command(channel, "config quiet", on=False)

    galley = playground.add_channel("galley")
    await alan.command(galley, "config persona", name="pirate")
    await alan.command(galley, "config model", name="big")
    await alan.command(galley, "config listen", on=True)
    await ask(alan, "what is for dinner?", finish("Hard tack."), where=galley)

    in_two_hours = {"text": "water the ferns", "delay": [{"amount": 2, "unit": "hours"}]}
    daily = {"text": "6 * 7", "days": ["all"], "time": "09:00", "ask": "Wolfram"}
    await ask(
        grace, "@Planner in 2 hours, water the ferns", call("remind_in", WHEN, **in_two_hours)
    )
    await ask(alan, "@Planner Europe/Berlin")
    await ask(alan, "@Planner daily at 9 ask Wolfram 6 * 7", call("repeat_on_days", WHEN, **daily))

    news = playground.add_channel("news")
    grace.say(news, "The picnic is in Ghent.")
    await alan.command(channel, "library channel", channel=news, what="messages")
    await alan.command(channel, "library add", file=("prices.txt", b"A ticket costs 12.50 euros."))
    await until(lambda: len(rows("SELECT 1 FROM library_passages")) == len(LIBRARY) + 2)
    await ask(alan, "@Librarian where is the picnic?", quote_first_passage)

    await ask(grace, '@Trader offer give="6 euros" want="3 apples"')
    await ask(grace, '@Trader buy goods="4 apples"')

    for stage, lesson in enumerate(LESSONS, 1):
        await ask(alan, f"@Louise {lesson}", ignoring_schema(f"I see. [stage={stage}]"))
    await ask(grace, "@Louise harvest the wheat")
    await ask(grace, "@Louise go to the farm")
    steps = [{"do": "move", "way": "up", "count": 2}, {"do": "move", "way": "left", "count": 1}]
    hop = call("learn", "A message.", name="hop", steps=steps)
    await ask(grace, "@Louise A hop means go up 2, then left 1", hop)
    await ask(grace, "@Louise hop")

    model.brain = scripted_resident
    await ask(grace, "@Town start party")
    await until(lambda: rows("SELECT 1 FROM towns WHERE tick >= 2"))
    await ask(grace, "@Town pause")
    await ask(grace, '@Town tell resident=Tom news="The bridge is down"')
    await until(lambda: rows("SELECT 1 FROM towns WHERE posted = logged"))

    # Three requests are left under way. The first waits for a click, and the others for the model.
    grace.say(channel, "@Grocer sell")
    await until(lambda: rows("SELECT 1 FROM journal WHERE bot = 'grocer' AND key LIKE 'post %'"))

    thinking = Pause()
    model.replies = [act("1234 * 5678"), lambda body: thinking.line()]
    alan.say(channel, "@Admin what is 1234 times 5678?")
    await thinking.reached.wait()

    Players(model).lines["assistant"] = [None, (solving := Pause()).line]
    grace.say(channel, "@Instructor Plan a trip to the past.")
    await solving.reached.wait()
    await asyncio.sleep(1)  # for the instructor to journal the call that the solver is at work on


def save_sqlite(address, folder):
    with closing(sqlite3.connect("data/parley.db")) as store:
        with store:
            store.execute("UPDATE instances SET host = 'release'")
            for table in ("bots", "cursors", "instances", "runs"):
                change = f"UPDATE {table} SET chat = replace(chat, ?, ?)"
                store.execute(change, (address, USUAL_ADDRESS))
        (folder / "sqlite.sql").write_text("\n".join(store.iterdump()) + "\n", "utf-8")
    (folder / "playground.db").unlink(missing_ok=True)
    with closing(sqlite3.connect("data/playground.db")) as history:
        history.execute("VACUUM INTO ?", (str(folder / "playground.db"),))


async def save_postgres(folder):
    """The release makes its tables in PostgreSQL, and the same rows are put in them."""
    with running_postgres() as server:
        url = server.new_database()
        async with Store(Settings(database_url=url)) as store:
            for tables in all_tables():
                await store.database.transact(tables.install)
            copy_rows(url)
        options = ["--inserts", "--no-owner", "--no-privileges"]
        dump = await asyncio.to_thread(subprocess.check_output, ["pg_dump", *options, url])
    # Left out: comments, psql's own commands, and settings that not every version has.
    comments = r"\n*^--\n-- .*\n--\n"
    noise = rf"{comments}|^(-- Dumped |\\\w*restrict |SET |SELECT pg_catalog.set_config).*\n"
    (folder / "postgres.sql").write_text(re.sub(noise, "", dump.decode(), flags=re.M), "utf-8")


def copy_rows(url):
    """Values go as text, which PostgreSQL reads by the type of each column."""
    tables = {name for (name,) in rows("SELECT name FROM sqlite_master WHERE type = 'table'")}
    with psycopg.connect(url) as postgres:
        postgres.execute("DELETE FROM table_versions")
        for table in tables - {"alembic_version", "sqlite_sequence"}:
            for row in rows(f"SELECT * FROM {table}"):
                values = [str(value) if isinstance(value, int | float) else value for value in row]
                blanks = ", ".join(["%s"] * len(values))
                postgres.execute(f"INSERT INTO {table} VALUES ({blanks})", values)
        for table, last in rows("SELECT name, seq FROM sqlite_sequence"):
            postgres.execute("SELECT setval(%s, %s)", (f"{table}_id_seq", last))


async def main(folder):
    names = re.findall(r"name: (\w+)", ROSTER)
    env = {"EMBEDDING_MODEL": "no/such", "HF_HUB_OFFLINE": "1", "DISCORD_MESSAGE_CONTENT": "true"}
    async with (
        Playground(history=Path("data/playground.db")) as playground,
        ScriptedModel() as model,
    ):
        team = Deployment(playground, model, names, **env)
        for account in team.accounts.values():
            account.message_content = True
        async with team:
            await use(playground, model, team)
    save_sqlite(playground.url, folder)
    await save_postgres(folder)


if __name__ == "__main__":
    destination = Path(sys.argv[1]).resolve()
    destination.mkdir(parents=True, exist_ok=True)
    for key in os.environ.keys() & {name.upper() for name in Settings.model_fields}:
        del os.environ[key]
    with tempfile.TemporaryDirectory() as home:
        shutil.copy(Path(__file__).with_name("owner.py"), home)
        with chdir(home):
            Path("agents.yaml").write_text(ROSTER)
            for name, text in LIBRARY.items():
                (path := Path("library", name)).parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text)
            asyncio.run(main(destination))
