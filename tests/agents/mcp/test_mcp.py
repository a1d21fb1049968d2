import asyncio
import socket
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from parley.errors import SetupError
from parley.people import Asker
from parley.tool_output import readable
from tests.support.programs import GIT, required
from tests.support.scripted_model import error, finish, use
from tests.support.unit_chat import UnitChat
from tests.support.waiting import until

WORKSHOP = [sys.executable, str(Path(__file__).parents[2] / "support" / "mcp_server.py")]


async def pid_of(ask):
    return int((await ask("pid")).text.split()[0])


@pytest.fixture
def repository(tmp_path):
    required(GIT)
    for command in ("init -q", "config user.name Ada", "config user.email ada@example.org"):
        subprocess.run(["git", *command.split()], check=True)
    subprocess.run(["git", "commit", "-qm", "Plant the seed", "--allow-empty"], check=True)
    return str(tmp_path)


async def test_the_git_server_gets_its_fixed_argument_and_a_listed_tool_needs_approval(
    desk, model, repository
):
    options = {"arguments": {"repo_path": repository}, "approval": "git_create_branch"}
    ask = desk.hire("mcp", command="mcp-server-git", **options)
    assert "`git_status()` Shows the working tree status" in (await ask("tools")).text
    assert "Plant the seed" in (await ask("git_log max_count=1")).text
    assert "is not of type 'integer'" in (await ask('git_log {"max_count": "x"}')).text
    assert "'repo_path' was unexpected" in (await ask("git_status repo_path=elsewhere")).text
    assert not model.requests

    chat, branch = UnitChat(), Path(".git/refs/heads/sprout")
    chat.clicks = [1, None, 0]
    for verdict in ("denied", "Nobody approved"):
        assert verdict in (await ask("git_create_branch branch_name=sprout", chat)).text
    assert not await asyncio.to_thread(branch.exists)
    # The model's first try does not fit the schema, and it is told so.
    model.replies = [
        use("git_create_branch", name="sprout"),
        use("git_create_branch", branch_name="sprout"),
        finish("Made."),
    ]
    assert (await ask("make a branch called sprout", chat)).status == "answered"
    assert "'branch_name' is a required property" in model.seen(1)
    assert 'git_create_branch {"branch_name": "sprout"}' in chat.said[-1]
    assert await asyncio.to_thread(branch.exists)


async def test_only_a_persons_own_written_out_call_makes_changes_without_approval(
    desk, model, repository
):
    options = {"arguments": {"repo_path": repository}, "tools": ["git_status", "git_reset"]}
    ask, chat = desk.hire("mcp", command="mcp-server-git", **options), UnitChat()
    model.replies = [use("git_status"), finish("None."), use("git_reset")]
    assert "On branch" in (await ask("any changes?", chat)).receipts[0]
    assert "Nobody approved" in (await ask("good morning", chat)).text
    admin = Asker(9, "Admin", agent="admin")
    assert "Nobody approved" in (await ask("git_reset", chat, asker=admin)).text
    assert (await ask("git_reset", chat)).status == "answered"
    assert len(chat.said) == 2


@pytest.fixture
def search_agent(desk):
    return desk.hire("mcp", command=WORKSHOP, tools=["search", "read"])


SEARCH, READ = use("search", words="2024"), use("read", name="paper-2024")


@pytest.mark.parametrize("style", ["native", "json", "small"])
async def test_a_request_may_take_several_calls_and_each_has_its_receipt(desk, model, style):
    desk.configure(prompt_style=style)
    ask = desk.hire("mcp", command=WORKSHOP, tools=["search", "read"], persona="Be a pirate.")
    model.replies = [SEARCH, READ, finish("Arr, add 17 and 4, which makes 21.")]
    reply = await ask("find the 2024 paper and show me question 1")
    assert reply.text == "Arr, add 17 and 4, which makes 21."
    searched, read = reply.receipts
    assert searched == '`search {"words": "2024"}` gave `paper-2024`'
    assert read.startswith('`read {"name": "paper-2024"}` gave') and "17 and 4" in read
    assert [action["Action"] for action in reply.transcript["Actions"]] == ["search", "read"]
    assert len(model.requests) == 3 + (style == "small")
    assert all("Be a pirate." in model.seen(n) for n in range(3))


async def test_what_was_done_is_reported_when_the_model_then_fails(search_agent, model):
    model.replies = [SEARCH, error(401)]
    reply = await search_agent("find the 2024 paper")
    assert reply.text.endswith("This is what I had found:\n**search:** paper-2024")


async def test_a_model_that_never_finishes_is_stopped(search_agent, model):
    model.brain = lambda body: use("search", words=str(len(model.requests)))
    reply = await search_agent("look everywhere")
    assert "limit of 10 steps" in reply.text and len(reply.transcript["Actions"]) == 10


async def test_an_answer_that_no_tool_gave_says_so(search_agent, model):
    model.replies = [finish("I only have papers.")]
    reply = await search_agent("book a table")
    assert (reply.text, reply.receipts) == ("I only have papers.", ["I used no tool."])
    assert len(model.requests) == 1


async def test_a_server_that_hangs_or_dies_holds_up_nobody_and_is_restarted(desk, monkeypatch):
    monkeypatch.setattr("agents.mcp.server.HEALTH_CHECK_TIMEOUT", 0.5)
    ask = desk.hire("mcp", command=WORKSHOP, tool_time_limit=200)
    first = await pid_of(ask)
    hanging = asyncio.create_task(ask("hang"))
    await until(Path("hanging").exists)
    second = await pid_of(ask)
    assert hanging.cancel()
    await until(lambda: not psutil.pid_exists(first))
    psutil.Process(second).kill()
    await until(lambda: not psutil.pid_exists(second))
    assert "stopped before it replied" in (await ask("die")).text
    assert len({first, second, await pid_of(ask)}) == 3


