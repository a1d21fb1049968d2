"""docker-compose.yml, as Compose itself reads it. Services run as processes, with no engine."""

import asyncio
import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from asyncio.subprocess import PIPE
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path

import aiohttp
import pytest

from agents.roster import load_roster
from parley.errors import ModelError
from parley.model import Model
from parley.model.host_gateway import through_gateway
from parley.processes import BAD_SETUP
from parley.roster import Entry
from parley.settings import BOT_KEY, Settings, load_settings
from parley_cli.container import SHORTEST_LIFE, rest_after, with_stand_ins, without_blanks
from parley_cli.placement import is_left_to_team, run_by_team
from parley_cli.team_files import team_files
from playground import Playground
from tests.support.postgres import free_port
from tests.support.programs import COMPOSE, required
from tests.support.waiting import until

ROOT = Path(__file__).parents[2]
ROSTER = [entry.name for entry in load_roster(ROOT / "agents.yaml") if not entry.is_external]
BOTS = ["admin", "wolfram", "trader", "maria", "instructor", "solver", "town", "louise"]


def services(*profiles, **keys):
    """With these keys in .env."""
    (clone := Path("clone")).mkdir(exist_ok=True)  # so that no service finds .env in its folder
    shutil.copy(ROOT / "docker-compose.yml", clone)
    (clone / ".env").unlink(missing_ok=True)
    if keys:
        (clone / ".env").write_text("".join(f"{key}={value}\n" for key, value in keys.items()))
    command = [*required(COMPOSE), *(f"--profile={profile}" for profile in profiles)]
    env = {"PATH": os.environ["PATH"], "HOME": str(Path.home())}
    env["DOCKER_HOST"] = f"unix://{Path.cwd()}/no-engine"
    config = subprocess.check_output([*command, "config", "--format=json"], env=env, cwd=clone)
    return json.loads(config)["services"]


def moved(text, places):
    """Loopback stands in for the containers' network."""
    places = {"0.0.0.0": "127.0.0.1", **places}
    inside = "|".join(rf"(?<!\d){re.escape(place)}(?!\d)" for place in places)
    return re.sub(inside, lambda found: str(places[found[0]]), text)


def environment(service, places):
    return {key: moved(value, places) for key, value in service["environment"].items() if value}


@asynccontextmanager
async def container(service, places):
    _, *arguments = [moved(word, places) for word in service["entrypoint"] + service["command"]]
    env = os.environ | environment(service, places)
    process = await asyncio.create_subprocess_exec(
        sys.executable, *arguments, env=env, stdout=PIPE, stderr=PIPE
    )
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            process.terminate()
        await process.communicate()


async def is_healthy(service, places):
    _, _, *arguments = [moved(word, places) for word in service["healthcheck"]["test"]]
    check = await asyncio.create_subprocess_exec(sys.executable, *arguments, stderr=PIPE)
    await check.communicate()
    return check.returncode == 0


def test_the_committed_roster_and_services_are_current():
    for path, text in team_files((ROOT / "docker-compose.yml").read_text()).items():
        assert (ROOT / path).read_text() == text, "Run: make team"


def test_the_entry_point_runs_parley_which_knows_its_version():
    command = [sys.executable, "-P", "-m", "parley_cli.container", "parley", "--version"]
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert subprocess.check_output(command, text=True) == f"parley {version}\n"


def test_the_profiles_choose_the_services():
    assert services().keys() == {"team", "admin", "wolfram", "console", "database"}
    assert services("playground").keys() - services().keys() == {"playground", "model"}
    assert services("all").keys() == {*BOTS, *ROSTER, "team", "console", "database"}


