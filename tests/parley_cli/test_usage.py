import asyncio
import csv
import io
from collections import Counter
from decimal import Decimal

import pytest
from PIL import Image
from sqlalchemy import func, select
from typer import Typer
from typer.testing import CliRunner

from parley.store.schema.core import usage
from parley_cli.commands.usage import usage as usage_command
from playground import Playground
from tests.support.deployment import Deployment
from tests.support.made_up_week import made_up_week
from tests.support.waiting import until


@pytest.fixture(autouse=True)
def _logging_stays_as_it_is(monkeypatch):
    monkeypatch.setattr("parley.startup.start_logging", lambda *_: None)


async def parley_usage(*arguments, code=0):
    (app := Typer()).command()(usage_command)
    result = await asyncio.to_thread(CliRunner().invoke, app, arguments, env={"COLUMNS": "120"})
    assert result.exit_code == code, result.output
    return result.output


async def csv_rows(*arguments):
    return list(csv.DictReader(io.StringIO(await parley_usage("--csv", *arguments))))


async def stored(store, account="deployment"):
    sums = select(func.sum(usage.c["count"]), func.sum(usage.c.cost)).filter_by(account=account)
    return tuple((await store.database.rows(sums))[0])


def totals(rows):
    return sum(int(row["tokens"]) for row in rows), sum(Decimal(r["cost"]) for r in rows) * 10**6


async def test_a_week_of_made_up_runs_gives_the_stores_totals(settings, store):
    expected = await made_up_week(settings, store)
    tokens, cost = await stored(store)
    rows = await csv_rows("last", "8", "days")
    assert totals(rows) == (tokens, cost)
    assert len({row["day"] for row in rows}) == 7
    for by, column in [("agent", "agent"), ("Models", "model"), ("member", "member_id")]:
        rows = await csv_rows("all", "--by", by)
        assert totals(rows) == (tokens, cost)
        found = Counter({row[column]: int(row["tokens"]) for row in rows})
        assert +found == {str(key): n for key, n in expected.items() if str(key) in found}
    assert totals(await csv_rows("all", "--server", "20")) == await stored(store, "server 20")
    assert totals(await csv_rows("all", "--member", "1001")) == await stored(store, "person 1001")

    shown = await parley_usage("all", "--chart", "week.png")
    for line in [
        f"70 requests, of which {expected['failed requests']} failed.",
        f"{expected['model calls']} model calls, of which {expected['failed model calls']} failed.",
        f"{tokens:,} tokens, costing {cost / 10**6:.4f}.",
        f"reservation for {expected['None model calls']} model calls",
    ]:
        assert line in shown
    assert "\ufffd[2Jbob" in shown
    assert Image.open("week.png").format == "PNG"


async def test_a_bot_that_is_killed_during_a_call_leaves_equal_totals(store, model):
    async with Playground() as chat, Deployment(chat, model, ["admin"]) as team:
        model.replies = [lambda body: asyncio.Event().wait()]
        chat.add_person("ada").say(chat.add_channel("c"), "@Admin hi")
        await until(lambda: model.requests)
        await team.kill("admin")
    [row] = await csv_rows("--by", "member")
    assert (row["member"], row["model_calls"], row["requests_failed"]) == ("ada", "1", "0")
    assert int(row["tokens"]) == (await stored(store))[0] > 0
    assert "Nothing was asked or spent." in await parley_usage("--chat", "discord")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["soon"], "cannot read that period"),
        (["--by", "agnet"], 'Did you mean "agent"?'),
        (["--server", "1", "--member", "2"], "--server or --member"),
        (["--member", "ada"], "an id in digits"),
        (["--chart", "a.svg"], "must end in .png"),
        (["--chart", "no/a.png"], "No such file"),
    ],
)
async def test_a_mistake_is_named(store, arguments, cause):
    assert cause in await parley_usage(*arguments, code=2)
