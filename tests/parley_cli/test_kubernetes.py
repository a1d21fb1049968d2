"""`parley kubernetes`. A real API server judges the manifests, and pods run as processes."""

import asyncio
import json
from pathlib import Path

import aiohttp
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

import parley_cli.commands.kubernetes  # noqa: F401
from agents.roster import load_roster
from parley.errors import SetupError
from parley_cli.app import app
from parley_cli.kubernetes.manifests import as_yaml
from playground import Playground
from tests.parley_cli.test_compose import container
from tests.support.api_server import running_api_server
from tests.support.deployment import Deployment
from tests.support.postgres import free_port
from tests.support.scripted_model import finish

ROSTER = """\
# Équipe ☕
models:
  quick: {model: q, base_url: "https://quick.example/v1", api_key_env: QUICK_KEY}
  deep: {model: d, base_url: "https://deep.example/v1", api_key_env: DEEP_KEY}
agents:
  - {name: admin, kind: controller}
  - {name: wolfram, kind: wolfram, model: quick}
  - {name: git_hub, kind: mcp, command: "server --token ${GH_TOKEN}", env: [GH_ORG, MODE=x]}
  - {name: y, kind: python, code: "custom/dice.py:roll"}
  - {name: artist, kind: artist, base_url: "https://art.example/v1", api_key_env: ART_KEY}
  - {name: other, kind: external, id: 5, description: Someone else's.}
"""
COLLECTIONS = {
    "ConfigMap": "/api/v1/namespaces/team/configmaps",
    "Deployment": "/apis/apps/v1/namespaces/team/deployments",
    "PodDisruptionBudget": "/apis/policy/v1/namespaces/team/poddisruptionbudgets",
}


@pytest.fixture(autouse=True)
def no_logging(monkeypatch):
    monkeypatch.setattr("parley.startup.start_logging", lambda *_: None)


def run(*options, roster=None):
    if roster:
        Path("agents.yaml").write_text(roster)
    arguments = ["kubernetes", "--image", "registry.example/parley:1", *options]
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


def objects(*options, roster=None):
    return list(yaml.load_all(run(*options, roster=roster).stdout, yaml.CSafeLoader))


def of_kind(kind, found):
    return {each["metadata"]["name"]: each["spec"] for each in found if each["kind"] == kind}


def bot_in(deployment):
    [bot] = deployment["template"]["spec"]["containers"]
    return bot


def environment(deployment, secret):
    """As the kubelet makes it."""
    env = bot_in(deployment)["env"]
    keys = {e["name"]: e["valueFrom"]["secretKeyRef"] for e in env if "valueFrom" in e}
    fixed = {each["name"]: each["value"] for each in env if "value" in each}
    wanted = {name: r["key"] for name, r in keys.items() if r["key"] in secret or not r["optional"]}
    return fixed | {name: secret[key] for name, key in wanted.items()}


async def test_a_real_api_server_takes_them_under_its_strictest_policy(tmp_path):
    found = [*objects(), *objects("--replicas=2", "--shards=2", roster=ROSTER)]
    strict = {"fieldValidation": "Strict", "dryRun": "All"}
    async with running_api_server(tmp_path) as cluster:

        async def create(path, body, params=strict):
            as_text = {"data": as_yaml([body]), "headers": {"Content-Type": "application/yaml"}}
            async with cluster.post(path, params=params, **as_text) as response:
                said = await response.json()
                return response.headers.get("Warning") or said.get("message")

        policy = {"pod-security.kubernetes.io/enforce": "restricted"}
        team = {"metadata": {"name": "team", "labels": policy}}
        assert not await create("/api/v1/namespaces", team, params={})
        for each in found:
            assert not await create(COLLECTIONS[each["kind"]], each)
        pods = "/api/v1/namespaces/team/pods"
        for name, deployment in of_kind("Deployment", found).items():
            (pod := deployment["template"])["metadata"]["name"] = name
            assert not await create(pods, pod)

        pod["spec"]["securityContext"]["runAsUser"] = 0
        assert "violates PodSecurity" in await create(pods, pod)
        assert "unknown field" in await create(pods, pod | {"replicas": 2})


def test_each_pod_can_read_only_its_own_keys_and_no_value_is_written():
    own = ["DISCORD_ADMIN_TOKEN", "DISCORD_GIT_HUB_TOKEN", "WOLFRAM_ALPHA_APPID", "SEARXNG_URL"]
    own += ["QUICK_KEY", "DEEP_KEY", "GH_TOKEN", "GH_ORG", "MODE", "DICE_KEY", "ART_KEY"]
    secret = dict.fromkeys([*own, "OPENAI_API_KEY"], "http://hush")
    secret["DATABASE_URL"] = "postgresql://hush"
    Path(".env").write_text("".join(f"{key}={value}\n" for key, value in secret.items()))
    found = objects("--key", "y=DICE_KEY", roster=ROSTER)
    given = {name: environment(spec, secret) for name, spec in of_kind("Deployment", found).items()}
    assert {name: env.keys() & own for name, env in given.items()} == {
        "parley-admin": {"DISCORD_ADMIN_TOKEN", "QUICK_KEY", "DEEP_KEY"},
        "parley-wolfram": {"WOLFRAM_ALPHA_APPID", "QUICK_KEY"},
        "parley-git-hub": {"DISCORD_GIT_HUB_TOKEN", "GH_TOKEN", "GH_ORG"},
        "parley-y": {"DICE_KEY"},
        "parley-artist": {"ART_KEY"},
    }
    assert all({"DATABASE_URL", "OPENAI_API_KEY"} <= env.keys() for env in given.values())
    assert "hush" not in json.dumps(found)
    assert found[0]["data"] == {"agents.yaml": ROSTER}