def test_each_container_is_confined_and_has_only_its_own_keys():
    keys = {f"DISCORD_{name.upper()}_TOKEN": f"secret-{name}-" for name in BOTS}
    keys |= dict.fromkeys(["GITHUB_TOKEN", "DISCORD_CLOCK_TOKEN"], "secret-team-")
    keys |= dict.fromkeys(["DISCORD_TOKEN", "OPENAI_API_KEY", "OTEL_EXPORTER_OTLP_HEADERS"], "k3y")
    config = services("*", WOLFRAM_ALPHA_APPID="app-id", **keys)
    with_app_id = {name for name in config if "app-id" in json.dumps(config[name])}
    assert with_app_id == {"wolfram", "team"}
    assert ["k3y" in json.dumps(config[name]) for name in ("team", "console")] == [True, False]
    for name, service in config.items():
        own = {name} & {*BOTS, "team"}
        assert set(re.findall(r"secret-(\w+)-", json.dumps(service))) == own
        assert service["user"] in ("parley", "postgres", "searxng")
        assert service["restart"] == "unless-stopped"
        assert service["healthcheck"]["test"]
        assert {port["host_ip"] for port in service.get("ports", [])} <= {"127.0.0.1"}
        if name in BOTS:
            assert service["command"] == ["parley", "run", name]
            assert int(service["stop_grace_period"][:-1]) > Settings().drain_seconds


def test_every_setting_reaches_a_container():
    passed = {key for service in services("*").values() for key in service["environment"]}
    fixed = {"DATA_DIR", "BOT_TOKENS", "BOT_IDS"}
    assert {name.upper() for name in Settings.model_fields} - passed <= fixed


def test_the_bots_get_the_settings_for_traces_and_can_reach_the_host():
    config = services("all", OTEL_EXPORTER_OTLP_ENDPOINT="http://collector:4318")
    for service in map(config.get, ["team", *ROSTER]):
        assert service["environment"]["OTEL_EXPORTER_OTLP_ENDPOINT"] == "http://collector:4318"
        assert f"{service['environment']['HOST_GATEWAY']}=host-gateway" in service["extra_hosts"]


@pytest.mark.parametrize(
    ("keys", "in_team"),
    [
        ([], ["clock"]),
        (["DISCORD_TOKEN"], [*ROSTER, "clock"]),
        (["DISCORD_ADMIN_TOKEN", "DISCORD_WOLFRAM_TOKEN"], []),
        (["DISCORD_ADMIN_TOKEN", "DISCORD_CLOCK_TOKEN"], ["clock"]),
        (["DISCORD_TOKEN", "DISCORD_ADMIN_TOKEN"], [*ROSTER[1:], "clock"]),
        (["DISCORD_TOKEN", "OWN_CONTAINERS"], [*ROSTER[2:], "clock"]),
    ],
)
def test_no_agent_runs_in_two_containers(keys, in_team):
    config = services("all", **dict.fromkeys(keys, "Admin, wolfram"))
    given = {name: without_blanks(environment(config[name], {})) for name in ["team", *ROSTER]}
    roster = [*load_roster(), Entry(name="clock", kind="mcp"), Entry(name="x", kind="external")]
    assert [entry.name for entry in run_by_team(roster, given["team"])] == in_team
    assert [name for name in ROSTER if is_left_to_team(name, given[name])] == in_team[:-1]


