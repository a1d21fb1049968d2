"""Requests in words, to Analyst and by way of Admin."""

import json
from datetime import UTC, datetime

import pytest

from agents import create_agent
from agents.analyst.briefing import ADVICE
from agents.analyst.outcomes import Outcome
from parley.agent import Exchange, File, Peer, Quote
from parley.errors import giving_up
from parley.people import Place
from parley.roster import Entry
from parley.store.journal import Journal
from react.aids import CORRECT_IT, NOT_CORRECTED
from tests.support.asking import TeamChat, attachment
from tests.support.scripted_model import act, finish, use
from tests.support.unit_chat import new_request

MARKS = "Name,Group,Mark\n" + "".join(f"p{n},{'AB'[n % 2]},{n % 101}\n" for n in range(202))
AVERAGE = use("sql", query='SELECT avg("Mark") FROM marks')
HISTOGRAM = use("chart", kind="histogram", query="SELECT Mark FROM marks", title="Marks")


async def test_the_model_sees_the_columns_and_its_error_and_code_prints_the_result(ask, model):
    by_group = 'SELECT "Group", max(Mark) AS best FROM marks GROUP BY 1 ORDER BY 1'
    model.replies = [use("sql", query="SELECT Score FROM marks"), use("sql", query=by_group)]
    model.replies.append(finish("Both have full marks."))
    reply = await ask("best per grp?", {"marks.csv": MARKS})
    assert "VARCHAR (such as 'A', 'B')" in model.seen(0) and "p3" not in model.seen(0)
    assert "Binder Error" in model.seen(1) and model.offered(0) == ["sql", "chart", "python"]
    assert reply.text.startswith("Both have full marks.\n\n| Group | best |")
    assert "failed" in reply.receipts[0] and "Read 202 rows" in reply.receipts[2]


async def test_a_small_model_must_correct_a_failed_query(desk, model):
    desk.configure(prompt_style="small")
    model.replies = [use("sql", query="SELECT Score FROM marks"), AVERAGE]
    model.replies.append(finish("It is 50."))
    reply = await desk.hire("analyst")("avg", files=[attachment("marks.csv", MARKS.encode())])
    schemas = [json.dumps(body["response_format"]) for body in model.requests[:3]]
    assert ['"Answer"' in each for each in schemas] == [True, False, True]
    notes = model.requests[1]["messages"][-1]["content"]
    assert "SELECT Score FROM marks" in notes and notes.endswith(f"{CORRECT_IT}\navg")
    assert reply.text == "It is 50."


@pytest.mark.parametrize("columns", [("Score", "Grade", "Points"), ("Score", "Score")])
async def test_a_small_model_that_cannot_is_not_asked_for_an_answer(desk, model, columns):
    desk.configure(prompt_style="small")
    model.replies = [use("sql", query=f"SELECT {name} FROM marks") for name in columns]
    model.replies.append(finish("The query would give 62."))
    reply = await desk.hire("analyst")("avg", files=[attachment("marks.csv", MARKS.encode())])
    assert (reply.status, reply.text) == ("gave_up", giving_up(NOT_CORRECTED))
    assert "`SELECT Score FROM marks` failed" in reply.receipts[0]
    assert len(model.requests) == len(columns)


async def test_a_small_model_takes_the_same_steps(desk, model):
    desk.configure(prompt_style="small")
    model.replies = [AVERAGE, finish("It is 50.")]
    reply = await desk.hire("analyst")("avg", files=[attachment("marks.csv", MARKS.encode())])
    assert reply.text == "It is 50." and reply.receipts[0].endswith("gave `50`")
    assert f"{ADVICE}\navg" in model.seen(-1)
    assert "- chart(" in model.seen(0) and "- python(" not in model.seen(0)


async def test_an_answer_from_the_models_head_is_marked(ask, model):
    model.replies = [finish("About 60.")]
    assert "I ran no query or program." in (await ask("avg", {"marks.csv": MARKS})).receipts


async def test_a_table_that_is_pointed_at_with_no_question_is_described(ask, model):
    files = [attachment("marks.csv", MARKS.encode())]
    reply = await ask("", quoted=[Quote("bo", "", "link", datetime.now(UTC), files)])
    assert "`marks` has 202 rows" in reply.text and not model.requests


async def test_a_function_is_mended_until_its_tests_pass(ask, model):
    files = {
        "total.py": "def total(xs):\n    return 0\n",
        "check.py": "from total import total\nassert total([1, 2]) == 3\nprint('passed')",
    }
    tries = [
        f"def total(xs):\n  n = 0\n  for x in xs:\n    n += x\n{indent}return n\n"
        for indent in ("    ", "  ")  # which differ only in their spaces
    ]
    model.replies = [use("mend", file="total.py", code=code, run="check.py") for code in tries]
    model.replies.append(finish("Fixed."))
    reply = await ask("fix pls", files)
    assert "return 0" in model.seen(0) and "AssertionError" in model.seen(1)
    assert reply.text == "Fixed.\n\n```\npassed\n```"
    assert [(file.name, file.data.decode()) for file in reply.files] == [("total.py", tries[1])]


