"""Replies, forwards, links, the message menu, and a message's own files."""

import pytest

from tests.support import documents
from tests.support.scripted_model import finish
from tests.support.stage import echo
from tests.support.waiting import until

SUM = "17 times 23 is 381"
NOTES = ("notes.txt", b"The offsite is in Lisbon.")


@pytest.mark.parametrize("text", ["@Admin is this right?", "@Admin"])
async def test_a_reply_shows_the_model_that_message_or_says_how_to_give_it(stage, intent, text):
    claim = stage.bob.say(stage.channel, SUM, uploads=[NOTES])
    answer = await stage.ask(text, reply_to=claim.id)
    if intent:
        assert all(part in stage.model.seen() for part in ("by bob", SUM, "Lisbon"))
        assert answer.content == "Seen."
    else:
        assert "Apps" in answer.content and "DISCORD_MESSAGE_CONTENT" in answer.content
        assert text == "@Admin" or "Discord hides that message" in stage.model.seen()
        again = await stage.ask(text, reply_to=claim.id)
        assert "Apps" in again.content and "DISCORD_MESSAGE_CONTENT" not in again.content


async def test_every_agent_gets_the_chain_with_its_authors_and_embeds(stage):
    stage.configure(discord_message_content=True)
    parrot = await stage.start("parrot", echo)
    feed = stage.playground.add_bot("Feed").user
    embed = {"title": "Weather", "fields": [{"name": "Oslo", "value": "rain"}]}
    last = stage.bob.say(stage.channel, "too far up")
    last = stage.post_as(
        feed, stage.channel, "", embeds=[embed], message_reference={"message_id": last.id}
    )
    for person, text in [(stage.ada, "again?"), (stage.bob, "says who, @ada")]:
        last = person.say(stage.channel, text, reply_to=last.id)
    await stage.ask("@Parrot true?", "parrot", reply_to=last.id)
    assert [(q.author, q.text, q.is_askers) for q in parrot.requests[0].quoted] == [
        ("Feed", "Weather\nOslo: rain", False),
        ("ada", "again?", True),
        ("bob", "says who, @ada", False),
    ]


async def test_a_reply_to_an_answer_is_a_follow_up_that_still_has_the_message(stage, intent):
    claim = stage.bob.say(stage.channel, f"{SUM}, @ada" if intent else f"`x` {SUM} @Admin")
    answer = await stage.ask("@Admin is this right?", reply_to=claim.id)
    again = await stage.ask("why?", reply_to=answer.id)
    assert again.content == "Seen."
    assert SUM in stage.model.seen() and "a message by Admin" not in stage.model.seen()


async def test_a_forward_is_read_in_a_dm_and_as_the_target_of_a_reply(stage, intent):
    original = stage.bob.say(stage.playground.add_channel("news"), SUM, uploads=[NOTES])
    dm = stage.guild.open_dm(stage.ada.user, stage.accounts["admin"].user)
    await stage.answer(stage.ada.forward(original, dm))
    assert all(part in stage.model.seen() for part in ("forwarded by ada", SUM, "Lisbon"))
    forward = stage.ada.forward(original, stage.channel)
    answer = await stage.ask("@Admin true?", reply_to=forward.id)
    assert (SUM in stage.model.seen(), "Lisbon" in stage.model.seen()) == (intent, intent)
    assert ("Discord hides" in answer.content) != intent


async def test_a_link_to_a_message_is_read(stage, intent):
    claim = stage.bob.say(stage.playground.add_channel("news"), SUM)
    answer = await stage.ask(f"@Admin is <{stage.link(claim)}> right?")
    assert ("is (the linked message) right?" in stage.model.seen()) == intent
    assert (SUM in stage.model.seen(), "Discord hides" in answer.content) == (intent, not intent)


async def test_the_message_menu_needs_no_intent(stage, intent):
    claim = stage.bob.say(stage.channel, SUM, uploads=[NOTES])
    await stage.ada.menu(claim, "Ask Admin")
    asked = stage.posted("admin")[0]
    assert (await stage.answer(asked)).content == f"Seen.\n<@{stage.ada.user.id}>"
    assert SUM in stage.model.seen() and "Lisbon" in stage.model.seen()


async def test_a_message_that_is_too_long_to_quote_is_still_read_whole(stage):
    stage.configure(discord_message_content=True, openai_model="parley-local")
    stage.model.replies = [finish("Seen.")]
    await stage.start("admin")
    long = stage.bob.say(stage.channel, "日本" * 500 + " the end")
    await stage.ask("@Admin translate", reply_to=long.id)
    assert "日本" * 500 + " the end" in stage.model.seen()


async def test_a_follow_up_has_the_file_and_the_whole_earlier_answer(stage, intent):
    await stage.ask("@Admin read this", uploads=[("a.pdf", documents.pdf("1 Aims", "2 Lisbon"))])
    await stage.ask("@Admin and what does section 2 say?")
    assert "2 Lisbon" in stage.model.seen()
    code = "".join(f"def step_{number}(): return {number}; " for number in range(250))
    stage.model.replies = [finish(code)]
    await stage.ask("@Admin write the steps")
    await stage.ask("@Admin fix the last function")
    assert len(code) > 6000 and code.strip() in stage.model.seen()


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le"])
async def test_a_file_that_cannot_be_read_is_named_to_both_and_is_never_noise(
    stage, intent, encoding
):
    uploads = [("message.txt", "what is love".encode(encoding))]
    alone = await stage.ask("@Admin", uploads=uploads)
    assert "message.txt: it is not UTF-8" in alone.content and not stage.model.requests
    beside = await stage.ask("@Admin read this", uploads=uploads)
    assert "message.txt: it is not UTF-8" in beside.content
    assert (
        "message.txt: it is not UTF-8" in stage.model.seen() and "u0000" not in stage.model.seen()
    )


async def test_only_discords_own_overflow_file_is_the_question(stage, intent):
    parrot = await stage.start("parrot", echo)
    uploads = [("message.txt", b"one"), ("résumé 日本.txt", b"two")]
    await stage.ask("@Parrot compare", "parrot", uploads=uploads)
    await stage.ask("@Parrot " + "long " * 500, "parrot", uploads=uploads[:1])
    assert [(r.text[:7], [(f.name, f.size) for f in r.files]) for r in parrot.requests] == [
        ("compare", [("message.txt", 3), ("résumé 日本.txt", 3)]),
        ("long lo", [("message.txt", 3)]),
    ]


async def test_an_answer_is_marked_once_when_its_question_is_edited(stage, intent):
    question = stage.ada.say(stage.channel, "@Admin 12*12")
    answer = await stage.answer(question)
    stage.ada.edit(question, "@Admin  12*12")
    await stage.settle()
    assert answer.content == "Seen."
    for text in ("@Admin 13*13", "@Admin 14*14"):
        stage.ada.edit(question, text)
        await until(lambda: "before it was edited" in answer.content)
    await stage.settle()
    assert (answer.content.count("edited"), len(stage.model.requests)) == (1, 1)


async def test_an_edit_during_the_run_marks_the_answer_too(stage, intent):
    async def think(body):
        stage.ada.edit(question, "@Admin 13*13")
        await stage.settle()
        return finish("Seen.")

    stage.model.replies = [think]
    question = stage.ada.say(stage.channel, "@Admin 12*12")
    answer = await stage.answer(question)
    await until(lambda: "before it was edited" in answer.content)
