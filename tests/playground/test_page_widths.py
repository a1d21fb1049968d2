"""The page as people use it, at a desktop's width and on a phone. The tests share one browser."""

import asyncio
import io
from contextlib import AsyncExitStack
from datetime import UTC, datetime
from itertools import combinations, product
from pathlib import Path

import pytest
import pytest_asyncio
from PIL import Image
from playwright.async_api import expect

from agents.wolfram.engine.queries import answers
from agents.world import Worlds, rules
from bots import logins
from parley.agent import Reply
from parley.charts import drawing
from parley.store.directory import Instance
from parley_cli.world_view import serving_world_view
from playground import Playground
from playground.drafts import Draft
from playground.records import fixed_id
from tests.support.browser import (
    DESKTOP,
    PHONE,
    chromium,
    is_phone,
    open_tab,
    reveal_actions,
    say,
    use,
)
from tests.support.made_up_week import made_up_week
from tests.support.postgres import free_port
from tests.support.scripted_model import ScriptedModel
from tests.support.stage import Stage, echo
from tests.support.waiting import until

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.own_tokens]
fixture = pytest_asyncio.fixture(loop_scope="module")

BOXES = "nodes => nodes.map(node => node.getBoundingClientRect().toJSON())"
TWO_FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    async with chromium() as browser:
        yield browser


@pytest_asyncio.fixture(loop_scope="module", params=[DESKTOP, PHONE], ids=["desktop", "phone"])
async def page(request, browser):
    async with open_tab(browser, request.param, "http://127.0.0.1:") as page:
        yield page


@fixture
async def stage(settings, monkeypatch):
    monkeypatch.setattr(logins, "SPACING", 0.1)
    async with ScriptedModel() as model, Stage(settings, model) as stage:
        yield stage


@fixture
async def playground():
    async with Playground() as playground:
        yield playground


def general(playground):
    return playground.guild.channels[fixed_id("#general")]


async def visit(page, playground, query=""):
    await page.goto(playground.url + query)
    await expect(page.locator("#channel h2")).to_have_text("#general")


async def choose_in_sidebar(page, name):
    if is_phone(page):
        await page.locator(".menu:visible").tap()
    await page.locator("#sidebar").get_by_role("button", name=name).click()


