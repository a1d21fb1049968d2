"""One browser, and one `parley console`, on a store that real bots filled."""

import asyncio
import os
import subprocess
import time
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest
import pytest_asyncio
from playwright.async_api import expect

from agents.planner.diary import Diary, Plan
from agents.planner.tables import TABLES
from parley.agent import Reply
from parley.people import Place
from parley.processes import child_env
from parley.settings import Settings
from tests.support.browser import DESKTOP, PHONE, chromium, open_tab
from tests.support.command import PARLEY
from tests.support.scripted_model import ScriptedModel, act, cite, finish
from tests.support.stage import Stage
from tests.support.waiting import until

pytestmark = pytest.mark.asyncio(loop_scope="module")

MARKUP = '<img src=x onerror="alert(1)"><b>bold</b>' + "W" * 200
HANDBOOK = "# Office hours\n\nOffice hours are on Tuesdays at 3 pm, in room 12.\n"
FAULTS = Path(__file__).with_name("faults.js").read_text()
# A hidden page fetches nothing by itself. The world's must, to be drawn at all.
NOT_LIVE = "Object.defineProperty(document, 'hidden', {value: !location.href.includes('/world/')})"
# Keeps the controls that have not yet shown the focus, and gives the most tabs that they can take.
UNREACHED = """() => {
    window.unreached = new Set([...document.querySelectorAll(
        "a, button, input, select, textarea, summary")].filter((e) => e.checkVisibility()
        && !(e.type === "radio" && !e.checked)));
    addEventListener("focusin", ({target}) =>
        getComputedStyle(target).outlineStyle === "solid" && unreached.delete(target));
    return document.querySelectorAll("pre, [tabindex]").length + unreached.size;
}"""


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def scene(tmp_path_factory, embedder):
    folder = tmp_path_factory.mktemp("console")
    (folder / "library").mkdir()
    (folder / "library" / "handbook.md").write_text(HANDBOOK)
    async with AsyncExitStack() as stack:
        stack.enter_context(pytest.MonkeyPatch.context()).setenv("HF_HUB_OFFLINE", "1")
        model = await stack.enter_async_context(ScriptedModel())
        stage = await stack.enter_async_context(Stage(Settings(data_dir=folder / "data"), model))
        scene = SimpleNamespace(stage=stage, folder=folder, go_on=asyncio.Event())
        await _fill(scene)
        env = child_env(
            {"PATH": os.environ["PATH"], "HOME": str(Path.home()), "HF_HUB_OFFLINE": "1"}
        )
        env |= {key: value for key, value in os.environ.items() if key.startswith(("HF_", "XDG_"))}
        console = await asyncio.create_subprocess_exec(
            *(PARLEY, "console", "--port", "0"), cwd=folder, env=env, stdout=subprocess.PIPE
        )
        stack.push_async_callback(console.wait)
        stack.callback(console.terminate)
        scene.browser = await stack.enter_async_context(chromium())
        link = (await console.stdout.readline()).split()[0].decode()
        scene.url = link.partition("/sign-in")[0]
        scene.page = await stack.enter_async_context(tab(scene, DESKTOP))
        await scene.page.add_init_script(NOT_LIVE)
        await scene.page.goto(link)
        await expect(scene.page.get_by_role("heading", name="Overview")).to_be_visible()
        yield scene


async def _fill(scene):
    stage, store = scene.stage, scene.stage.store

    async def wolfram(request):
        if request.text == "slowly":
            await scene.go_on.wait()
        return Reply(f"Result: {request.text}", receipts=[request.text])

    await stage.start("wolfram", wolfram)
    await stage.start("librarian", folder=scene.folder / "library")
    await stage.start("admin")

    async def is_offered():
        return all(bot.is_offered_in(stage.guild.id) for bot in await store.directory.listings())

    await until(is_offered)
    stage.model.replies += [
        act("When are office hours?", agent="Librarian"),
        cite("On Tuesdays at 3 pm.", "Office hours are on Tuesdays at 3 pm"),
        finish("They are on Tuesdays at 3 pm."),
        act(MARKUP),
        finish(MARKUP),
    ]
    for name, question, reason in [
        ("hours", "when r office hours", "they moved to Thursday"),
        ("markup", MARKUP, MARKUP),
    ]:
        setattr(scene, name, id := (await stage.ask(f"@Admin {question}")).reply_to)
        await store.votes.cast("admin", id, 1, False, Place(stage.guild.id, stage.channel.id))
        await store.votes.explain("admin", id, 1, reason)
    store.add_tables(TABLES)
    for text, rule in [(MARKUP, "0 9 * * 1"), ("water the plants", "")]:
        where = stage.guild.id, stage.channel.id, None
        plan = Plan(stage.ada.user.id, *where, text, "", rule, "UTC", int(time.time()) + 3600)
        await store.database.transact(lambda c, p=plan: Diary("playground", "planner").add(c, p, 9))


