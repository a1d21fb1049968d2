import json
import signal

from tests.support.command import parley, run_parley
from tests.support.players import Pause, Players, instruction_message


async def test_it_prints_one_json_object_and_asks_the_critic_on_stdin(model):
    players = Players(model)
    players.lines["user"] = [None, instruction_message("Pack a bag.")]
    arguments = ["--user-role", "Ada", "--assistant-role", "Guide", "--rounds", "1", "--no-specify"]
    arguments += ["--critic", "me", "--json"]
    code, out, err = await run_parley(
        "society", "Visit Rome.", *arguments, stdin="9\n2\n", OPENAI_BASE_URL=model.url
    )
    session = json.loads(out)
    assert (code, session["task"], session["termination_reason"]) == (
        0,
        "Visit Rome.",
        "round_limit",
    )
    assert [round["instruction"] for round in session["rounds"]] == ["Pack a bag."]
    assert "wool coat" in session["result"]
    assert "Ada instructs Guide" in err
    assert "Unclosed" not in err


async def test_ctrl_c_prints_the_work_so_far(model):
    Players(model).lines["user"] = [None, (pause := Pause()).line]
    async with parley("society", "Visit Rome.", OPENAI_BASE_URL=model.url) as process:
        await pause.reached.wait()
        process.send_signal(signal.SIGINT)
        out, err = await process.communicate()
    assert process.returncode == 130
    assert b"`stopped`" in out and b"Go to 1905." in out
    assert b"Traceback" not in err
