"""Forms in the page."""

from playwright.async_api import expect

from agents.librarian.saved_answers import SavedAnswers
from tests.support.browser import open_page, say
from tests.support.scripted_model import act, finish


async def test_a_moderator_fills_in_a_form_that_a_button_opened(stage):
    stage.configure(embedding_model="missing/model")
    await stage.start("librarian")
    await stage.start("admin")
    stage.model.replies = [act("hours are <b>9 to 5</b>", agent="Remember"), finish("Will do.")]
    async with open_page(stage.playground.url) as page:
        await say(page, "@Admin hours are <b>9 to 5</b>, tell everyone")
        await page.get_by_role("button", name="Save for everyone").click()
        form = page.get_by_role("dialog", name="Save for everyone")
        await expect(form.locator("[name=answer]")).to_have_value("hours are <b>9 to 5</b>")
        await form.locator("[name=question]").fill("When are you open?")
        await form.get_by_role("button", name="Submit").click()
        await page.get_by_text("1 message").click()
        await page.get_by_role("button", name="Save", exact=True).click()
        await expect(page.locator("#channel")).to_contain_text("Saved as answer 1")
    [saved] = await SavedAnswers(stage.store, stage.guild.id).listed()
    assert saved.questions == ["When are you open?"]