@asynccontextmanager
async def tab(scene, device):
    """Whatever the page's own policy blocks is an error."""
    async with open_tab(scene.browser, device, scene.url) as page:
        blocked = []
        page.on("console", lambda line: "Security Policy" in line.text and blocked.append(line))
        page.on("dialog", lambda dialog: dialog.accept())
        yield page
        assert blocked == []


async def visit(scene, path):
    """In the one desktop tab, which is signed in. A new one would take a second."""
    await scene.page.goto(scene.url + path)
    return scene.page


def paths(scene):
    desk = ["/desk", "/desk/votes", "/desk/answers", "/desk/library"]
    team = ["/team", "/team/new", "/team/agents/admin", "/changes", "/sign-in", "/nothing"]
    asked = [f"/requests/{scene.hours}", f"/requests/{scene.markup}"]
    return ["/", "/requests", *asked, *desk, "/usage", "/reminders", *team]


async def press(page, name, typing=None):
    """Tabs to the control whose words begin so. Then types in it, or else presses Enter."""
    words = "(e => (e.labels?.[0] ?? e).innerText.trim())(document.activeElement)"
    for _ in range(80):
        await page.keyboard.press("Tab")
        if (await page.evaluate(words)).startswith(name):
            return await (
                page.keyboard.insert_text(typing) if typing else page.keyboard.press("Enter")
            )
    pytest.fail(f"The keyboard does not reach {name}")


async def follow(page, name):
    async with page.expect_navigation():
        await press(page, name)


async def test_every_page_fits_and_can_be_read_and_used_in_both_themes_and_widths(scene):
    looks = [(DESKTOP, "light"), (DESKTOP, "dark"), (PHONE, "dark"), (PHONE, "light")]
    for path in paths(scene):
        page = await visit(scene, path)
        await page.keyboard.press("+".join(["Tab"] * await page.evaluate(UNREACHED)))
        assert await page.evaluate("[...unreached].map((e) => e.outerHTML)") == [], path
        for (device, theme), before in zip(looks, [looks[0], *looks], strict=False):
            if device != before[0]:
                await page.set_viewport_size(device["viewport"])
            if theme != before[1]:
                await page.emulate_media(color_scheme=theme)
            assert await page.evaluate(FAULTS, [device["viewport"]["width"], theme]) == [], path
        looks.reverse()  # each change costs a layout, so a page begins as the last one ended
        if path.endswith(str(scene.markup)):
            await expect(page.locator(".turn .turn .result .text")).to_contain_text(MARKUP)
    await page.set_viewport_size(DESKTOP["viewport"])


async def test_from_a_vote_the_owner_finds_the_step_and_saves_a_correction_by_keyboard(scene):
    page = await visit(scene, "/")
    for name in ("Help desk", "Votes", "when r office hours"):
        await follow(page, name)
    await expect(page.get_by_text("they moved to Thursday")).to_be_visible()
    step = page.locator(".turn .turn")
    for shown in (
        "Librarian",
        "When are office hours?",
        "120 tokens",
        "Tuesdays",
        "handbook.md",
    ):
        await expect(step).to_contain_text(shown)
    link = await page.get_by_role("link", name="Open in the chat").get_attribute("href")
    assert link == f"{scene.stage.playground.url.rstrip('/')}/#{scene.stage.channel.id}"
    await press(page, "Save a correction")
    await press(page, "Answer", "On Thursdays at 2 pm.")
    await follow(page, "Save answer")
    await expect(page.get_by_role("status")).to_contain_text("as a correction")
    await follow(page, "Help desk")
    await expect(page.locator("main")).not_to_contain_text("office hours")
    stage = scene.stage
    again = await stage.ask("@Librarian when are office hours", "librarian", person=stage.bob)
    assert again.content.startswith("On Thursdays at 2 pm.")