async def test_a_mend_that_was_refused_changes_nothing(ask, model):
    model.replies = [use("mend", file="a.py", code="print('new')", run="missing.py")]
    model.replies += [use("run", file="a.py"), finish("Done.")]
    reply = await ask("fix", {"a.py": "print('old')"})
    assert "old" in reply.text and not reply.files


@pytest.mark.parametrize("is_pasted_again", [False, True])
async def test_the_newer_of_pasted_and_mended_code_counts(ask, is_pasted_again):
    mend = {"Actions": [{"Action": "mend", "ActionInput": '{"file": "pasted.py"}'}]}
    history = [Exchange("fix ```py\nprint('first')```", "Fixed.", mend)]
    history += [Exchange("```py\nprint('again')```", "again")] * is_pasted_again
    mended = [attachment("pasted.py", b"print('mended')")]
    reply = await ask("run", history=history, earlier_files=mended)
    assert ("again" if is_pasted_again else "mended") in reply.text


async def test_follow_ups_go_on_from_the_mended_file_and_keep_its_tests(stage, monkeypatch):
    monkeypatch.setattr("bots.inbound.pointing.MOST_SOURCES", 1)
    await stage.start("analyst")
    uploads = [("a.py", b"N = 1"), ("check.py", b"from a import N; print(N * 111)")]
    for n in (2, 3):
        stage.model.replies = [use("mend", file="a.py", code=f"N = {n}", run="check.py")]
        stage.model.replies.append(finish("Changed."))
        answer = await stage.ask("@Analyst add one", "analyst", uploads=uploads * (n == 2))
        assert f"N = {n - 1}" in stage.model.seen()
    assert (
        "333" in (await stage.ask("@Analyst run check.py", "analyst", reply_to=answer.id)).content
    )


async def test_a_restart_does_not_run_a_program_again(settings, store):
    agent = create_agent(Entry(name="analyst", kind="analyst"), settings, store)
    request = await new_request(settings, store, "```py\nprint(1)\n```")
    before = Outcome("as it was", files=[File("a.txt", b"x")])
    entries = {"analysis 1": json.loads(json.dumps([before.packed(), {"analysis": 1}]))}
    request.budget.journal = Journal(store.database, entries=entries)
    reply = await agent.respond(request)
    await agent.close()
    assert (reply.text, reply.files) == ("as it was", [File("a.txt", b"x")])


async def test_admin_passes_an_earlier_table_on_and_the_chart_back(stage):
    await stage.start("admin")
    await stage.start("analyst")
    stage.model.replies = [act("average", agent="Analyst"), AVERAGE, finish("50"), finish("50.")]
    first = await stage.ask("@Admin class avg?", uploads=[("marks.csv", MARKS.encode())])
    assert '-# Analyst: `SELECT avg("Mark") FROM marks` gave `50`' in first.content
    stage.model.replies = [act("histogram", agent="Analyst"), HISTOGRAM, *[finish("Here.")] * 2]
    second = await stage.ask("@Admin now a histogram")
    assert (await stage.file(second, "chart.png")).startswith(b"\x89PNG")
    assert "Drew a histogram of 202 rows" in second.content


async def test_admin_passes_on_the_mended_file_in_a_follow_up(stage):
    await stage.start("admin")
    await stage.start("analyst")
    mend = use("mend", file="a.py", code="print(6 * 7)", run="a.py")
    stage.model.replies = [act("fix", agent="Analyst"), mend, *[finish("Fixed.")] * 2]
    await stage.ask("@Admin fix it", uploads=[("a.py", b"print(6 + 7)")])
    stage.model.replies = [act("run a.py", agent="Analyst"), finish("It ran.")]
    assert "Its output ends `42`" in (await stage.ask("@Admin run it agn")).content


async def test_in_a_dm_admin_runs_it_with_the_files(desk, model):
    chat = TeamChat([Peer("analyst", "analyst", "Tables.", "is not in this DM")])
    model.replies = [act("average", agent="Analyst"), AVERAGE, finish("50"), finish("50.")]
    files = [attachment("marks.csv", MARKS.encode())]
    reply = await desk.hire("controller")("avg", chat, place=Place(None, 5), earlier_files=files)
    assert reply.receipts[0].endswith("gave `50`") and not chat.calls
