"""`parley init`, `invite` and `doctor`, against the playground and scripted servers."""

# ruff: noqa: ASYNC240

import asyncio
import io
import os
import re
from dataclasses import replace
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import discord
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as LoopbackServer
from dotenv import dotenv_values
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import select, text

from agents.librarian.tables import TABLES as LIBRARY
from agents.roster import load_roster
from bots.setup import live_check
from parley.errors import SetupError
from parley.roster import Entry
from parley.settings import load_settings
from parley.store.schema.core import logins
from parley_cli import providers
from parley_cli.doctor import doctor
from parley_cli.env_file import with_values
from parley_cli.invite import invite
from parley_cli.key_prompts import as_pasted
from playground.gateway import Session
from playground.permissions import Permission
from playground.records import Overwrite
from tests.support.command import run_parley
from tests.support.postgres import free_port
from tests.support.scripted_model import error, finish
from tests.support.waiting import until

ROSTER = """agents:
- {name: admin, kind: controller}
- {name: dice, kind: external, id: 55, description: Rolls dice.}
- {name: wolfram, kind: wolfram}
"""
TALKING, WEBHOOKS = 309237763136, discord.Permissions(manage_webhooks=True).value
POLICY = "https://example.org/privacy"
FORTY_TWO = (
    "<queryresult success='true' error='false'><pod title='Result' id='Result' primary='true'>"
    "<subpod title=''><plaintext>42</plaintext></subpod></pod></queryresult>"
)


@pytest.fixture(autouse=True)
async def outside(stage, monkeypatch):
    """Discord, the model and Wolfram|Alpha are all on loopback."""

    async def query(request):
        return web.Response(text=FORTY_TWO, status=200 if request.query["appid"] == "GOOD" else 403)

    app = web.Application()
    app.router.add_get("/query", query)
    Path("agents.yaml").write_text(ROSTER)
    for name in ("admin", "wolfram"):
        stage.accounts[name] = stage.playground.add_bot(name.capitalize())
        stage.accounts[name].user.privacy_policy_url = POLICY
    async with LoopbackServer(app) as alpha:
        monkeypatch.setenv("WOLFRAM_ALPHA_URL", str(alpha.make_url("/query")))
        monkeypatch.setenv("DISCORD_API_BASE", stage.playground.api_base)
        monkeypatch.setenv("OPENAI_BASE_URL", stage.model.url)
        yield


def keyed(stage, **keys):
    tokens = {f"DISCORD_{name.upper()}_TOKEN": bot.token for name, bot in stage.accounts.items()}
    return load_settings({**os.environ, **tokens, **keys})


@pytest.fixture
def examine(stage, capsys):
    async def examine(live=False, **keys):
        """Gives what is not in order, having checked that each has a fix and no key is shown."""
        settings = keyed(stage, **keys)
        all_well = await doctor(load_roster(), settings, live)
        out = capsys.readouterr().out
        assert not any(secret in out for secret in settings.secrets)
        found = re.findall(r"^(warning|problem) +(.*)\n +Fix: (.+)", out, re.MULTILINE)
        assert len(found) == len(re.findall("^(warning|problem)", out, re.MULTILINE))
        assert all_well == all(level != "problem" for level, _, _ in found)
        return "\n".join(" ".join(finding) for finding in found)

    return examine


async def test_init_checks_each_key_asks_again_and_keeps_the_rest_of_the_file(stage):
    admin, wolfram = stage.accounts.values()
    admin.user.privacy_policy_url = None
    env = Path(".env")
    env.write_bytes(b"\xef\xbb\xbfOPENAI_API_KEY=\r\n# mine\r\nMAX_STEPS=7")
    stage.model.replies = [error(401)]
    typed = ["wrong", "two words", f' "Bot {admin.token}" ', admin.token, wolfram.token]
    typed += ["sk-wrong", "sk-right", "BAD", "GOOD"]
    code, out, _ = await run_parley(
        "init", "--only", "admin,wolfram", stdin="\r\n".join([*typed, ""])
    )
    assert (code, len(re.findall("problem +.*\n +Fix", out))) == (0, 5)
    assert "admin: the application has no privacy policy" in out
    assert f"client_id={wolfram.user.id}" in out
    assert not any(key in out for key in (admin.token, wolfram.token, "sk-"))
    assert dotenv_values(env) == {
        "OPENAI_API_KEY": "sk-right",
        "MAX_STEPS": "7",
        "DISCORD_ADMIN_TOKEN": admin.token,
        "DISCORD_ADMIN_ID": str(admin.user.id),
        "DISCORD_WOLFRAM_TOKEN": wolfram.token,
        "DISCORD_WOLFRAM_ID": str(wolfram.user.id),
        "WOLFRAM_ALPHA_APPID": "GOOD",
    }
    assert env.stat().st_mode & 0o077 == 0

    code, out, _ = await run_parley("doctor")
    assert (code, out.splitlines()[-1]) == (0, "Problems: 0. Warnings: 1.")


