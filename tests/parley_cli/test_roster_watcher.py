import asyncio
from pathlib import Path

from tests.support.command import page_url, parley

FIRST = "agents:\n- {name: upper, kind: python, description: Shouts., code: 'string:capwords'}\n"
SECOND = "- name: chef\n  kind: prompt\n  description: Cooks.\n  prompt: Cook.\n"


async def save(text):
    await asyncio.to_thread(Path("agents.yaml").write_text, text)


async def test_a_running_team_follows_the_roster_through_its_mistakes(model, settings):
    await save(FIRST)
    async with parley("up", "--port", "0", OPENAI_BASE_URL=model.url) as up:
        await page_url(up)
        await save(FIRST + SECOND.replace("  kind", "\tkind"))
        assert b"agents.yaml, line 4" in await up.stderr.readuntil(b"goes on as it was")
        await save(FIRST + SECOND.replace("prompt:", "promt:"))
        news = await up.stderr.readuntil(b"chef could not start")
        assert b'line 6: there is no option "promt". Did you mean "prompt"?' in news
        await save("agents:\n" + SECOND)
        assert b"Stopped: upper" in await up.stdout.readuntil(b"Ready: chef")