async def test_a_server_gets_only_the_variables_that_are_named(desk, monkeypatch):
    monkeypatch.setenv("NOT_FOR_IT", "1")
    await asyncio.to_thread(Path(".env").write_text, "FOR_IT=1\nALSO_NOT=1\n")
    ask = desk.hire("mcp", command=WORKSHOP, env=["FOR_IT"], tools=["variables", "draw"])
    names = set((await ask("variables")).text.splitlines()[0].split())
    assert names - {"HOME", "LOGNAME", "PATH", "SHELL", "TERM", "USER", "LC_CTYPE"} == {"FOR_IT"}
    assert 'no tool "die"' in (await ask("die {}")).text
    [picture] = (await ask("draw")).files
    assert (picture.name, picture.data) == ("result-1.png", b"\x89PNG picture")


async def test_an_http_server_gets_its_header_and_a_misspelt_approval_is_refused(desk, monkeypatch):
    monkeypatch.setenv("KEY", "a-key-that-is-long-enough")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = await asyncio.create_subprocess_exec(*WORKSHOP, str(port))
    try:
        await until(
            lambda: any(c.status == "LISTEN" for c in psutil.Process(server.pid).net_connections())
        )
        url = f"http://127.0.0.1:{port}/mcp"
        ask = desk.hire("mcp", url=url, headers={"Authorization": "Bearer ${KEY}"})
        assert (await ask("header name=authorization")).text == "Bearer [key]"
        hasty = desk.hire("mcp", url=url, tool_time_limit=0.1)
        assert "did not reply within 0.1 seconds" in (await hasty("note text=x seconds=1")).text
        misspelt = desk.hire("mcp", url=url, approval=["notes"])
        assert 'no tool "notes". Did you mean "note"?' in (await misspelt("note text=x")).text
    finally:
        server.kill()
        await server.wait()
    assert "could not be reached" in (await ask("pid")).text


async def test_a_call_that_a_restart_interrupted_is_not_made_again(stage):
    options = {"kind": "mcp", "command": WORKSHOP}
    await stage.start("shop", **options)
    question = stage.ada.say(stage.channel, "@Shop note text=x seconds=1")
    await until(Path("notes.txt").exists)
    await stage.stop("shop")
    await stage.start("shop", **options)
    assert "I did not repeat it" in (await stage.answer(question, "shop")).content
    assert await asyncio.to_thread(Path("notes.txt").read_text) == "x"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, 'give either "command"'),
        ({"command": "no-such-server"}, "there is no program"),
        ({"command": "git 'open"}, "No closing quotation"),
        ({"command": "git", "env": ["UNSET_KEY"]}, "UNSET_KEY is not set. Add it to .env"),
        ({"command": "git", "headers": {"a": "b"}}, '"headers" goes with "url"'),
        ({"command": "git", "description": ""}, 'needs "description"'),
    ],
)
async def test_a_mistake_in_the_entry_is_found_at_start_up(desk, options, message):
    with pytest.raises(SetupError, match=message):
        desk.hire("mcp", **options)


def test_json_is_shown_as_lines_with_its_numbers_unchanged():
    text = '{"a": 0.10000000000000000001, "b": [{"c": true}], "d": []}'
    assert readable(text) == "a: 0.10000000000000000001\nb:\n  1.\n    c: true\nd: []"


async def test_a_tool_with_no_annotations_counts_as_one_that_makes_changes(desk, model):
    model.replies = [use("pid")]
    ask = desk.hire("mcp", command=WORKSHOP, tools=["pid"])
    assert "Nobody approved" in (await ask("which process are you?")).text
    model.replies = [use("pid"), finish("This one.")]
    ask = desk.hire("mcp", command=WORKSHOP, tools=["pid"], read_only=["pid"])
    assert (await ask("which process are you?")).status == "answered"


async def test_neither_a_slow_list_nor_a_misshapen_result_restarts_the_server(desk, monkeypatch):
    monkeypatch.setattr("agents.mcp.server.HEALTH_CHECK_TIMEOUT", 0.05)
    odd = Path(WORKSHOP[1]).with_name("odd_mcp_server.py")
    ask = desk.hire("mcp", command=[sys.executable, str(odd), "0.3"])
    first = await pid_of(ask)
    assert "does not fit the schema" in (await ask("count")).text
    assert await pid_of(ask) == first


async def test_a_result_that_could_not_be_sent_is_refused(desk):
    reply = await desk.hire("mcp", command=WORKSHOP)("flood")
    assert "larger than 10 MiB" in reply.text and not reply.files


@pytest.mark.parametrize("approval", [["note"], True])
async def test_an_approved_call_that_a_restart_cut_off_is_asked_about_again(stage, approval):
    async def question_with(words):
        return await until(lambda: [m for m in stage.posted() if m.buttons and words in m.content])

    options = {"kind": "mcp", "command": WORKSHOP, "approval": approval}
    await stage.start("shop", **options)
    question = stage.ada.say(stage.channel, "@Shop note text=x seconds=1")
    await stage.ada.click((await question_with("May I"))[0], "Approve")
    await until(Path("notes.txt").exists)
    await stage.stop("shop")
    await stage.start("shop", **options)
    [again] = await question_with("cannot tell if the work took effect")
    assert await asyncio.to_thread(Path("notes.txt").read_text) == "x"
    await stage.ada.click(again, "Approve")
    assert "Noted." in (await stage.answer(question, "shop")).content
    assert await asyncio.to_thread(Path("notes.txt").read_text) == "xx"
