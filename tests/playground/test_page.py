from playwright.async_api import expect

from tests.support.browser import open_page, say, use
from tests.support.stage import echo


async def test_a_question_typed_with_completion_shows_the_call_the_result_and_the_answer(stage):
    await stage.start("admin")
    await stage.start("wolfram")
    async with open_page(stage.playground.url) as page:
        await expect(page.locator(".member.online .name")).to_have_text(
            ["Admin", "visitor", "Wolfram"]
        )
        await page.keyboard.type("@ad")
        await page.keyboard.press("Tab")
        await page.keyboard.type("what is 48213 times 977?\n")
        await expect(page.locator("#channel .pinged")).to_contain_text("answer is 47104101")
        await expect(page.locator("#thread .content .mention")).to_have_text("@Wolfram")
        await expect(page.locator("#thread .embed pre")).to_contain_text('"Action": "Wolfram"')
        await expect(page.locator("#thread [data-author=Wolfram]")).to_contain_text("47104101")
        await page.reload()
        await expect(page.locator("#channel .file")).to_contain_text("transcript.json")

        await say(page, "@Wolfram plot x^2")
        await expect(page.locator(".picture img")).not_to_have_js_property("naturalWidth", 0)


async def test_markdown_is_drawn_and_html_stays_text(stage):
    html = "<img src=x onerror=alert(1)> [a](javascript:alert(1))"
    async with open_page(stage.playground.url) as page:
        await say(page, f"**bold** 2*3*4 `<b>` {html}\n```js\n<script>\n```")
        content = page.locator(".content")
        await expect(content).to_have_text(f"bold 2*3*4 <b> {html}<script>")
        await expect(content.locator("strong, code")).to_have_text(["bold", "<b>", "<script>"])
        await expect(content.locator("img, a, script, em, b")).to_have_count(0)

        await use(page.locator("[data-author=visitor]"), "Reply")
        await page.keyboard.type("quite\n")
        quoted = page.locator(".replied")
        await expect(quoted).to_have_text(f"@visitor bold 2*3*4 <b> {html} <script>")
        await expect(quoted.locator("img, a, script, div, pre")).to_have_count(0)


async def test_a_person_can_use_examples_replies_edits_reactions_and_dms(stage):
    await stage.start("parrot", echo)
    stage.playground.page.show_examples(["@Parrot hello"])
    async with open_page(stage.playground.url) as page:
        parrot = page.locator("[data-author=Parrot]")
        await page.get_by_role("button", name="@Parrot hello").click()
        await use(parrot, "React")
        await expect(parrot.locator(".reactions")).to_have_text("👍 1")
        await use(parrot, "Reply")
        await page.keyboard.type("again\n")
        await expect(parrot.last).to_contain_text("Result: again")
        await use(page.locator("[data-author=visitor]").last, "Edit")
        await page.keyboard.type(" and again\n")
        await expect(page.locator("[data-author=visitor]").last).to_contain_text("again and again")

        await page.locator(".member", has_text="Parrot").click()
        await expect(page.locator("#channel h2")).to_have_text("@Parrot")
        await say(page, "psst")
        await expect(parrot.locator(".content")).to_have_text(["Result: psst"])
