"""An answer is shown while it is written, and in the end there is only the answer."""

import asyncio

import pytest

from bots.outbound.drafts import LAST_LINE, MOST_DRAFTS
from parley.agent import Button, File, Reply
from tests.support.scripted_model import act, finish
from tests.support.stage import echo
from tests.support.waiting import until


@pytest.fixture(autouse=True)
def quickly(monkeypatch):
    monkeypatch.setattr("bots.outbound.drafts.LOOK_EVERY", 0.02)
    monkeypatch.setattr("bots.outbound.drafts.EDIT_EVERY", 0.02)
    monkeypatch.setattr("bots.client.SYNC_CHECK", 0.05)


class Writer:
    """An agent that shows `text`, and replies when `done` is set."""

    def __init__(self, reply="The whole answer."):
        self.text, self.reply, self.done = "The who", reply, asyncio.Event()

    async def __call__(self, request):
        request.show_draft(lambda: self.text)
        await self.done.wait()
        return self.reply


async def drafting(stage, writer):
    await stage.start("admin", writer)
    question = stage.ada.say(stage.channel, "@Admin write")
    [draft] = await until(lambda: stage.posted("admin"))
    return question, draft


async def test_admins_answer_appears_out_of_the_unfinished_json(stage, model):
    seen = asyncio.Event()
    model.before_piece = lambda sent: seen.wait() if "Once upon" in sent else asyncio.sleep(0)
    model.replies = [act("a tale"), finish('Once upon a time, "they" lived.\nThe end.')]
    await stage.start("admin")
    wolfram = await stage.start("wolfram", echo)
    question = stage.ada.say(stage.channel, "@Admin tell it")
    [draft] = await until(lambda: stage.posted("admin", stage.channel))
    assert draft.content.startswith("Once") and draft.content.endswith(LAST_LINE)
    seen.set()
    answer = await stage.answer(question)
    assert (answer.id, answer.content) == (
        draft.id,
        'Once upon a time, "they" lived.\nThe end.\n-# Asked Wolfram.',
    )
    assert (await stage.transcript(answer))["Actions"]
    assert wolfram.requests[0].show_draft is None


async def test_the_draft_grows_pings_nobody_and_gets_the_files_and_buttons(stage):
    writer = Writer(Reply("Done.", files=[File("a.txt", b"a")], buttons=[Button("More", "more")]))
    question, draft = await drafting(stage, writer)
    writer.text = "@everyone\n```python\nprint("
    await until(lambda: "print(" in draft.content)
    assert draft.content == f"@\u200beveryone\n```python\nprint(\n```{LAST_LINE}"
    writer.done.set()
    answer = await stage.answer(question)
    assert (answer.id, await stage.file(answer, "a.txt")) == (draft.id, b"a")
    assert "More" in str(answer.components)


async def test_what_was_said_before_a_call_stays_until_there_is_new_text(stage):
    looks = []

    async def write(request):
        request.show_draft(lambda: "Let me check.")
        await until(lambda: stage.posted("admin"))
        request.show_draft(lambda: looks.append(stage.posted("admin")[0].content) or "")
        await until(lambda: len(looks) > 5)
        return "Checked."

    await stage.start("admin", write)
    await stage.outcome(stage.ada.say(stage.channel, "@Admin check"))
    assert set(looks) == {f"Let me check.{LAST_LINE}"}
    assert [message.content for message in stage.posted("admin")] == ["Checked."]


async def test_a_long_answer_goes_on_in_further_messages(stage):
    question, draft = await drafting(stage, writer := Writer("word " * 700))
    writer.done.set()
    await stage.outcome(question)
    first, second = stage.posted("admin")
    assert (first.id, (first.content + " " + second.content).split()) == (draft.id, ["word"] * 700)


async def test_after_a_restart_in_mid_answer_the_draft_becomes_the_one_answer(stage):
    question, draft = await drafting(stage, Writer())
    await stage.stop("admin")
    await stage.start("admin", lambda request: "Written again.")
    await stage.outcome(question)
    assert [(m.id, m.content) for m in stage.posted("admin")] == [(draft.id, "Written again.")]


@pytest.mark.parametrize("is_down", [False, True])
async def test_the_draft_goes_with_a_deleted_question(stage, is_down):
    question, _ = await drafting(stage, writer := Writer())
    if is_down:
        await stage.stop("admin")
    stage.playground.messages.delete(stage.ada.user, stage.channel, question.id)
    if is_down:
        await stage.start("admin", writer)
    await stage.outcome(question)
    assert stage.posted("admin") == []


async def test_a_stop_replaces_the_draft(stage):
    question, draft = await drafting(stage, Writer())
    await stage.ask("@Admin stop")
    assert ((await stage.answer(question)).id, draft.content) == (draft.id, "Stopped.")


async def test_a_deleted_draft_does_not_lose_the_answer(stage):
    question, draft = await drafting(stage, writer := Writer())
    stage.playground.messages.delete(stage.accounts["admin"].user, stage.channel, draft.id)
    writer.done.set()
    assert (await stage.answer(question)).content == "The whole answer."


async def test_an_answer_that_automod_blocks_leaves_no_draft(stage):
    question, _ = await drafting(stage, writer := Writer())
    stage.playground.messages.automod.append("whole")
    writer.done.set()
    assert "AutoMod blocked" in (await stage.answer(question)).content


async def test_a_busy_channel_gets_few_drafts_and_every_answer(stage):
    agent = await stage.start("admin", writer := Writer())
    people = [stage.playground.add_person(f"p{n}") for n in range(8)]
    questions = [person.say(stage.channel, "@Admin write") for person in people]
    await until(lambda: len(agent.requests) == 8 and len(stage.posted("admin")) >= MOST_DRAFTS)
    await asyncio.sleep(0.2)
    assert len(stage.posted("admin")) == MOST_DRAFTS
    writer.done.set()
    assert {(await stage.answer(each)).content for each in questions} == {"The whole answer."}


async def test_an_owner_can_turn_streaming_off(stage):
    stage.configure(stream_answers=False)
    await stage.start("admin", lambda request: repr(request.show_draft))
    assert (await stage.ask("@Admin write")).content == "None"
