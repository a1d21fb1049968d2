"""Polls, events and pins in the page."""

import time

from playwright.async_api import expect

from playground import Playground
from playground.drafts import Draft
from playground.records import Event, ScheduledEvent
from tests.playground.test_polls_and_events import poll
from tests.support.browser import PHONE, chromium, open_tab


async def test_on_a_phone_a_person_votes_shows_interest_and_finds_a_pin():
    async with (
        Playground() as chat,
        chromium() as browser,
        open_tab(browser, PHONE, chat.url) as page,
    ):
        guild, mod = chat.guild, chat.add_person("mod", moderator=True)
        [general] = (each for each in guild.channels.values() if each.name == "general")
        draft = Draft(poll=poll("<b>Lunch?</b>", ["x" * 55, "Sushi"]))
        mod.pin(message := chat.messages.post(mod.user, general, draft))
        await page.goto(chat.url)
        answers = page.locator(".poll .answer")
        await answers.first.tap()
        mod.vote(message, 2)
        await expect(answers.locator(".tally")).to_have_text(["1 vote · 50%"] * 2)
        assert await page.locator(".poll").evaluate("e => e.scrollWidth <= e.clientWidth")
        message.poll.closes_at = time.time() + 0.5
        guild.announce(Event("MESSAGE_UPDATE", general, message))
        await expect(answers.first).to_be_disabled()

        await page.locator("#channel .pins").tap()
        await expect(page.locator("#pins .card")).to_contain_text("<b>Lunch?</b>")
        await page.get_by_role("button", name="Jump").tap()

        event = ScheduledEvent(1, mod.user.id, "Picnic", "", 2**32, 2**32 + 60, None, "The park")
        guild.scheduled_events[event.id] = event
        guild.announce(Event("GUILD_SCHEDULED_EVENT_CREATE", scheduled=event))
        mod.say(general, f"https://discord.com/events/{guild.id}/1")
        await page.get_by_text("Event › Picnic").tap()
        await page.get_by_role("button", name="Interested").tap()
        await expect(page.locator("#events .card")).to_contain_text("The park · 1 interested")
