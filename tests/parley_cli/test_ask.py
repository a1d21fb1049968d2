import asyncio
from pathlib import Path

from tests.support.command import json_lines, run_parley
from tests.support.scripted_model import error, finish, relay

ASK = ("ask", "--only", "wolfram", "--json")


async def test_a_question_goes_through_real_processes_whatever_tokens_are_set(model):
    await asyncio.to_thread(Path(".env").write_text, "DISCORD_ADMIN_TOKEN=x\nDISCORD_ADMIN_ID=1")
    code, out, err = await run_parley(*ASK, "48213*977", OPENAI_BASE_URL=model.url)
    [line] = json_lines(out)
    assert code == 0
    assert list(line) == ["question", "status", "answer", "transcript", "messages"]
    assert line["status"] == "answered"
    assert line["answer"] == "The final answer is 47104101\n-# Wolfram: 48213 × 977 = 47104101"
    assert line["transcript"]["Actions"][0]["ActionInput"] == "48213*977"
    assert [m["author"] for m in line["messages"]] == ["person1", "admin", "wolfram", "admin"]
    assert "admin: @wolfram 48213*977" in err


async def test_parallel_answers_keep_their_order_and_a_failure_sets_the_exit_code(model):
    last_asked = asyncio.Event()

    async def brain(body):
        if "fail" in body["messages"][1]["content"]:
            last_asked.set()
            return error(401)
        await last_asked.wait()
        return relay(body)

    model.brain = brain
    code, out, _ = await run_parley(
        *ASK, "--parallel", "3", "-", stdin="\ufeff1+1\r\n\n2+2\nfail", OPENAI_BASE_URL=model.url
    )
    lines = json_lines(out)
    assert [line["question"] for line in lines] == ["1+1", "2+2", "fail"]
    assert [line["status"] for line in lines] == ["answered", "answered", "failed"]
    assert code == 1


async def test_a_conversation_remembers(model):
    model.brain = lambda body: finish("Noted.")
    await run_parley(*ASK, "--conversation", "-", stdin="I am Ada\nwho?", OPENAI_BASE_URL=model.url)
    assert "I am Ada" in model.seen(1)


async def test_wolfram_alone_needs_no_model():
    code, out, _ = await run_parley(
        "ask", "--to", "wolfram", "--only", "wolfram", "-3^2", LOCAL_MODEL="missing.gguf"
    )
    assert (code, out.splitlines()[1]) == (0, "Result: -9")


async def test_a_bad_setting_or_name_stops_start_up_with_one_line():
    code, _, err = await run_parley("ask", "hi", MAX_STEPS="many")
    assert code and err.startswith("MAX_STEPS: ") and err.count("\n") == 1
    code, _, err = await run_parley("ask", "--to", "nobody", "hi")
    assert code and err.startswith('No agent is named "nobody"')


async def test_a_request_for_approval_is_not_waited_on(settings, tmp_path):
    (tmp_path / "agents.yaml").write_text("agents: [{name: w, kind: wolfram, approval: true}]")
    _, out, _ = await run_parley("ask", "--to", "w", "6*7")
    assert out.startswith("Nobody approved")


async def test_with_one_bot_the_authors_are_still_the_rosters_names(model):
    asking = "ask", "--one-bot", "--json", "--only", "admin,wolfram", "6 * 7"
    _, out, _ = await run_parley(*asking, OPENAI_BASE_URL=model.url)
    [record] = json_lines(out)
    assert [each["author"] for each in record["messages"][1:]] == ["admin", "wolfram", "admin"]
    assert record["messages"][-1]["content"] == record["answer"]
    assert record["answer"] == "The final answer is 42\n-# Wolfram: 6 × 7 = 42"


async def test_progress_is_shown_past_discords_limit_on_threads(model):
    questions = "\n".join(f"{number}*7" for number in range(1, 53))
    code, _, err = await run_parley(*ASK, "-", stdin=questions, OPENAI_BASE_URL=model.url)
    assert (code, err.count("admin: @wolfram "), err.count("  wolfram: ")) == (0, 52, 52)
