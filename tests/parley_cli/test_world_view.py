import io
from functools import partial
from pathlib import Path
from unittest.mock import patch

import aiohttp
import pytest
from PIL import Image
from playwright.async_api import expect

from agents.louise.storage import FarmStore
from agents.world import drawing, rules
from agents.world.generation import new_world
from parley.errors import SetupError
from parley.store.directory import Instance
from parley_cli.world_view import serving_world_view
from parley_cli.world_view.view_data import ViewData
from tests.support.browser import open_page
from tests.support.command import page_url, parley
from tests.support.postgres import free_port

SERVER = 10
MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"


@pytest.fixture(autouse=True)
def roster(tmp_path):
    (tmp_path / "agents.yaml").write_text("agents: [{name: louise, kind: louise}]")


@pytest.fixture
async def url(settings, store):
    async with serving_world_view(settings, store, SERVER) as url:
        yield url


async def test_it_is_read_only_and_answers_only_to_its_own_name(url):
    assert url.startswith("http://127.0.0.1:")
    async with aiohttp.ClientSession(url) as session:
        assert (await session.post("/state.json")).status == 405
        assert (await session.get("/view_data.py")).status == 404
        assert (await session.get("/figure.png?name=nobody")).status == 404
        assert (await session.get("/state.json", headers={"Host": "farm.test"})).status == 403
        assert (await session.get("/", headers={"Origin": "http://farm.test"})).status == 403
        policy = (await session.get("/")).headers["Content-Security-Policy"]
        assert policy.endswith("frame-ancestors http://127.0.0.1:* http://localhost:*")
        picture = await (await session.get("/map.png")).read()
        assert Image.open(io.BytesIO(picture)).width > 700


async def test_a_port_that_is_taken_is_named(url, settings, store):
    taken = settings.model_copy(update={"world_view_port": int(url.split(":")[2].strip("/"))})
    with pytest.raises(SetupError, match="WORLD_VIEW_PORT"):
        async with serving_world_view(taken, store, SERVER):
            pass


async def test_the_page_follows_the_world_and_shows_markup_as_text(url, store):
    def learn_and_move(data):
        data.knowledge.learn("hop: move up 1", MARKUP, 1)
        rules.go_to(data.world, "louise", "forest")

    async with open_page(url, ready="#clock") as page:
        await store.directory.heartbeat(Instance("louise"), "online")
        await expect(page.locator("#inhabitants")).to_contain_text("louise farm12 seeds")
        before = await page.locator(".figure").get_attribute("style")
        await FarmStore("louise", store).change(SERVER, learn_and_move)
        await expect(page.locator("#skills")).to_contain_text(MARKUP)
        await expect(page.locator("#inhabitants")).to_contain_text("louise forest")
        await expect(page.locator(".figure")).not_to_have_attribute("style", before)
        await expect(page.locator("#skills img")).to_have_count(0)


async def test_it_keeps_its_port_over_a_restart_and_takes_another_if_that_is_in_use(
    settings, store, monkeypatch
):
    monkeypatch.setattr("parley_cli.world_view.USUAL_PORT", port := free_port())
    view = partial(serving_world_view, settings, store, SERVER)
    async with view() as first, view() as second:
        assert first.endswith(f":{port}/") and second != first
    async with view() as again:
        assert again == first


def test_no_name_in_a_picture_covers_anyone():
    world = new_world(1, 12 * 3600)
    market = world.place("trade centre").area
    for name, (right, down) in {"louise": (3, 0), "trader": (3, 1), "maria": (3, -1)}.items():
        rules.settle(world, name, "trade centre").tile = market.x + right, market.y + down
    named = drawing.draw(world)
    with patch.object(drawing, "_annotate"):
        bare = drawing.draw(world)
    for x, y in (who.tile for who in world.inhabitants.values()):
        box = 32 * x, 32 * y + 2, 32 * x + 32, 32 * y + 30  # less the outline of a letter
        assert named.crop(box).tobytes() == bare.crop(box).tobytes()


async def test_parley_view_serves_the_playgrounds_world(settings):
    async with parley("view") as view, aiohttp.ClientSession() as session:
        state = await (await session.get(f"{await page_url(view)}state.json")).json()
    assert [who["name"] for who in state["inhabitants"]] == ["louise"]


async def test_a_person_is_shown_their_own_holdings(url):
    async with open_page(url, ready="#clock") as page:
        await expect(page.locator("#own")).to_be_hidden()
        await page.goto(f"{url}#person=7")
        await expect(page.locator("#holdings")).to_have_text("20 euros")


async def test_a_mistake_in_an_option_keeps_nobody_else_out_of_the_world(store):
    agents = "{name: louise, kind: louise, stge: 1}, {name: maria, kind: trader, persna: x}"
    Path("agents.yaml").write_text(f"agents: [{agents}, {{name: ruben, kind: trader}}]")  # noqa: ASYNC240
    shown = str(await ViewData(store, 10).state()).lower()
    assert ("ruben" in shown, "maria" in shown) == (True, False)
