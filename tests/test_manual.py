"""Checks the commands, settings, rosters, paths and links of the manual against the product."""

import importlib
import re
import shlex
from contextlib import suppress
from pathlib import Path

import pytest
import typer
import yaml
from markdown_it import MarkdownIt

import parley_cli
from agents import kind_of
from agents.mcp.cli import USUAL_PORT as SIGN_IN_PORT
from agents.roster import load_roster
from bots.declaring import declarations_of
from parley.roster import parse_roster
from parley.settings import BOT_KEY, Settings, load_settings
from parley_cli import up, world_view
from parley_cli.scene import read_scene

ROOT = Path(__file__).parents[1]
MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
CHANGELOG = ROOT / "CHANGELOG.md"  # it also names what is gone, so only its links are checked
MARKDOWN = MarkdownIt("js-default")  # with tables
BLOCKS = {page: MARKDOWN.parse(page.read_text("utf-8")) for page in [*MANUAL, CHANGELOG]}

# `parley`, at the start of a line, after settings, or as what a container is told to run.
COMMAND = re.compile(r"(?:^(?:\w+=\S+ )*|\bexec .*?(?:team|--) |\" parley )parley( .*)")
SETTING = re.compile(r"\b[A-Z]{2,}(?:_[A-Z]+)+\b")
NOT_SETTINGS = {"CAMEL_TASK_DONE", "COMPOSE_PROFILES", "OLLAMA_HOST"}
OWNERS_KEY = re.compile(r"[A-Z]+_(KEY|SECRET)|GITHUB_TOKEN|OPENROUTER_API_KEY")


def spans(page, *types):
    inline = (child for block in BLOCKS[page] for child in block.children or ())
    return [token for token in inline if token.type in types]


def examples(language=None):
    """Each fenced block, with its page's name."""
    fences = [(page, block) for page in MANUAL for block in BLOCKS[page] if block.type == "fence"]
    return [(page.name, each.content) for page, each in fences if language in (None, each.info)]


def code_lines():
    """Each code span and each line of a fenced block, with its page's name."""
    lines = [(page.name, span.content) for page in MANUAL for span in spans(page, "code_inline")]
    unwrapped = [(name, re.sub(r"\\\n|\n +(?=\[--)", " ", text)) for name, text in examples()]
    return lines + [(name, line) for name, text in unwrapped for line in text.splitlines()]


def found(pattern):
    return [(name, match) for name, line in code_lines() for match in re.finditer(pattern, line)]


def arguments_of(text):
    """A synopsis gets all that is optional in it, the first of any choice, and a number for N."""
    text = re.split(r" [>|] ", text)[0]
    words = shlex.split(re.sub(r"[][]|\|\w+", "", text), comments=True)
    return ["1" if word in ("N", "ID") else word for word in words]


def mistake_in(arguments, command):
    """Parses them, and runs nothing. A command's name alone is a mention, and needs no more."""
    while arguments and arguments[0] in getattr(command, "commands", ()):
        command, arguments = command.commands[arguments[0]], arguments[1:]
    if not arguments:
        return None
    if hasattr(command, "commands") and not arguments[0].startswith("-"):
        return f"No such command: {arguments[0]}"
    try:
        with suppress(typer.Exit):  # --version
            command.make_context("parley", arguments)
    except typer.TyperException as error:
        return error.format_message()


