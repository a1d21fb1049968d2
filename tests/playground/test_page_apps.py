"""Commands, buttons, files, voice and panels in the page."""

import io
import re

import av
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as LoopbackServer
from playwright.async_api import expect

from parley.agent import Reply
from playground import Playground, ogg
from playground.errors import ApiError
from playground.records import Flag
from tests.support.browser import open_page, say
from tests.support.scripted_model import act, finish
from tests.support.stage import echo
from tests.support.waiting import until

# A tone in place of the microphone. The browser's own recorder does the rest.
MICROPHONE = """() => { navigator.mediaDevices.getUserMedia = async () => {
  const context = new AudioContext(), tone = context.createOscillator();
  const microphone = tone.connect(context.createMediaStreamDestination());
  tone.start();
  return microphone.stream;
}}"""
GIVE_FILE = """(node, how) => {
  const data = new DataTransfer();
  data.items.add(new File([how], `${how}.txt`));
  const fields = { bubbles: true, clipboardData: data, dataTransfer: data };
  node.dispatchEvent(new (how === "paste" ? ClipboardEvent : DragEvent)(how, fields));
}"""


async def test_commands_are_completed_and_filled_in_and_buttons_are_clicked(stage):
    async def choosing(request):
        drink = ["tea", "coffee"][await request.chat.choose("Which?", ["Tea", "Coffee"])]
        await request.chat.say(f"One {drink}!", persona="Klaus")
        return Reply("Served.")

    await stage.start("admin")
    await stage.start("waiter", choosing)
    async with open_page(stage.playground.url) as page:
        await page.keyboard.type("/lim")
        await expect(page.locator("#channel .completions b")).to_have_text(["/config limit"])
        await page.keyboard.press("Enter")
        await page.get_by_label("tokens").fill("123456")
        await page.keyboard.press("Enter")  # refused, since a required field is empty
        await page.locator(".command select").select_option("person")
        await page.get_by_label("tokens").press("Enter")
        await expect(page.locator(".ephemeral")).to_contain_text("123,456 for each person")
        await expect(page.locator(".ephemeral .replied")).to_have_text("visitor used /config limit")
        await page.get_by_role("button", name="Dismiss message").click()
        await expect(page.locator(".ephemeral")).to_have_count(0)
        await say(page, "/agents")  # by the Send button, and not from the list
        await expect(page.locator(".ephemeral")).to_contain_text("Waiter (online)")

        stage.model.replies = [act("a drink", agent="Waiter"), finish("Enjoy.")]
        await page.locator("#channel textarea").press_sequentially("/ask ")
        await page.keyboard.type("for a drink\n")
        await expect(page.locator("#thread h2")).to_have_text("for a drink")
        await page.get_by_role("button", name="Coffee").click()
        await expect(page.locator("[data-author=Klaus] .content")).to_have_text("One coffee!")
        await expect(page.get_by_role("button", name="Coffee")).to_have_count(0)


async def test_files_are_picked_pasted_and_dropped_and_a_voice_message_is_ogg_opus(stage):
    await stage.start("parrot", echo)
    async with open_page(stage.playground.url) as page:
        files = {"picked.txt": b"picked", "huge.txt": bytes(10 * 2**20 + 1)}
        await page.locator("#channel .picker").set_input_files(
            [{"name": n, "mimeType": "text/plain", "buffer": data} for n, data in files.items()]
        )
        await expect(page.locator("#notice")).to_contain_text("huge.txt is larger")
        for how in ("paste", "drop"):
            await page.locator("#channel textarea").evaluate(GIVE_FILE, how)
        await say(page, "three files")
        await expect(page.locator(".file")).to_contain_text(["picked", "paste", "drop"])
        assert await stage.file(stage.posted()[0], "drop.txt") == b"drop"

        await page.locator(".member", has_text="Parrot").click()
        await expect(page.locator("#channel h2")).to_have_text("@Parrot")
        await page.evaluate(MICROPHONE)
        await page.locator("#channel .microphone").click()
        await expect(page.locator("#channel .recording")).to_have_text(re.compile("[1-9]"))
        await page.keyboard.press("Enter")
        [voice] = await until(lambda: [m for m in stage.posted() if m.flags & Flag.VOICE])
        await page.locator("audio").evaluate("audio => audio.play()")
    with av.open(io.BytesIO(await stage.file(voice, "voice-message.ogg"))) as sound:
        assert (sound.format.name, sound.streams[0].codec_context.name) == ("ogg", "opus")
        assert voice.attachments[0].seconds == pytest.approx(sound.duration / 1e6, abs=0.1)


@pytest.mark.parametrize("recording", [b"", b"not a sound", b"#EXTM3U\n#EXTINF:1,\nother.ts\n"])
def test_a_recording_that_is_no_sound_is_refused(recording):
    with pytest.raises(ApiError, match="unreadable"):
        ogg.from_recording(recording)


async def test_a_panel_that_is_added_while_the_page_is_open_is_shown():
    async def view(request):
        return web.Response(text="<h1>The farm</h1>", content_type="text/html")

    app = web.Application()
    app.router.add_get("/", view)
    async with Playground() as playground, LoopbackServer(app) as server:
        url = str(server.make_url("/"))
        async with open_page(playground.url) as strict:
            page = await strict.context.browser.new_page()  # which may load a second origin
            await page.goto(playground.url)
            playground.page.show_panel("World", url)
            await page.get_by_title("World").click()
            await expect(page.frame_locator("iframe").locator("h1")).to_have_text("The farm")
            await expect(page.locator("#channel textarea")).to_be_visible()
            await page.get_by_title("general").click()
            await expect(page.locator("#channel textarea")).to_be_focused()
        with pytest.raises(ValueError, match="localhost"):
            playground.page.show_panel("Elsewhere", "http://other.example/")
        assert f"frame-src {url.rstrip('/')};" in playground.page.security_policy()


async def test_a_commands_option_is_completed_by_the_bot(stage):
    await stage.start("admin")
    await stage.start("wolfram", echo)
    async with open_page(stage.playground.url) as page:
        await page.locator("#channel textarea").fill("/ask")
        await page.locator("#channel .completions li").first.click()
        await page.keyboard.type("2+2")
        await page.keyboard.press("Tab")
        await page.keyboard.type("w")
        await expect(page.locator("#channel .completions li")).to_have_text(["wolfram"])
        await page.keyboard.press("Enter")
        await page.keyboard.press("Enter")
        await expect(page.locator("#channel .message").last).to_contain_text("Result: 2+2")
