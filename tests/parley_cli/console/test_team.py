# ruff: noqa: ASYNC240
import errno
import html
import re
from pathlib import Path

import pytest

from agents.roster import load_roster
from parley.settings import Settings
from parley_cli.console import team
from parley_cli.console.checks import CHECKS
from parley_cli.console.worker import without_secrets
from tests.support.waiting import until

FILE = Path("agents.yaml")
ROSTER = """\
# Ours.
agents:
  - name: admin
    kind: controller  # the lead
  - name: vault
    kind: mcp
    description: Keeps things.
    options:
      command: [secret-program, --secret-flag]
      persona: Old.
models:
  big: {model: large, base_url: "http://127.0.0.1:9/secret-path", api_key_env: SECRET_NAME}
"""


@pytest.fixture(autouse=True)
def roster(no_keys):
    FILE.write_text(ROSTER)


@pytest.fixture
def unchecked(owner, monkeypatch):
    """For the tests that are not about the check, which takes a process."""

    async def passes(*_):
        pass

    monkeypatch.setattr(owner.app[CHECKS], "check_entry", passes)


async def edit(owner, agent, status=200, /, **form):
    version = re.search('name="version" value="(.*?)"', await owner.get(f"/team/agents/{agent}"))[1]
    return await owner.post(f"/team/agents/{agent}", status, **{"version": version} | form)


async def test_a_prompt_agent_is_checked_then_added_and_can_be_removed(owner):
    poet = {"name": "@Poet", "description": "Poems.", "prompt": "Rhyme.\r\nAlways.", "asks": "some"}
    page = await owner.post("/team/new", 400, **poet, input0="with no request")
    assert 'Not saved: this agent needs "examples.0.request"' in html.unescape(page)
    assert "Rhyme.\nAlways." in page
    assert "two agents" in await owner.post("/team/new", 400, **poet | {"name": "admin"})
    assert "cannot be a name" in await owner.post("/team/new", 400, **poet | {"name": "my poet"})
    assert FILE.read_text() == ROSTER

    assert "Added the agent poet" in await owner.post("/team/new", **poet, request1="a haiku")
    given = {"prompt": "Rhyme.\nAlways.", "agents": [], "examples": ["a haiku"]}
    assert (load_roster()[2].kind, load_roster()[2].given) == ("prompt", given)
    await owner.post("/team/agents/admin/remove", 404)
    await owner.post("/team/agents/poet/remove")
    assert FILE.read_text().split() == ROSTER.split()


async def test_commands_code_addresses_and_keys_are_neither_shown_nor_set(owner, unchecked):
    for path in ("/", "/team", "/team/new", "/team/agents/vault"):
        assert "secret" not in (await owner.get(path)).lower()
    others = {"command": "x", "kind": "python", "options": "x", "prompt": "x", "name": "x"}
    await edit(owner, "vault", persona="New.\nurl: http://x", model="big, small", **others)
    assert load_roster()[1].given == {
        "command": ["secret-program", "--secret-flag"],
        "persona": "New.\nurl: http://x",
        "model": ["big", "small"],
    }
    assert "Changed vault: persona, model." in await owner.get("/changes")
    said = "secret-program --secret-flag at http://127.0.0.1:9/secret-path, or 127.0.0.1:9, failed"
    assert without_secrets(said, Settings(), load_roster()) == (
        "[hidden] [hidden] at [hidden], or [hidden], failed"
    )


async def test_a_file_from_windows_keeps_its_form_and_its_place(owner, unchecked):
    as_saved = lambda text: text.replace("\n", "\r\n").encode("utf-8-sig")  # noqa: E731
    FILE.write_bytes(as_saved(ROSTER))
    inode = FILE.stat().st_ino
    await edit(owner, "vault", persona="Ça.")
    assert (FILE.read_bytes(), FILE.stat().st_ino) == (as_saved(ROSTER.replace("Old", "Ça")), inode)


async def test_with_no_file_the_default_roster_is_saved_with_the_change(owner):
    FILE.unlink()
    names = [entry.name for entry in load_roster()]
    await owner.post("/team/personas", name="pirate", persona="Arr.", is_new="yes")
    await owner.post("/team/personas", 400, name="pirate", persona="Oh.", is_new="yes")
    assert [entry.name for entry in load_roster(FILE)] == names
    assert load_roster()[0].personas == {"pirate": "Arr."}
    await owner.post("/team/personas", name="pirate", remove="yes")
    assert "personas" not in FILE.read_text()


async def test_an_edit_made_meanwhile_is_not_overwritten(owner, unchecked):
    assert "changed meanwhile" in await edit(owner, "vault", 400, persona="Mine.", version="older")
    assert FILE.read_text() == ROSTER


async def test_a_read_only_file_gives_the_lines_to_paste(owner, unchecked, monkeypatch):
    def refuse(*_):  # as a mount does, even to root
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(team, "save_roster", refuse)
    page = await edit(owner, "vault", 400, persona="Old.", model="big")
    assert "agents:\n  - name: vault\n    model: big</pre>" in page


async def test_a_broken_roster_is_named_and_left_alone(owner):
    FILE.write_text("agents:\n\t- name: a")
    for page in (
        await owner.get("/"),
        await owner.post("/team/personas", 400, name="a", persona="b"),
    ):
        assert "agents.yaml, line 2" in page


async def test_the_overview_has_doctors_findings_with_their_fixes(owner, model, monkeypatch):
    FILE.write_text("agents: [{name: admin, kind: controller, persna: x}]")
    monkeypatch.setenv("OPENAI_BASE_URL", model.url)
    await owner.get("/")
    assert model.requests == []  # it costs money, so only the button runs it
    assert "Checking…" in await owner.post("/doctor")
    await until(lambda: owner.app[CHECKS].found_at)
    page = html.unescape(await owner.get("/"))
    assert 'Did you mean "persona"?' in page
    assert "<b>Fix:</b> parley init" in page
    assert "at [hidden], answers" in page