async def test_team_runs_an_added_mcp_agent_on_the_shared_token_and_gives_it_its_key(
    postgres, model
):
    server = "import os; from mcp.server import MCPServer; s = MCPServer('s'); "
    server += "s.tool('size', description='Size.')(lambda: len(os.environ['VAULT_KEY'])); s.run()"
    vault = {"name": "vault", "kind": "mcp", "description": "Vault.", "env": ["VAULT_KEY"]}
    roster = [vault | {"command": [sys.executable, "-c", server]}]
    Path("agents.yaml").write_text(json.dumps({"agents": roster}))  # noqa: ASYNC240
    async with Playground() as playground:
        keys = {"DISCORD_API_BASE": playground.api_base, "OPENAI_BASE_URL": model.url}
        keys |= {"DISCORD_TOKEN": playground.add_bot("Parley", is_shared=True).token}
        config = services(DATABASE_URL=postgres.new_database(), VAULT_KEY="1234567", **keys)
        ours, idle = {"9100": 0, "9099": free_port()}, {"9100": free_port()}
        async with (
            container(config["team"], ours) as team,
            container(config["admin"], idle) as admin,
        ):
            assert b"it runs in the `team` service" in await admin.stdout.readline()
            await until(lambda: is_healthy(config["admin"], idle))
            await team.stdout.readuntil(b"Ready: vault")
            assert await is_healthy(config["team"], ours)
            channel = playground.add_channel("c")
            playground.add_person("ada").say(channel, "@Parley vault: size")
            posted = playground.messages.by_channel[channel.id].values()
            await until(lambda: any(m.content.startswith("**[Vault]**\n7") for m in posted))
        assert (team.returncode, admin.returncode) == (0, 0)


async def test_the_console_prints_its_link_and_shows_the_chat_that_the_bots_use(postgres, model):
    keys = {"DATABASE_URL": postgres.new_database(), "OPENAI_BASE_URL": model.url}
    service = services(DISCORD_ADMIN_TOKEN="token", **keys)["console"]
    places = {"8767": (port := free_port())}
    async with (
        container(service, places) as console,
        aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as http,
    ):
        link, origin = (await console.stdout.readline()).split()[0], f"http://127.0.0.1:{port}"
        assert await is_healthy(service, places)
        form, headers = {"token": link.decode()}, {"Origin": origin}
        overview = await http.post(f"{origin}/sign-in", data=form, headers=headers)
        assert "0 online, in Discord" in await overview.text()
        assert "docker compose exec team parley doctor" in await overview.text()


async def test_a_loopback_address_with_no_server_in_the_container_means_the_host(
    model, monkeypatch
):
    closed = f"http://me:pw@localhost:{free_port()}/v1"
    assert through_gateway(closed) == closed
    monkeypatch.setenv("HOST_GATEWAY", "gateway")
    assert through_gateway(closed) == closed.replace("localhost", "gateway")
    assert through_gateway(model.url) == model.url

    monkeypatch.setenv("HOST_GATEWAY", "127.0.0.1")
    client = Model(Settings(openai_base_url=model.url.replace("127.0.0.1", "[::1]")), backoff=0.01)
    assert (await client.complete([{"role": "user", "content": "Hello"}], None)).text
    await client.close()


async def test_the_team_starts_together_on_an_empty_database_and_answers(postgres, model):
    config = services("*", OPENAI_BASE_URL=model.url)
    shared = {"postgresql://parley@database:5432/parley": postgres.new_database()}
    shared |= {"//playground": "//localhost", "8765": (port := free_port()), "8766": free_port()}
    places = {name: shared | {"9100": free_port()} for name in ["playground", *ROSTER]}
    able = {*ROSTER} - {"artist"}  # whose container idles, since this server makes no pictures
    async with AsyncExitStack() as stack:
        running = {
            name: await stack.enter_async_context(container(config[name], places[name]))
            for name in places
        }
        for name, process in running.items():
            assert await process.stdout.readline()
            await until(lambda name=name: is_healthy(config[name], places[name]))

        http = await stack.enter_async_context(aiohttp.ClientSession())
        page = await http.ws_connect(f"http://127.0.0.1:{port}/page")
        welcome = await page.receive_json()
        assert {u["name"].lower() for u in welcome["users"] if u["online"]} == {*able, "visitor"}
        assert (await http.get(welcome["panels"][0]["url"])).status == 200
        text = "@Admin what is 48213 times 977?"
        await page.send_json({"type": "say", "channel": welcome["channels"][0]["id"], "text": text})
        while "The final answer is" not in (frame := await page.receive_str()):
            pass
        assert "The final answer is 47104101" in frame

        for name in ROSTER:
            running[name].terminate()
        assert [await running[name].wait() for name in ROSTER] == [0] * len(ROSTER)


