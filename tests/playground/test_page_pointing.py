"""Pointing at messages in the page, and moving around in it."""

from playwright.async_api import expect

from tests.support.browser import open_page, say, use
from tests.support.scripted_model import finish
from tests.support.stage import echo


async def test_a_second_persons_message_is_asked_about_and_forwarded_from_its_menu(stage):
    stage.model.brain = lambda body: finish("Seen.")
    await stage.start("admin")
    async with open_page(stage.playground.url) as page:
        await page.get_by_role("button", name="Be a second person").click()
        await expect(page.locator("#person")).to_contain_text("You are guest")
        await say(page, "17 times 23 is 381")
        await expect(claim := page.locator("[data-author=guest]")).to_be_visible()
        await page.locator("#person").click()
        await expect(page.locator("#person")).to_contain_text("Be a second person")

        await claim.click(button="right")
        await page.get_by_role("button", name="Ask Admin").click()
        await expect(page.locator("#channel .pinged")).to_contain_text("Seen.")
        assert "by guest" in stage.model.seen() and "381" in stage.model.seen()

        await claim.click(button="right")
        await page.locator("#menu").get_by_role("button", name="#stage").click()
        await page.get_by_title("stage").click()
        await expect(page.locator("#channel blockquote")).to_have_text(
            "Forwarded17 times 23 is 381"
        )


async def test_a_draft_stays_in_its_channel_and_back_returns_to_it(stage):
    file = {"name": "mine.txt", "mimeType": "text/plain", "buffer": b"x"}
    async with open_page(stage.playground.url) as page:
        box, composer = page.locator("#channel textarea"), page.locator("#channel")
        await box.fill("half a thought")
        await page.locator("#channel .picker").set_input_files([file])
        await page.get_by_title("stage").click()
        await expect(box).to_have_value("")
        await expect(composer).not_to_contain_text("mine.txt")
        await page.go_back()
        await expect(page.locator("#channel h2")).to_have_text("#general")
        await expect(box).to_have_value("half a thought")
        await expect(composer).to_contain_text("mine.txt")


async def test_a_double_click_sends_once_and_no_command_is_posted_as_text(stage):
    await stage.start("admin")
    parrot = await stage.start("parrot", echo)
    stage.playground.page.show_examples(["@Parrot hello"])
    async with open_page(stage.playground.url) as page:
        await page.get_by_role("button", name="@Parrot hello").dblclick()
        await expect(page.locator("[data-author=Parrot]")).to_contain_text("Result: hello")
        await say(page, "/nothing")
        await expect(page.locator("#notice")).to_contain_text("There is no /nothing here")
        await say(page, "/help")
        await expect(page.locator(".ephemeral")).to_contain_text("Reply to a message")
        await expect(page.locator("[data-author=visitor]")).to_have_count(1)
    assert len(parrot.requests) == 1


async def test_a_finished_thread_takes_a_reaction_and_a_follow_up_with_no_mention(stage):
    stage.configure(discord_message_content=True)
    await stage.start("admin")
    await stage.start("wolfram")
    async with open_page(stage.playground.url) as page:
        await say(page, "@Admin what is 6 times 7?")
        await expect(page.locator("#channel .pinged")).to_contain_text("42")
        await stage.settle()
        result = page.locator("#thread [data-author=Wolfram]").first
        await use(result, "React")
        await expect(result.locator(".reactions")).to_have_text("👍 1")
        await page.get_by_placeholder("Message the thread").fill("what is 8 times 9?")
        await page.keyboard.press("Enter")
        await expect(page.locator("#thread .pinged")).to_contain_text("72")


async def test_on_a_phone_the_menu_lies_over_the_chat(stage):
    async with open_page(stage.playground.url) as page:
        await page.set_viewport_size({"width": 390, "height": 760})
        await page.locator("#channel .menu").click()
        await expect(page.locator("#sidebar")).to_be_visible()
        assert (await page.locator("#channel").bounding_box())["width"] == 390
        await page.mouse.click(380, 400)
        await expect(page.locator("#sidebar")).to_be_hidden()