def overlap(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
    return min(across, down) >= 1


async def test_hidden_buttons_take_no_taps_and_delete_asks_first(page, playground):
    playground.add_person("ada").say(general(playground), "keep me")
    await visit(page, playground)
    message, question = page.locator(".message"), page.get_by_role("dialog")
    box = await message.get_by_title("Delete").bounding_box()
    spot = [box["x"] + box["width"] / 2, box["y"] + box["height"] - 3]
    assert await page.evaluate("at => document.elementFromPoint(...at).tagName", spot) != "BUTTON"
    if is_phone(page):
        await page.touchscreen.tap(*spot)
        await expect(message.locator(".actions")).to_have_css("opacity", "1")
        await expect(question).to_be_hidden()

    await use(message, "Delete")
    await expect(question).to_contain_text("keep me")
    await page.keyboard.press("Enter")
    await expect(question).to_be_hidden()
    await use(message, "Delete")
    assert playground.messages.by_channel[general(playground).id]
    await question.get_by_role("button", name="Delete it").click()
    await expect(message).to_have_count(0)


async def test_the_chat_follows_unless_scrolled_up_and_then_says_there_is_more(page, playground):
    ada, channel = playground.add_person("ada"), general(playground)
    Image.new("RGB", (600, 400), "teal").save(picture := io.BytesIO(), "PNG")
    last, sign = page.locator(".message").last, page.get_by_role("button", name="New messages")

    async def reply(text):
        ada.say(channel, "a question")
        await asyncio.sleep(0.01)
        ada.say(channel, text, uploads=[("plot.png", picture.getvalue())])
        await expect(last).to_contain_text(text)

    async def expect_the_end():
        await expect(last.locator("img")).to_have_js_property("naturalWidth", 600)
        await expect(last).to_be_in_viewport(ratio=0.99)
        await expect(sign).to_be_hidden()

    async def scroll_to_the_top():
        await page.locator("#channel .scroller").evaluate("node => node.scrollTo(0, 0)")
        await page.evaluate(TWO_FRAMES)

    playground.page.show_examples(["an example"])
    await visit(page, playground)
    for number in range(4):
        await reply(f"reply {number}")
        await expect_the_end()
    await page.reload()
    await expect_the_end()
    await page.locator("#channel textarea").fill("a\nlong\ndraft\nof\nmany\nlines")
    await page.keyboard.type("!")
    await reply("under a draft")
    await expect_the_end()

    await scroll_to_the_top()
    await reply("unseen")
    await expect(sign).to_be_visible()
    await expect(last).not_to_be_in_viewport()
    await sign.click()
    await expect_the_end()

    await scroll_to_the_top()
    await page.get_by_role("button", name="an example").click()
    await expect(last).to_contain_text("an example")
    await reply("to the example")
    await expect_the_end()


async def test_the_world_panel_reconnects_even_at_another_port(page, stage):
    Path("agents.yaml").write_text("agents: [{name: louise, kind: louise}]")  # noqa: ASYNC240
    port, view = free_port(), page.frame_locator("iframe")

    async def start(stack, view_port):
        playground = await stack.enter_async_context(Playground(port=port))
        settings = stage.settings.model_copy(update={"world_view_port": view_port})
        serving = serving_world_view(settings, stage.store, stage.guild.id)
        playground.page.show_panel("World", await stack.enter_async_context(serving))
        return playground

    async with AsyncExitStack() as stack:
        view_ports = free_port(), free_port()
        await visit(page, await start(stack, view_ports[0]))
        await choose_in_sidebar(page, "World")
        await expect(view.locator("#holdings")).to_have_text("20 euros")
    await expect(view.locator("#trouble")).to_contain_text("Not connected")
    await Worlds(stage.store).change(
        stage.guild.id, lambda world: rules.settle(world, "klaus", "farm").name
    )
    async with AsyncExitStack() as stack:
        await start(stack, view_ports[1])
        await expect(view.locator("#inhabitants")).to_contain_text("klaus")
        await expect(view.locator("#trouble")).to_be_empty()


async def test_documents_download_and_plain_text_opens(page, playground):
    files = {
        "paper.pdf": b"%PDF-1.4",
        "essay.docx": b"PK\x03\x04\xff",
        "page.html": b"<script>alert(1)</script>",
        "old.txt": "caf\xe9".encode("cp1252"),
    }
    uploads = [*files.items(), ("notes.txt", "café".encode())]
    playground.add_person("ada").say(general(playground), "", uploads=uploads)
    await visit(page, playground)
    for name, data in files.items():
        async with page.expect_download() as started:
            await page.get_by_role("link", name=name).click()
        download = await started.value
        saved = Path(await download.path()).read_bytes()  # noqa: ASYNC240
        assert (download.suggested_filename, saved) == (name, data)
    async with page.expect_popup() as opened:
        await page.get_by_role("link", name="notes.txt").click()
    await expect((await opened.value).locator("body")).to_have_text("café")


async def test_a_draft_outlasts_an_edit_and_a_reload(page, playground):
    await visit(page, playground)
    box, message = page.locator("#channel textarea"), page.locator(".message")
    await say(page, "first")
    await box.fill("half a thought")
    for ending in ("Escape", "Enter"):
        await use(message, "Edit")
        await expect(box).to_have_value("first")
        await box.fill("changed")
        await box.press(ending)
        await expect(box).to_have_value("half a thought")
    await use(message.filter(has_text="changed"), "Edit")
    await page.reload()
    await expect(box).to_have_value("half a thought")
    await box.press("Enter")
    await expect(message).to_have_count(2)
    await page.reload()
    await expect(message).to_have_count(2)
    await expect(box).to_have_value("")

    file = {"name": "mine.txt", "mimeType": "text/plain", "buffer": b"x"}
    await page.locator("#channel .picker").set_input_files([file])
    await box.click()
    async with page.expect_event("dialog") as asked:
        await page.evaluate("setTimeout(() => location.reload())")
    await (await asked.value).dismiss()
    await expect(page.locator("#channel .tray")).to_contain_text("mine.txt")


async def test_a_plots_letters_are_large_enough_as_the_page_shows_it(page, playground):
    *_, answer = answers("plot 2*pi*x^2, x*sin(x)", datetime.now(UTC))
    uploads = [("plot.png", *answer.pictures)]
    playground.add_person("ada").say(general(playground), "", uploads=uploads)
    await visit(page, playground)
    picture = page.locator(".picture img")
    await expect(picture).to_have_js_property("naturalWidth", round(drawing.WIDTH * drawing.DPI))
    pixels_a_point = (await picture.bounding_box())["width"] / (drawing.WIDTH * 72)
    assert drawing.FONT_SIZE * pixels_a_point >= 11


async def test_a_command_is_typed_with_its_options_and_its_tables_stay_aligned(page, stage):
    await stage.start("admin")
    await made_up_week(stage.settings, stage.store, [stage.guild.id], requests=7)
    await visit(page, stage.playground)
    box, reply = page.locator("#channel textarea"), page.locator(".ephemeral").last
    await box.fill("/us")
    await expect(page.locator("#channel .completions b")).to_have_text(["/usage"])
    await page.keyboard.type("age period: 7 days by: agent\n")
    await expect(reply).to_contain_text("7 requests")
    table = reply.locator("pre code")
    lines = (await table.text_content()).split("\n")
    assert lines[0].startswith("Agent") and max(map(len, lines)) > 45
    assert len({rect["top"] for rect in await table.evaluate(
        "code => [...code.getClientRects()].map(rect => rect.toJSON())"
    )}) == len(lines)  # fmt: skip
    assert await page.evaluate("document.body.scrollWidth") == page.viewport_size["width"]

    await say(page, "/config limit per: nobody tokens: 5")
    await expect(page.locator("#notice")).to_contain_text('"nobody" is not a value for per')
    await page.keyboard.press("Escape")
    await box.press_sequentially("/config limit per: Person tokens:123456\n")
    await expect(reply).to_contain_text("123,456 for each person")


async def test_a_click_is_posted_in_words_and_an_ended_offers_buttons_are_disabled(page, stage):
    await stage.start("trader")
    await visit(page, stage.playground)
    await say(page, '@Trader buy goods="5 apples"')
    offer = page.locator(".message:has(.buttons)").first
    label = await (counter := offer.get_by_role("button", name="Offer")).text_content()
    await counter.click()
    await expect(page.locator(".content", has_text="visitor:")).to_have_text(f"visitor: {label}")
    await expect(offer.locator(".buttons :disabled")).to_have_count(3)
    await expect(page.locator(".buttons").last.locator(":enabled").first).to_be_visible()


async def test_after_a_restart_with_one_bot_all_works_or_says_why_not(page, settings, monkeypatch):
    history = settings.data_dir / "playground.db"
    async with Playground(history=history) as before:
        button = {"type": 2, "style": 1, "label": "Accept", "custom_id": "old"}
        offer = Draft(content="An offer", components=[{"type": 1, "components": [button]}])
        trader = before.add_bot("Trader").user
        before.messages.post(trader, general(before), offer)
        before.guild.open_dm(before.guild.users[fixed_id("visitor")], trader)
    monkeypatch.setattr("tests.support.stage.Playground", lambda: Playground(history=history))
    monkeypatch.setattr(logins, "SPACING", 0.1)
    async with ScriptedModel() as model, Stage(settings, model) as stage:
        await stage.start("admin", echo, kind="controller", shared=True)
        await stage.start("trader", echo, shared=True)
        notice, why = page.locator("#notice"), "no longer in this server. Ask again, of @Parley."
        await visit(page, stage.playground)
        await expect(page.locator(".member:has(.tag) .name")).to_have_text(["Parley"])
        await say(page, "@Parley @Trader prices")
        await expect(page.locator("[data-author=Parley]")).to_contain_text(
            "[Trader]\nResult: prices"
        )
        await expect(notice).to_be_hidden()

        async def write_in_the_old_dm():
            await choose_in_sidebar(page, "@ Trader")
            await say(page, "hello")

        for act in (
            page.get_by_role("button", name="Accept").click,
            lambda: say(page, "@Trader prices"),
            write_in_the_old_dm,
        ):
            await notice.evaluate("node => node.replaceChildren()")
            await act()
            await expect(notice).to_contain_text(why)


async def test_names_on_the_map_cover_nothing_and_a_stopped_agent_is_not_on_it(page, stage):
    def meet_at_the_stall(world):
        market = world.place("trade centre").area
        for name, role, right, down in [
            ("louise", "farmer", 2, 0),
            ("trader", "trader", 3, 1),
            ("isabella", "resident", 2, 1),
            ("maria", "trader", 4, 1),
        ]:
            rules.settle(world, name, "trade centre", role).tile = market.x + right, market.y + down

    await Worlds(stage.store).change(stage.guild.id, meet_at_the_stall)
    async with serving_world_view(stage.settings, stage.store, stage.guild.id) as url:
        await page.emulate_media(reduced_motion="reduce")
        await page.goto(url)
        for name in ("louise", "trader"):
            await stage.store.directory.heartbeat(Instance(name), "online")
        people = page.locator(".label.person:visible")
        await expect(page.locator("#scenery")).not_to_have_js_property("naturalWidth", 0)
        for is_zoomed in (False, True):
            await expect(page.locator("#whole")).to_be_visible(visible=is_zoomed)
            await expect(people).to_have_count(3)
            await expect(page.locator(".label:visible", has_text="trade centre")).to_have_count(1)
            labels = await page.locator(".label:visible").evaluate_all(BOXES)
            figures = await page.locator(".figure").evaluate_all(BOXES)
            assert len(figures) == 3
            pairs = [*combinations(labels, 2), *product(labels, figures)]
            assert not [pair for pair in pairs if overlap(*pair)]
            await page.get_by_role("button", name="louise").click()
        assert sorted(await people.all_text_contents()) == ["isabella", "louise", "trader"]
        await expect(page.locator("#inhabitants")).to_contain_text("maria not running")


async def test_a_dm_is_started_from_the_sidebar_and_the_menu_fits_a_finger(page, playground):
    playground.add_bot("Parrot")
    await visit(page, playground)
    if is_phone(page):
        box = await page.locator("#channel .menu").bounding_box()
        assert min(box["width"], box["height"]) >= 44
    await choose_in_sidebar(page, "New message")
    await page.get_by_role("dialog").get_by_role("button", name="Parrot").click()
    await expect(page.locator("#channel h2")).to_have_text("@Parrot")
    await say(page, "psst")
    await expect(page.locator(".message")).to_be_in_viewport()


async def test_a_guest_is_offered_only_what_they_may_do_and_is_told_whose_stop_it_is(
    page, stage, monkeypatch
):
    async def dawdle(request):
        await asyncio.Event().wait()
        return Reply("Never.")

    monkeypatch.setattr("bots.outbound.stop_buttons.NOTICE_AFTER", 0.01)
    stage.configure(drain_seconds=0.01)
    slow = await stage.start("slow", dawdle)
    await visit(page, stage.playground)
    await say(page, "@Slow go")
    await until(lambda: slow.requests)
    await visit(page, stage.playground, "?as=guest")
    await page.get_by_role("button", name="Stop").click()
    await expect(page.locator(".ephemeral")).to_contain_text("Only visitor, who asked, or a")
    await say(page, "mine")
    await expect(page.locator("[data-author=guest]").get_by_title("Delete")).to_have_count(1)
    await reveal_actions(theirs := page.locator("[data-author=visitor]"))
    await expect(theirs.locator(".actions button")).to_have_text(["👍", "Reply", "⋯"])
    await theirs.get_by_title("More").click()
    await expect(page.get_by_role("dialog")).to_contain_text("Copy Message Link")
    await expect(page.get_by_role("dialog")).not_to_contain_text("Pin")
