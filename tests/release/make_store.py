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

from parley.settings import Settings
from parley.store import Store
from playground import Playground
from tests.support.deployment import Deployment
from tests.support.market import call
from tests.support.players import Pause, Players
from tests.support.postgres import running_postgres
from tests.support.scripted_model import ScriptedModel, act, finish
from tests.support.scripted_residents import scripted_resident
from tests.support.waiting import until

ROSTER = """
agents:
  - {name: admin, kind: controller, description: Answers questions.}
  - {name: wolfram, kind: wolfram, description: Exact maths.}
  - {name: trader, kind: trader, description: Sells apples.}
  - {name: louise, kind: louise, description: A farmer., pace: 500}
  - {name: town, kind: town, description: Runs a town., seconds_per_tick: 2}
  - {name: instructor, kind: society, description: Works out a task.}
  - {name: solver, kind: society, description: Carries out steps.}
  - {name: grocer, kind: python, code: "owner.py:Grocer"}
"""
LESSONS = [
    "Moving means going from one place to another.",
    "You do it by putting one foot before the other, step by step.",
    "There are four directions: up, down, left and right.",
    "Distance is how many steps you take.",
]
USUAL_ADDRESS = "http://127.0.0.1:8765"


def rows(query):
    with closing(sqlite3.connect("data/parley.db")) as store:
        return store.execute(query).fetchall()


async def use(playground, model, team):
    grace = playground.add_person("grace")
    alan = playground.add_person("alan", moderator=True)
    channel = playground.add_channel("release")

    async def ask(person, words, *replies):
        model.replies = list(replies)
        question = person.say(channel, words)
        answer = await team.answer(question)
        await until(lambda: not rows("SELECT 1 FROM runs WHERE owner IS NOT NULL"))
        print(words, "->", answer.content)

    await ask(grace, "@Admin My cat is called Biscuit.", finish("Noted."))
    await ask(alan, "@Admin My bicycle is green.", finish("Noted."))
    await ask(grace, "@Admin what is 48213 times 977?", act("48213 * 977"), finish("47104101"))
    await ask(grace, "@Grocer remember Grace is allergic to peanuts")
    await alan.command(channel, "config quiet", on=False)

    await ask(grace, "@Trader I offer 6 euros for 3 apples")
    offer = call("offer", give="4 apples", want="5 euros")
    await ask(grace, "@Trader how much are 4 apples?", offer)

    for stage, lesson in enumerate(LESSONS, 1):
        await ask(alan, f"@Louise {lesson}", f"I see. [stage={stage}]")
    await ask(grace, "@Louise harvest the wheat")
    await ask(grace, "@Louise go to the farm")
    await ask(grace, "@Louise A hop means go up 2, then left 1")
    await ask(grace, "@Louise hop")

    model.brain = scripted_resident
    await ask(grace, "@Town start party")
    await until(lambda: rows("SELECT 1 FROM towns WHERE tick >= 2"))
    await ask(grace, "@Town pause")
    await ask(grace, "@Town tell Tom that the bridge is down")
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
        async with Store(Settings(database_url=url)):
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
        for table in tables - {"alembic_version", "sqlite_sequence"}:
            for row in rows(f"SELECT * FROM {table}"):
                values = [str(value) if isinstance(value, int | float) else value for value in row]
                blanks = ", ".join(["%s"] * len(values))
                postgres.execute(f"INSERT INTO {table} VALUES ({blanks})", values)
        postgres.execute("SELECT setval('memories_id_seq', max(id)) FROM memories")


async def main(folder):
    names = re.findall(r"name: (\w+)", ROSTER)
    env = {"EMBEDDING_MODEL": "no/such", "HF_HUB_OFFLINE": "1"}
    async with (
        Playground(history=Path("data/playground.db")) as playground,
        ScriptedModel() as model,
        Deployment(playground, model, names, **env) as team,
    ):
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
            asyncio.run(main(destination))
