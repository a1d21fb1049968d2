from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

from tests.support.programs import CHROMIUM, required

expect.set_options(timeout=60_000)


DESKTOP = {"viewport": {"width": 1400, "height": 760}}
PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}


@asynccontextmanager
async def chromium():
    [path] = required(CHROMIUM)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=path)
        yield browser
        await browser.close()


@asynccontextmanager
async def open_tab(browser, device, *sites):
    """A blank tab. A script error or a request to any other site fails the test."""
    page, problems = await browser.new_page(**device), []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("request", lambda r: r.url.startswith(sites) or problems.append(r.url))
    try:
        yield page
    finally:
        await page.close()
    assert problems == []


@asynccontextmanager
async def open_page(url, *also, ready="#channel h2"):
    async with chromium() as browser, open_tab(browser, DESKTOP, url, *also) as page:
        await page.goto(url)
        await expect(page.locator(ready)).not_to_be_empty()
        yield page


def is_phone(page):
    return page.viewport_size == PHONE["viewport"]


async def reveal_actions(message):
    author = message.locator(".author")
    await (author.tap() if is_phone(message.page) else author.hover())


async def use(message, action):
    """Presses one of the buttons that appear over a message."""
    await reveal_actions(message)
    await message.get_by_title(action).click()


async def say(page, text):
    await page.locator("#channel textarea").fill(text)
    await page.locator("#channel .send").click()