def test_with_no_roster_file_the_default_team_is_deployed():
    names = [f"parley-{entry.name}" for entry in load_roster()]
    assert list(of_kind("Deployment", objects())) == names


def test_replicas_and_shards_multiply():
    found = objects("--only=admin,wolfram", "--replicas=Admin=3", "--replicas=1", "--shards=2")
    secret = {"DATABASE_URL": "", "SHARD_IDS": "7"}
    shown = {
        name: (spec["replicas"], env["SHARD_IDS"], env["SHARD_COUNT"])
        for name, spec in of_kind("Deployment", found).items()
        if (env := environment(spec, secret))
    }
    assert shown == {
        "parley-admin-shard-0": (3, "0", "2"),
        "parley-admin-shard-1": (3, "1", "2"),
        "parley-wolfram-shard-0": (1, "0", "2"),
        "parley-wolfram-shard-1": (1, "1", "2"),
    }
    assert list(of_kind("PodDisruptionBudget", found)) == list(shown)[:2]


def test_pods_are_replaced_for_a_new_roster_and_get_time_to_drain(monkeypatch):
    def pod(roster):
        [spec] = of_kind("Deployment", objects("--only=admin", roster=roster)).values()
        return spec["template"]

    assert pod(ROSTER) == pod(ROSTER) != pod(ROSTER.replace("model: q", "model: r"))
    monkeypatch.setenv("DRAIN_SECONDS", "90.5")
    assert pod(ROSTER)["spec"]["terminationGracePeriodSeconds"] == 106


@given(st.lists(st.sampled_from([*"yé☕ \t\r\n#:|'\x85\0", "---", "null"])).map("".join))
def test_any_roster_text_survives(text):
    assert yaml.safe_load(as_yaml([{"data": text}])) == {"data": text}


@pytest.mark.parametrize(
    ("entry", "options", "said"),
    [
        ("{name: a, kind: controler}", [], 'line 1: there is no kind "controler"'),
        ("{name: a, kind: mcp, comand: x}", [], 'Did you mean "command"'),
        ("{name: a_, kind: wolfram}", [], "cannot end in - or _"),
        ("{name: a, kind: external, id: 5}", [], "runs nothing"),
        ("{name: a, kind: wolfram}", ["--replicas=b=2"], 'No agent is named "b"'),
    ],
)
def test_a_mistake_is_found_before_anything_is_deployed(entry, options, said):
    with pytest.raises(SetupError, match=said):
        run(*options, roster=f"agents: [{entry}]")


@pytest.mark.parametrize("option", ["--replicas=two", "--replicas=-1", "--key=sk-hush", "--image="])
def test_a_bad_option_is_named(option):
    result = run(option)
    assert (result.exit_code, result.stdout) == (2, "")
    assert option.partition("=")[0] in result.stderr
    assert "hush" not in result.stderr


def test_what_would_not_reach_the_cluster_is_named():
    assert not run("--only=admin").stderr
    good = (
        "\ufeffDATABASE_URL=postgresql://db/p?a=b\r\n DISCORD_TOKEN=t\r\nOPENAI_API_KEY=k\r\nA=\n"
    )
    Path(".env").write_text(good)
    assert not run("--only=admin").stderr

    Path(".env").write_text("A='hush'\nexport B=hush\nC=hush # why\nd=hush\nE=hush\n")
    Path("library").mkdir()
    Path("library/rules.md").touch()
    said = run("--only=librarian").stderr
    for part in ("A, B, C, D in .env", "DATABASE_URL", "for librarian", "local model", "library/"):
        assert part in said
    assert "hush" not in said


async def test_a_pod_passes_its_probes_and_finishes_its_answer_after_sigterm(postgres, model):
    asked, may_answer, port = asyncio.Event(), asyncio.Event(), free_port()

    async def slow(body):
        asked.set()
        await may_answer.wait()
        return finish("Hello.")

    async def probe(name):
        path = bot[name]["httpGet"]["path"]
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as response:
            return response.status

    model.brain = slow
    [spec] = of_kind("Deployment", objects("--only=admin")).values()
    bot = bot_in(spec)
    async with Playground() as chat:
        team = Deployment(chat, model, ["admin"])
        secret = {"DATABASE_URL": postgres.new_database(), "OPENAI_BASE_URL": model.url}
        secret |= {"DISCORD_API_BASE": chat.api_base}
        secret |= {"DISCORD_ADMIN_TOKEN": team.accounts["admin"].token}
        pod = {"entrypoint": bot["command"], "command": bot["args"]}
        pod["environment"] = environment(spec, secret)
        async with container(pod, {str(bot["ports"][0]["containerPort"]): port}) as process:
            await process.stdout.readuntil(b"Ready: admin")
            assert [await probe("startupProbe"), await probe("readinessProbe")] == [200, 200]
            question = chat.add_person("ada").say(chat.add_channel("c"), "@Admin hi")
            await asked.wait()
            process.terminate()
            while await probe("readinessProbe") == 200:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
            assert await probe("livenessProbe") == 200
            may_answer.set()
            assert (await team.answer(question)).content == "Hello."
            assert await process.wait() == 0