async def test_a_bad_token_is_tried_once_and_the_container_stays_unhealthy(postgres, model):
    async with Playground() as playground:
        logins = []
        playground.api.observers.append(logins.append)
        keys = {"DISCORD_API_BASE": playground.api_base, "OPENAI_BASE_URL": model.url}
        keys |= {"DATABASE_URL": postgres.new_database(), "DISCORD_ADMIN_TOKEN": "wrong"}
        admin = services(**keys)["admin"]
        admin["environment"]["METRICS_PORT"] = str(port := free_port())
        async with container(admin, {}) as process:
            said = await process.stderr.readuntil(b"a restart would not help")
            assert b"DISCORD_ADMIN_TOKEN was rejected" in said
            assert not await is_healthy(admin, {"9100": port})
            assert (process.returncode, [login.status for login in logins]) == (None, [401])
        assert process.returncode == BAD_SETUP


async def test_a_container_that_restarts_on_a_slip_runs_its_last_good_entry(postgres, model):
    async with Playground() as playground:
        keys = {"DISCORD_API_BASE": playground.api_base, "OPENAI_BASE_URL": model.url}
        keys |= {"DISCORD_ADMIN_TOKEN": playground.add_bot("Admin").token}
        admin = services(DATABASE_URL=postgres.new_database(), **keys)["admin"]
        for kind in ("controller", "controler", "["):
            Path("agents.yaml").write_text(f"agents: [{{name: admin, kind: {kind}}}]")  # noqa: ASYNC240
            async with container(admin, {"9100": 0}) as process:
                assert await asyncio.wait_for(process.stdout.readline(), 60) == b"Ready: admin\n"


async def test_team_keeps_its_last_good_roster_over_its_own_restart(model):
    async with Playground() as playground:
        keys = {"DISCORD_API_BASE": playground.api_base, "OPENAI_BASE_URL": model.url}
        keys |= {"DISCORD_BOSS_TOKEN": playground.add_bot("Boss").token, "BOT_SERVICES": "admin"}
        entry_point = ["python", "-P", "-m", "parley_cli.container"]
        team = {"entrypoint": entry_point, "command": ["parley", "up"], "environment": keys}
        for rest in ("kind: controller", "kind: controler", "knd: controller", "kind: ["):
            Path("agents.yaml").write_text(f"agents: [{{name: boss, {rest}}}]")  # noqa: ASYNC240
            async with container(team, {}) as process:
                await asyncio.wait_for(process.stdout.readuntil(b"Ready: boss"), 60)
                if rest != "kind: controller":
                    await process.stderr.readuntil(b"starts with its last good")


async def test_a_bot_with_no_model_waits_for_the_models_container_and_reaches_it(
    model, monkeypatch
):
    config = services("local-model", LOCAL_MODEL="missing.gguf", DISCORD_ADMIN_TOKEN="token")
    places = {"//model": "//127.0.0.1", "8080": free_port()}
    waiting = asyncio.to_thread(with_stand_ins, "admin", environment(config["admin"], places))
    monkeypatch.setenv("OPENAI_BASE_URL", model.url)
    async with container(config["model"], places):
        client = Model(load_settings(environ := await waiting), backoff=0.01)
        assert await is_healthy(config["model"], places)
        with pytest.raises(ModelError, match=r"missing\.gguf is neither a file nor a model"):
            await client.complete([{"role": "user", "content": "Hello"}], None)
        await client.close()
    assert client.is_local
    assert [value for key, value in environ.items() if BOT_KEY.fullmatch(key)] == ["token"]


def test_a_crash_loop_stays_within_discords_logins_for_a_day():
    for lived in (0, 3, 11, SHORTEST_LIFE, 5000):
        assert 86_400 / (lived + rest_after(1, lived)) < 1000
    assert (rest_after(1, 5000), rest_after(0, 1)) == (0, 0)
