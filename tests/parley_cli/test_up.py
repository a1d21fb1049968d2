import signal

import psutil
import pytest

from playground import Playground
from tests.support.command import page_url, parley, run_parley
from tests.support.waiting import until

UP = ("up", "--only", "admin,wolfram", "--port", "0")


def family(process):
    return psutil.Process(process.pid).children(recursive=True)


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
async def test_no_process_outlives_the_supervisor(model, how):
    async with parley(*UP, OPENAI_BASE_URL=model.url) as up:
        await page_url(up)
        await until(lambda: len(family(up)) == 3)  # two bots and the maths worker
        children = family(up)
        up.send_signal(how)
        _, err = await up.communicate()
    assert not err or how == signal.SIGKILL  # a bot may log that the playground has vanished
    await until(lambda: not any(map(alive, children)))


async def test_a_bot_that_dies_is_started_again_with_back_off(model):
    async with parley(*UP, OPENAI_BASE_URL=model.url) as up:
        await page_url(up)

        def admin():
            return [child for child in family(up) if child.cmdline()[-1:] == ["admin"]]

        for wait in ("0.5", "1"):
            (await until(admin))[0].kill()
            assert f"starts again in {wait} s" in (await up.stderr.readline()).decode()
        await until(admin)


async def test_with_tokens_it_logs_in_and_names_the_bots_that_have_none(model):
    async with Playground() as chat:
        keys = {"DISCORD_API_BASE": chat.api_base, "OPENAI_BASE_URL": model.url}
        account = chat.add_bot("Admin")
        async with parley(*UP, DISCORD_ADMIN_TOKEN=account.token, **keys) as up:
            assert b"DISCORD_WOLFRAM_TOKEN" in await up.stdout.readuntil(b"Ready: admin")
            assert chat.gateway.is_online(account.user)


@pytest.mark.parametrize("command", [("up", "--only", "wolfram"), ("run", "wolfram")])
@pytest.mark.parametrize("wrong", ["DISCORD_WOLFRAM_TOKEN", "DISCORD_WOLFRAM_ID"])
async def test_a_wrong_token_or_id_is_named_and_not_tried_again(command, wrong):
    async with Playground() as chat:
        keys = {"DISCORD_WOLFRAM_TOKEN": chat.add_bot("Wolfram").token, wrong: "123"}
        code, _, err = await run_parley(*command, DISCORD_API_BASE=chat.api_base, **keys)
    assert code == 78
    assert err.count(f"{wrong} ") == 1
    assert "Traceback" not in err