def anchors(page):
    blocks = BLOCKS[page]
    titles = [blocks[n + 1].content for n, each in enumerate(blocks) if each.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def leads_somewhere(page, link):
    name, _, anchor = link.partition("#")
    target = (page.parent / name).resolve() if name else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.fixture(scope="module")
def cli():
    with suppress(SystemExit):
        parley_cli.main(["--version"])  # which loads the agents' verbs too
    return typer.main.get_group(parley_cli.app)


def test_every_command_line_parses(cli):
    Path("new-documents").mkdir()  # an example's own folder
    lines = [(name, match[1]) for name, match in found(COMMAND)]
    mistakes = [(*line, why) for line in lines if (why := mistake_in(arguments_of(line[1]), cli))]
    assert len(lines) > 50 and mistakes == []


@pytest.mark.parametrize("line", ["upp", "up --prot 1", "up --port x", "rename a", "answers add"])
def test_a_wrong_command_line_would_be_noticed(cli, line):
    assert mistake_in(line.split(), cli)


def test_every_verb_and_flag_is_in_the_manual(cli):
    words = {match[0] for _, match in found(r"[\w-]+")}
    verbs = cli.commands
    options = [option for verb in verbs.values() for option in verb.params]
    flags = [[*each.opts, *each.secondary_opts] for each in options if each.opts[0][0] == "-"]
    assert [names for names in [*flags, *zip(verbs)] if not words & {*names}] == []


async def test_every_slash_command_exists():
    declared = await declarations_of([entry.name for entry in load_roster()])
    commands = {}
    for command in (each for of_agent in declared.values() for each in of_agent):
        parts = [each["name"] for each in command.get("options", ()) if each["type"] == 1]
        commands.setdefault(command["name"], set()).update(parts)
    used = [(name, *each.groups()) for name, each in found(r"^(?:\w+ +)?/([a-z]+)(?: (\w+)|$)")]
    unknown = [
        (name, command, part)
        for name, command, part in used
        if command not in {*commands, "healthz", "metrics"}
        or (part and commands[command] and part not in commands[command])
    ]
    assert len(used) > 30 and unknown == []


def test_every_setting_that_is_named_exists():
    known = {name.upper() for name in Settings.model_fields} | NOT_SETTINGS
    known |= set(SETTING.findall((ROOT / "docker-compose.yml").read_text("utf-8")))
    named = {(name, match[0]) for name, match in found(SETTING)}
    unknown = [
        (name, key)
        for name, key in named
        if not (key in known or BOT_KEY.fullmatch(key) or OWNERS_KEY.fullmatch(key))
    ]
    assert len(named) > 50 and unknown == []


def test_every_value_of_a_setting_loads():
    pairs = [match.groups() for _, match in found(rf"^({SETTING.pattern})=(\S+)")]
    ours = [(key, value) for key, value in pairs if key.lower() in Settings.model_fields]
    assert ours
    for key, value in ours:
        assert key.lower() in load_settings({key: value}).model_fields_set


def test_every_roster_loads_with_its_options():
    rosters = [(name, yaml.safe_load(text)) for name, text in examples("yaml")]
    rosters = [(name, roster) for name, roster in rosters if "residents" not in roster]  # a town
    assert rosters
    for name, roster in rosters:
        whole = {"agents": [{"name": "admin", "kind": "controller"}]} | roster
        for entry in parse_roster(yaml.safe_dump(whole), name):
            agent = importlib.import_module(kind_of(entry).package).AGENT
            if isinstance(agent, type):  # test_documented_examples.py runs the other kinds
                entry.read_options(agent.options_type)


def test_the_scene_is_read():
    [scene] = [text for _, text in examples("json") if text.startswith('{"from"')]
    Path("scene.jsonl").write_text(scene)
    Path("a.pdf").touch()
    assert len(read_scene(Path("scene.jsonl"), ["admin"])) == len(scene.splitlines())


def test_the_address_for_signing_in_is_on_a_port_that_a_running_team_leaves_free():
    [port] = [int(match[1]) for _, match in found(r":(\d+)/callback")]
    assert port == SIGN_IN_PORT
    assert port not in (up.USUAL_PORT, world_view.USUAL_PORT, Settings().console_port)


def test_every_source_file_and_benchmark_that_is_named_exists():
    folders = "agents|benchmarks|bots|parley|parley_cli|playground|react|tests"
    files = rf"(?<![\w./-])(?:{folders})/(?:[a-z_/]+/|[\w/]+\.\w+)(?![\w/])"
    paths = [(name, match[0]) for name, match in found(files)]
    paths += [(name, f"benchmarks/{each[1]}.py") for name, each in found(r"-m benchmarks\.(\w+)")]
    assert paths and [(name, path) for name, path in paths if not (ROOT / path).exists()] == []


def test_every_link_leads_to_a_file_and_a_heading():
    links = [
        (page, token.attrs.get("href") or token.attrs["src"])
        for page in BLOCKS
        for token in spans(page, "link_open", "image")
    ]
    local = [(page, link) for page, link in links if "://" not in link]
    broken = [(page.name, link) for page, link in local if not leads_somewhere(page, link)]
    assert len(local) > 100 and broken == []
