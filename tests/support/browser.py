from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

from tests.support.programs import CHROMIUM, required

expect.set_options(timeout=60_000)


@asynccontextmanager
async def open_page(url, *also, ready="#channel h2"):
    """A tab in Chromium. A script error or a request to another site fails the test."""
    [chromium] = required(CHROMIUM)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium)
        page = await browser.new_page(viewport={"width": 1400, "height": 760})
        problems = []
        page.on("pageerror", lambda error: problems.append(error))
        page.on("request", lambda r: r.url.startswith((url, *also)) or problems.append(r.url))
        await page.goto(url)
        await expect(page.locator(ready)).not_to_be_empty()
        yield page
        await browser.close()
    assert problems == []


async def say(page, text):
    await page.locator("#channel textarea").fill(text)
    await page.locator("#channel .send").click()