async def test_a_running_request_is_followed_live_and_stopped(scene):
    stage, is_watched = scene.stage, asyncio.Event()

    async def ask_wolfram(_):
        await is_watched.wait()
        return act("slowly")

    stage.model.replies.append(ask_wolfram)
    question = stage.ada.say(stage.channel, "@Admin take your time")
    await until(lambda: stage.store.runs.question("admin", question.id))
    async with tab(scene, PHONE) as page:
        await page.context.add_cookies(await scene.page.context.cookies())
        await page.goto(f"{scene.url}/requests")
        await page.get_by_label("Status").select_option("Running")
        await page.get_by_role("button", name="Find").tap()
        await page.get_by_role("link", name="take your time").tap()
        await expect(page.locator(".turn")).to_contain_text("Working…")
        is_watched.set()
        await expect(page.locator(".turn .turn")).to_contain_text("slowly")
        await expect(page.locator(".thought")).to_contain_text("Ask.")
        assert await page.evaluate(FAULTS, [PHONE["viewport"]["width"], "light"]) == []
        await page.get_by_role("button", name="Stop").tap()
        await expect(page.locator("#request .badge")).to_have_text("Stopped")
        await expect(page.locator("[data-live]")).to_have_count(0)
    assert (await stage.answer(question)).content == "Stopped."


async def test_a_document_is_uploaded_found_and_removed(scene):
    file = {"name": "parking.md", "mimeType": "text/plain", "buffer": b"Park behind the gym."}
    page = await visit(scene, "/desk/library")
    await page.get_by_label("Add a document").set_input_files(file)
    await page.get_by_role("button", name="Upload").click()
    await expect(page.locator("#sources")).to_contain_text("parking.md")
    await press(page, "Try a question", "where do I leave my car?")
    await follow(page, "Search")
    await expect(page.locator("#found li", has_text="1. parking.md")).to_contain_text("the gym")
    await page.get_by_role("button", name="Remove parking.md").click()
    await expect(page.locator("#sources .name")).to_have_text(["handbook.md"])


async def test_a_reminder_is_cancelled_and_the_usage_downloaded(scene):
    page = await visit(scene, "/usage")
    await expect(page.locator(".chart rect").first).to_be_visible()
    async with page.expect_download() as download:
        await press(page, "Download CSV")
    assert ",librarian," in await asyncio.to_thread(
        Path(await (await download.value).path()).read_text
    )
    await page.get_by_role("link", name="Reminders and jobs").click()
    await page.get_by_role("button", name="Cancel reminder").click()
    await expect(page.get_by_role("status")).to_contain_text("Cancelled")
    await expect(page.locator("main")).not_to_contain_text("water the plants")


async def test_an_agent_is_added_by_keyboard(scene):
    page = await visit(scene, "/team")
    await follow(page, "Add an agent")
    for label, text in [
        ("Name", "Poet"),
        ("Description", "Writes poems."),
        ("Prompt", "Rhyme."),
    ]:
        await press(page, label, text)
    for request in ("a haiku", "an ode"):  # the second is offered once there is a first
        await press(page, "A person says", request)
    await follow(page, "Check and save")
    await expect(page.get_by_role("link", name="Poet")).to_be_visible()
    roster = (scene.folder / "agents.yaml").read_text()
    assert roster.endswith("prompt: Rhyme.\n    examples:\n      - a haiku\n      - an ode\n")


async def test_the_world_is_linked_and_drawn_behind_the_door(scene):
    page = await visit(scene, "/")
    await page.get_by_role("link", name="Watch the world").click()
    await expect(page.locator("#inhabitants")).to_contain_text("20 apples")
    await expect(page.locator("#scenery")).not_to_have_js_property("naturalWidth", 0)
