"""/forget reaches other people's stored answers that were shown the person's messages."""

import asyncio

import pytest
from sqlalchemy import select

from parley.store import Store
from parley.store.schema.core import runs
from parley.store.schema.quoted import ERASED, quoted_people
from tests.support.older_store import take_back
from tests.support.waiting import until

SAID = "I live in Ghent."


async def parrot(request):
    """Says where people live, in its own words, from whatever it can read."""
    texts = [quote.text for quote in request.quoted] + [each.answer for each in request.history]
    if request.text == "recent":
        texts += [quote.text for quote in await request.channel.recent()]
    if request.text == "read":
        texts += [quote.text for quote in await request.channel.read(10)]
    return "In Ghent." if "Ghent" in repr([request.text, *texts]) else "No idea."


@pytest.fixture(autouse=True)
async def team(stage):
    stage.configure(discord_message_content=True)
    await stage.start("admin")
    await stage.start("parrot", parrot)


async def ask(stage, text, **options):
    return await stage.ask(f"@Parrot {text}", "parrot", **options)


async def answers(stage):
    rows = await stage.store.database.rows(select(runs.c.answer).order_by(runs.c.message_id))
    return [answer for (answer,) in rows]


@pytest.mark.parametrize("how", ["reply", "link", "recent", "read"])
async def test_an_answer_that_drew_on_them_is_erased_with_its_follow_ups(stage, how):
    await ask(stage, "anything", channel=stage.playground.add_channel("other"))
    said = stage.bob.say(stage.channel, SAID)
    text = stage.link(said) if how == "link" else how
    answer = await ask(stage, text, reply_to=said.id if how == "reply" else None)
    await ask(stage, "again", reply_to=answer.id, person=stage.playground.add_person("cy"))
    assert await answers(stage) == ["No idea.", "In Ghent.", "In Ghent."]
    await stage.forget(stage.bob)
    assert await answers(stage) == ["No idea.", ERASED, ERASED]
    assert str(stage.bob.user.id) not in repr(
        await stage.store.database.rows(select(quoted_people))
    )


@pytest.mark.parametrize("is_from_an_older_store", [False, True])
async def test_so_is_someone_elses_follow_up_to_their_question(stage, is_from_an_older_store):
    answer = await ask(stage, SAID, person=stage.bob)
    await ask(stage, "where?", reply_to=answer.id)
    if is_from_an_older_store:
        await take_back(stage.store, "0013")
        async with Store(stage.settings):
            pass
    await stage.forget(stage.bob)
    assert await answers(stage) == ["", ERASED]
    assert "where?" in repr(await stage.store.database.rows(select(runs.c.question)))


async def test_an_answer_that_was_under_way_is_posted_and_not_kept(stage):
    async def slowly(request):
        await may_end.wait()
        return await parrot(request)

    may_end = asyncio.Event()
    slow = await stage.start("slow", slowly)
    question = stage.ada.say(stage.channel, "@Slow where?", stage.bob.say(stage.channel, SAID).id)
    await until(lambda: slow.requests)
    await stage.forget(stage.bob)
    may_end.set()
    assert (await stage.answer(question, "slow")).content == "In Ghent."
    assert await answers(stage) == [ERASED]