async def test_init_takes_one_token_and_a_provider_and_ends_with_one_link(stage, monkeypatch):
    monkeypatch.delenv("OPENAI_BASE_URL")
    Path("agents.yaml").write_text(ROSTER + "- {name: town, kind: town}\n")
    Path(".env").write_text("OPENAI_API_KEY=sk-of-another-provider\n")
    bot = stage.playground.add_bot("Parley", message_content=True)
    typed = [
        "wrong",
        f"DISCORD_TOKEN={bot.token}",
        "sk-too-early",
        "other",
        stage.model.url,
        "",
        "",
    ]
    code, out, _ = await run_parley("init", stdin="\n".join([*typed, "", ""]))
    assert (code, "DISCORD_TOKEN was rejected" in out, "sk-" in out) == (0, True, False)
    assert dotenv_values(".env") == {
        "OPENAI_API_KEY": "",
        "DISCORD_TOKEN": bot.token,
        "DISCORD_MESSAGE_CONTENT": "true",
        "OPENAI_BASE_URL": stage.model.url,
        "OPENAI_MODEL": "scripted",
    }
    assert stage.model.keys == ["Bearer none"]
    [link] = re.findall(r"https:\S+oauth2\S+", out)
    assert out.split()[-1] == link
    assert parse_qs(urlsplit(link).query)["permissions"] == [str(TALKING + WEBHOOKS)]


@pytest.mark.parametrize("name", ["OpenRouter", "Gemini", "Ollama"])
async def test_a_listed_provider_is_saved_once_it_answers_and_local_undoes_it(
    stage, monkeypatch, name
):
    async def choose(*typed):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join([*typed, ""])))
        await asyncio.to_thread(providers.choose_model)
        return load_settings()

    monkeypatch.delenv("OPENAI_BASE_URL")
    provider = replace(providers.provider_named(name), url=stage.model.url)
    monkeypatch.setattr(providers, "PROVIDERS", [providers.LOCAL, provider])
    stage.model.replies = [error(404)]
    key = ["sk-right"] if provider.keys_at else []
    saved = await choose(name.upper(), *key, "scriptd", " 2.", *key, "scripted")
    assert (saved.openai_model, saved.secrets) == ("scripted", key)
    assert await choose("") == saved
    assert not (await choose("1")).has_model_endpoint


async def test_init_that_is_broken_off_keeps_what_was_checked(stage):
    code, _, _ = await run_parley("init", stdin=f"\ny\n{stage.accounts['admin'].token}\n")
    assert (code, list(load_settings().bot_tokens)) == (1, ["ADMIN"])


@pytest.mark.parametrize(
    "pasted", ["a.B-c", " a.B-c\r", "'a.B-c'", "Bot a.B-c", 'DISCORD_ADMIN_TOKEN = "a.B-c"']
)
def test_a_key_is_found_in_what_was_pasted(pasted):
    assert as_pasted(pasted) == "a.B-c"


@given(
    st.from_regex(r"[!-~]+", fullmatch=True),
    st.lists(
        st.sampled_from(["KEY=old", "export key='x' # y", "", "# KEY=no", 'OTHER="a\nKEY=b"'])
    ),
)
def test_a_written_value_reads_back_and_other_keys_stay(value, lines):
    def read(text):
        values = dotenv_values(stream=io.StringIO(text), interpolate=False)
        return {key.upper(): value for key, value in values.items()}

    text = "\n".join(lines)
    assert read(with_values(text, {"KEY": value})) == read(text) | {"KEY": value}


async def test_invite_links_ask_for_webhooks_only_for_the_town(stage, capsys):
    entries = [*load_roster(), Entry(name="town", kind="town"), Entry(name="x", kind="wolfram")]
    assert not await invite(entries, keyed(stage, DISCORD_TOWN_ID="77", DISCORD_WOLFRAM_TOKEN="no"))
    out = capsys.readouterr().out
    admin, town = (parse_qs(urlsplit(url).query) for url in re.findall(r"https:\S+oauth2\S+", out))
    assert (admin["client_id"], town["client_id"]) == ([str(stage.id("admin"))], ["77"])
    assert admin["scope"] == ["bot applications.commands"]
    assert admin["permissions"] + town["permissions"] == [str(TALKING), str(TALKING + WEBHOOKS)]
    assert "DISCORD_WOLFRAM_TOKEN was rejected" in out
    with pytest.raises(SetupError, match="parley init"):
        await invite(entries, load_settings())


