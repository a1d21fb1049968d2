"""The channel's last messages, and the tool that reads further back."""

import json
import re
import time

import pytest

from playground.records import DISCORD_EPOCH_MS, Message
from tests.support.scripted_model import act, completion, finish


@pytest.fixture
async def admin(stage):
    stage.configure(discord_message_content=True, embedding_model="missing/model")
    stage.model.brain = lambda body: finish("Seen.")
    await stage.start("admin")


def chatter(stage, count, padding=""):
    return [stage.bob.say(stage.channel, f"remark {n}.{padding}") for n in range(1, count + 1)]


async def read_back(stage, span, answer="Seen."):
    stage.model.replies = [act(span, agent="History"), finish(answer)]
    return await stage.ask("@Admin catch me up")


def remarks(stage):
    """In the tool's result, or else beside the question."""
    said = [each["content"] for each in stage.model.requests[-1]["messages"][1:]]
    results = [text for text in said if text.startswith('{"ActionOutput"')]
    return re.findall(r"remark (\d+)", (results or said)[-1])


async def test_admin_gets_the_last_few_messages(stage, intent):
    chatter(stage, 9)
    assert (await stage.ask("@Admin hello")).content == "Seen."
    assert remarks(stage) == (list("56789") if intent else [])


@pytest.mark.parametrize("how", ["reset", "forget"])
async def test_another_persons_exchange_is_shown_until_they_withdraw_it(stage, admin, how):
    stage.model.replies = [finish("Lima.")]
    await stage.ask("@Admin capital of Peru?", person=stage.bob)
    await stage.ask("@Admin hello")
    assert "Peru" in stage.model.seen() and "Lima" in stage.model.seen()
    if how == "reset":
        await stage.bob.command(stage.channel, "reset")
    else:
        await stage.forget(stage.bob, stage.channel)
    await stage.ask("@Admin hello again")
    assert "Peru" not in stage.model.seen() and "Lima" not in stage.model.seen()


async def test_a_summary_sees_the_messages_with_their_authors_and_links_to_them(stage, intent):
    said = chatter(stage, 60)
    answer = await read_back(stage, "50 messages", "Bob remarked [2]. See a[1] and [99].")
    if intent:
        assert remarks(stage) == [str(number) for number in range(11, 61)]
        assert "[2] bob: remark 12." in stage.model.seen()
        assert answer.content.startswith("Bob remarked [2]. See a[1] and [99].\n")
        assert answer.content.endswith(f"\n-# Cited: [2]({stage.link(said[11])})")
        assert f"I read 50 messages, from {stage.link(said[10])}" in answer.content
    else:
        assert not remarks(stage) and "Discord hides this channel" in stage.model.seen()
        assert answer.content.count("DISCORD_MESSAGE_CONTENT") == 1


async def test_what_was_missed_begins_after_the_askers_last_message(stage, admin):
    stage.bob.say(stage.channel, "remark 0")
    stage.ada.say(stage.channel, "back later")
    chatter(stage, 2)
    await read_back(stage, "missed")
    assert remarks(stage) == ["1", "2"]


@pytest.mark.parametrize(
    ("span", "hours"),
    [("24 hours", 24), ("1 week", 168), ("2 months", 61 * 24), ("1 Year", 365 * 24)],
)
async def test_a_span_of_time_leaves_out_older_messages(stage, admin, span, hours):
    for number, age in enumerate([hours * 1.1, hours * 0.9, 3, 2, 1]):
        id = (int((time.time() - age * 3600) * 1000) - DISCORD_EPOCH_MS) << 22
        old = Message(id, stage.channel.id, stage.bob.user.id, f"remark {number}")
        stage.playground.messages.by_channel[stage.channel.id][id] = old
    await read_back(stage, span)
    assert remarks(stage) == list("1234")


@pytest.mark.parametrize("span", ["2 fortnights", "since the 3rd", "999999 years", "2025-02-30"])
async def test_a_span_that_is_not_understood_goes_back_to_the_model(stage, admin, span):
    await read_back(stage, span)
    assert "History did not read" in stage.model.seen()


@pytest.mark.parametrize("max_tokens", [60_000, 14_000])
async def test_a_long_history_is_summarised_in_parts_within_the_limits(stage, max_tokens):
    def brain(body):
        last = body["messages"][-1]["content"]
        if '"Question"' in last:
            parts.append(json.loads(last)["Text"])
            return completion(
                f"Note {len(parts)}", usage={"prompt_tokens": 2000, "completion_tokens": 9}
            )
        return finish("Seen.") if "Note 1" in str(body) else act("300 messages", agent="History")

    parts, stage.model.brain = [], brain
    stage.configure(
        discord_message_content=True, openai_model="parley-local", max_tokens=max_tokens
    )
    await stage.start("admin")
    chatter(stage, 300, " and so on" * 10)
    answer = await stage.ask("@Admin sum it all up")
    covered = [int(re.search(r"remark (\d+)", line)[1]) for part in parts[::-1] for line in part]
    assert len(parts) > 1 and covered == list(range(301 - len(covered), 301))
    assert answer.content.startswith(f"Seen.\n-# I read {len(covered)} messages")
    assert (len(covered) < 300) == ("past my limits" in answer.content) == (max_tokens < 60_000)


async def test_a_moderator_can_turn_history_off(stage, admin):
    moderator = stage.playground.add_person("mo", moderator=True)
    [shown] = await moderator.command(stage.channel, "config history", on=False)
    assert "**Reading history:** off" in shown.content
    chatter(stage, 3)
    assert "turned off" in (await read_back(stage, "50 messages")).content
    assert "remark" not in stage.model.seen()


async def test_the_owner_can_turn_history_off(stage):
    stage.configure(discord_message_content=True, read_history=False)
    await stage.start("admin")
    chatter(stage, 3)
    assert "turned off" in (await read_back(stage, "50 messages")).content
    assert "remark" not in stage.model.seen()


async def test_admin_reads_only_the_opening_of_its_own_answers(stage, admin):
    stage.model.replies = [finish("Lima.\nIt lies on the coast.")]
    await stage.ask("@Admin capital of Peru?", person=stage.bob)
    await read_back(stage, "50 messages")
    result = stage.model.requests[-1]["messages"][-1]["content"]
    assert "Admin: Lima." in result and "coast" not in result
