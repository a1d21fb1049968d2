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
POET = {"name": "@Poet", "description": "Poems.", "prompt": "Rhyme.\r\nAlways.", "asks": "some"}


@pytest.fixture(autouse=True)
def roster(no_keys):
    FILE.write_text(ROSTER)


@pytest.fixture
def unchecked(owner, monkeypatch):
    """For the tests that are not about the check, which takes a process."""

    async def passes(*_):
        pass

    monkeypatch.setattr(owner.app[CHECKS], "check_entry", passes)


async def opened(owner, agent):
    """What a browser would send from that agent's page, if nothing were typed."""
    return fields_of(await owner.get(f"/team/agents/{agent}"))


def fields_of(page):
    fields = re.findall(r'<input (?:type="hidden" )?name="(\w+)" value="(.*?)"', page)
    fields += re.findall(r'(?s)<textarea name="(\w+)".*?>(.*?)</textarea>', page)
    return {name: html.unescape(value) for name, value in fields}


async def edit(owner, agent, status=200, /, **typed):
    return await owner.post(f"/team/agents/{agent}", status, **await opened(owner, agent) | typed)


async def test_a_new_agent_is_created_on_trial_even_where_keys_are_withheld(owner, monkeypatch):
    monkeypatch.setenv("STAND_IN_KEY", "withheld")
    page = await owner.post("/team/new", 400, **POET | {"model": "big", "agents": "valut"})
    assert 'Not saved: there is no agent "valut"' in html.unescape(page)  # it got past the key
    assert "Rhyme.\nAlways." in page
    assert FILE.read_text() == ROSTER


async def test_a_prompt_agent_is_added_and_removed(owner, unchecked):
    assert "two agents" in await owner.post("/team/new", 400, **POET | {"name": "admin"})
    assert "cannot be a name" in await owner.post("/team/new", 400, **POET | {"name": "my poet"})
    assert "Added the agent poet" in await owner.post("/team/new", **POET, request1="a haiku")
    given = {"prompt": "Rhyme.\nAlways.", "agents": [], "examples": ["a haiku"]}
    assert (load_roster()[2].kind, load_roster()[2].given) == ("prompt", given)

    await owner.post("/team/new", **POET | {"name": "critic", "agents": "poet"})
    assert "whom critic may ask" in await owner.post("/team/agents/poet/remove", 400)
    await owner.post("/team/agents/admin/remove", 404)
    for name in ("critic", "poet"):
        await owner.post(f"/team/agents/{name}/remove")
    assert FILE.read_text().split() == ROSTER.split()


async def test_an_address_or_a_key_in_the_wrong_place_is_neither_shown_nor_set(owner, unchecked):
    misplaced = """\
      persona: {token: secret}
      model: [{api_key: secret}, "http://secret.example", big]"""
    FILE.write_text(text := ROSTER.replace("      persona: Old.", misplaced))
    for path in ("/team", "/team/agents/vault"):
        assert "secret" not in await owner.get(path)
    assert "goes in a profile" in await edit(owner, "vault", 400, model="big, http://127.0.0.1:9")
    assert "goes in a profile" in await owner.post("/team/new", 400, **POET, model="http://x")
    await edit(owner, "vault")
    assert FILE.read_text() == text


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
    await owner.post("/team/personas", name="pirate", was="Arr.", remove="yes")
    assert "personas" not in FILE.read_text()


async def test_an_edit_made_meanwhile_is_replaced_only_after_a_warning(owner, unchecked):
    form = await opened(owner, "vault")
    FILE.write_text(ROSTER.replace("Old.", "Theirs.\n      model: big"))
    page = await owner.post("/team/agents/vault", 400, **form | {"persona": "Mine."})
    assert "(persona) was changed meanwhile" in page
    assert load_roster()[1].given["persona"] == "Theirs."
    await owner.post("/team/agents/vault", **fields_of(page))
    assert FILE.read_text() == ROSTER.replace("Old.", "Mine.\n      model: big")


async def test_so_is_an_edit_of_a_channels_persona(owner):
    FILE.write_text(ROSTER + "personas:\n  pirate: Theirs.\n")
    page = await owner.post("/team/personas", 400, name="pirate", was="Arr.", persona="Mine.")
    assert "changed meanwhile" in page
    assert 'name="was" value="Theirs."' in page
    await owner.post("/team/personas", name="pirate", was="Theirs.", persona="Mine.")
    assert load_roster()[0].personas == {"pirate": "Mine."}


async def test_an_edit_made_during_the_check_is_kept(owner, monkeypatch):
    async def edit_by_hand(*_):
        FILE.write_text(ROSTER + "# More.\n")

    monkeypatch.setattr(owner.app[CHECKS], "check_entry", edit_by_hand)
    assert "changed during the check" in await edit(owner, "vault", 400, persona="Mine.")
    assert FILE.read_text() == ROSTER + "# More.\n"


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