async def test_the_shared_link_has_what_all_the_sharers_need_and_no_more(stage, capsys):
    Path("agents.yaml").write_text(ROSTER + "- {name: town, kind: town}\n")
    shared = {**os.environ, "DISCORD_TOKEN": stage.accounts["admin"].token}
    await invite(load_roster()[:1], load_settings(shared))
    await invite(
        load_roster(), load_settings(shared | {"DISCORD_TOWN_TOKEN": "x", "DISCORD_TOWN_ID": "7"})
    )
    assert re.findall(r"(.+): .*permissions=(\d+)", capsys.readouterr().out) == [
        ("shared bot", str(TALKING + WEBHOOKS)),
        ("shared bot", str(TALKING)),
        ("town", str(TALKING + WEBHOOKS)),
    ]


async def test_doctor_logs_in_once_for_a_shared_token_and_asks_for_a_policy(stage, examine):
    Path("agents.yaml").write_text(ROSTER + "- {name: a, kind: scout}\n- {name: b, kind: planner}")
    bot = stage.playground.add_bot("Parley", is_shared=True)
    found = await examine(DISCORD_TOKEN=bot.token, DISCORD_ADMIN_TOKEN="", DISCORD_ADMIN_ID="5")
    assert re.fullmatch(r"warning shared bot: the application has no privacy policy.*", found)
    assert stage.playground.gateway.daily_logins.spend(bot.token).remaining == 998
    assert len(await stage.store.database.rows(select(logins))) == 1
    assert "shared bot: DISCORD_TOKEN was rejected" in await examine(DISCORD_TOKEN="planted")


async def test_doctor_finds_nothing_wrong_with_a_sound_set_up(examine):
    assert await examine(WOLFRAM_ALPHA_APPID="GOOD") == ""


@pytest.mark.parametrize(
    ("keys", "finding"),
    [
        ({"DISCORD_ADMIN_TOKEN": "planted"}, "problem admin: DISCORD_ADMIN_TOKEN was rejected"),
        ({"DISCORD_ADMIN_ID": "5"}, r"problem admin: .* Set DISCORD_ADMIN_ID=\d{19}"),
        ({"DISCORD_ADMIN_TOKEN": "", "DISCORD_ADMIN_ID": "5"}, "problem admin: it has an id"),
        ({"DISCORD_MESSAGE_CONTENT": "true"}, "problem admin: .* Message Content Intent"),
        ({"ALLOWED_SERVERS": "5"}, r"problem admin: ALLOWED_SERVERS .* \d{19} \(Parley Play"),
        ({"WOLFRAM_ALPHA_APPID": "PLANTED"}, "problem maths: .* refused the app id"),
        ({"DATA_DIR": "agents.yaml", "DATABASE_URL": ""}, "problem store: DATA_DIR"),
    ],
)
async def test_doctor_names_a_wrong_key(examine, keys, finding):
    assert re.match(finding, await examine(**keys))


@pytest.mark.parametrize(
    ("damage", "part"),
    [
        ("ALTER TABLE runs DROP sources", "the column runs.sources"),
        ("ALTER TABLE bots DROP offered_in", "the column bots.offered_in"),
        ("ALTER TABLE library_passages DROP link", "the column library_passages.link"),
        ("DROP TABLE charges", "the table charges"),
        ("DROP INDEX runs_by_message", "the index runs_by_message"),
    ],
)
async def test_doctor_finds_what_the_store_lacks(stage, examine, damage, part):
    Path("agents.yaml").write_text(ROSTER + "- {name: librarian, kind: librarian}")
    await stage.store.database.transact(LIBRARY.install)
    await stage.store.database.execute(text(damage))
    assert re.match(rf"problem store: .* lacks {part}\.", await examine())


async def test_doctor_names_a_server_that_is_not_the_owners(stage, examine):
    stage.accounts["admin"].user.is_public = True
    assert await examine() == ""
    assert "anyone can add it" in await examine(ALLOWED_SERVERS="all")
    stage.guild.owner = stage.bob.user
    found = await examine(ALLOWED_SERVERS="")
    assert re.match(f"problem admin: .* not served.* ALLOWED_SERVERS={stage.guild.id}", found)


async def test_doctor_tells_a_server_that_is_down_from_a_wrong_key(stage, examine):
    stage.model.replies = [error(429, "insufficient_quota")]
    found = await examine(DISCORD_API_BASE=f"http://127.0.0.1:{free_port()}/api/v10")
    assert re.match("problem model: .* quota.*\nproblem admin: Discord cannot be reached", found)


async def test_doctor_finds_slips_in_the_files(stage, examine):
    Path(".env").write_text("OPENAI_KEY=x\nDISCORD_ADMN_TOKEN=planted\nWEATHER_KEY=x\n")
    Path(".env").chmod(0o644)
    Path("agents.yaml").write_text(ROSTER.replace("controller", "controller, persna: x"))
    found = await examine(DISCORD_WOLFRAM_TOKEN=stage.accounts["admin"].token)
    for expected in ("mean OPENAI_API_KEY?", "mean DISCORD_ADMIN_TOKEN?", "chmod 600", '"persona"'):
        assert expected in found
    assert "wolfram: it has the same application as admin" in found
    assert "WEATHER_KEY" not in found


async def test_doctor_waits_for_a_server_that_is_slow_to_arrive(examine, monkeypatch):
    dispatch = Session.dispatch

    def late(session, name, data):
        delay = 0.5 if name == "GUILD_CREATE" else 0
        asyncio.get_running_loop().call_later(delay, dispatch, session, name, data)

    monkeypatch.setattr(Session, "dispatch", late)
    assert await examine() == ""


async def test_doctor_checks_membership_and_each_channel(stage, examine):
    admin, wolfram, everyone = stage.id("admin"), stage.id("wolfram"), stage.guild.id
    stage.playground.add_channel("news").overwrites = [
        Overwrite(everyone, deny=Permission.SEND_MESSAGES)
    ]
    stage.channel.overwrites = [
        Overwrite(admin, deny=Permission.CREATE_PUBLIC_THREADS | Permission.ATTACH_FILES),
        Overwrite(wolfram, deny=Permission.VIEW_CHANNEL),
    ]
    found = await examine()
    assert re.findall(r"warning (\w+): .* lacks (.*?) in #stage\.", found) == [
        ("admin", "Attach Files, Create Public Threads"),
        ("wolfram", "View Channel"),
    ]
    assert "#news" not in found

    del stage.guild.users[wolfram]
    stage.guild.everyone.permissions = Permission.VIEW_CHANNEL
    found = await examine()
    assert "problem admin: in Parley Playground, there is no channel that it may post in" in found
    assert re.search(f"problem wolfram: it is in no server.*client_id={wolfram}", found)


@pytest.mark.parametrize(
    ("replies", "finding"),
    [
        (lambda product: [], "^$"),
        (lambda product: [finish(f"It is {product:,}.")], "warning live: no teammate"),
        (lambda product: [finish(f"It is {product}0.")], "problem live: the answer is .* said"),
    ],
)
async def test_live_follows_a_real_question(stage, examine, capsys, replies, finding):
    await stage.start("admin")
    await stage.start("wolfram")
    examining = asyncio.create_task(examine(live=True))
    asked = await until(lambda: re.search(r"@Admin \D+(\d+)\D+(\d+)\?", capsys.readouterr().out))
    stage.model.replies = replies(int(asked[1]) * int(asked[2]))
    stage.ada.say(stage.channel, asked[0])
    assert re.match(finding, await examining)


async def test_live_tells_apart_the_agents_that_share_a_bot(stage, examine, capsys):
    await stage.start("admin", shared=True)
    await stage.start("wolfram", shared=True)
    stage.shared.user.privacy_policy_url = POLICY
    examining = asyncio.create_task(examine(live=True, DISCORD_TOKEN=stage.shared.token))
    asked = await until(lambda: re.search("@Parley what is .*", capsys.readouterr().out))
    stage.ada.say(stage.channel, asked[0])
    assert await examining == ""


async def test_live_says_when_the_team_is_not_running(stage, examine, capsys, monkeypatch):
    monkeypatch.setattr(live_check, "ANSWERING_TIME", 0.05)
    examining = asyncio.create_task(examine(live=True))
    asked = await until(lambda: re.search("@Admin .*", capsys.readouterr().out))
    stage.ada.say(stage.channel, asked[0])
    assert re.match("problem live: admin did not answer.* Start the team", await examining)
