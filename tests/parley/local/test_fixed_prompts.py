"""Saved prompts and reading ahead, on the real engine with a tiny model of random weights."""

import asyncio
import hashlib
import json
import os
import random

import numpy as np
import pytest

from parley.local import saved_prompts
from parley.local.engine_client import EngineClient
from parley.local.saved_prompts import SavedPrompts
from parley.local.slots import Slots, shared
from parley.local.template import without_date
from tests.support.tiny_model import TEMPLATE, VOCABULARY
from tests.support.waiting import until

RULES = "Answer in rhyme, and never twice alike. " * 15  # each byte is a token
OTHER_RULES = "Sell apples, and buy nothing at all. " * 15


@pytest.fixture
def folder(cache):
    return cache / "prompts"


@pytest.fixture
def pieces(monkeypatch):
    """The tokens that a slot held after each piece of a fixed prompt."""
    held, read = [], EngineClient.read

    async def noting(self, slot, tokens):
        await read(self, slot, tokens)
        held.append(tokens)

    monkeypatch.setattr(EngineClient, "read", noting)
    return held


async def test_a_fixed_prompt_is_read_once_and_outlasts_a_restart(serving, pieces):
    async with serving() as model:
        await model.declare(RULES)
        assert await model.tokens_read(RULES) < 40
        assert "Admin's instructions, once only: 0%" in model.shown[2] and model.shown[-1] == ""
    pieces.clear()
    async with serving() as model:
        await model.declare(RULES)
        assert await model.tokens_read(RULES, "something else") < 40
        assert await model.tokens_read(OTHER_RULES) > len(OTHER_RULES) - 5
    assert not pieces


async def test_only_the_fixed_prompt_is_saved_whatever_the_slot_held(serving, folder, pieces):
    async with serving() as model:
        for number in range(5):
            await model.tokens_read(f"{number} {RULES}", "my secret is 4711")
        assert not list(folder.iterdir())
        await model.declare(RULES)
        await model.tokens_read(RULES, "my secret is 4711")
    [note], [state] = folder.glob("*.json"), folder.glob("*.state")
    text = "".join(VOCABULARY[id] for id in json.loads(note.read_bytes())["tokens"])
    assert "rhyme" in text and "secret" not in text
    as_saved = lambda word: np.array([*map(VOCABULARY.index, word)], "<i4").tobytes()  # noqa: E731
    assert as_saved("rhyme") in state.read_bytes() and as_saved("secret") not in state.read_bytes()


@pytest.mark.parametrize("damage", ["flipped", "cut", "missing", "note"])
async def test_a_damaged_file_costs_only_time(serving, folder, damage):
    async with serving() as model:
        await model.declare(RULES)
        await model.tokens_read(RULES)
    [state] = folder.glob("*.state")
    whole = state.read_bytes()
    match damage:
        case "flipped":
            state.write_bytes(whole[:-9] + bytes([whole[-9] ^ 1]) + whole[-8:])
        case "cut":
            state.write_bytes(whole[:100])
        case "missing":
            state.unlink()
        case "note":
            state.with_suffix(".json").write_text('{"tokens": 5')
    async with serving() as model:
        await model.declare(RULES)
        assert await model.tokens_read(RULES) < 40
    assert state.read_bytes() == whole and len(list(folder.iterdir())) == 2


async def test_a_prompt_is_saved_anew_for_another_number_of_slots(serving, folder, caplog):
    for parallel in (2, 4, 2):
        async with serving(parallel=parallel) as model:
            await model.declare(RULES)
            assert await model.tokens_read(RULES) < 40
    assert len(list(folder.glob("*.state"))) == 2 and "could not be used" not in caplog.text


async def test_a_whole_file_that_the_engine_refuses_is_replaced(serving, folder):
    async with serving() as model:
        await model.declare(RULES)
        await model.tokens_read(RULES)
    [state], [note] = folder.glob("*.state"), folder.glob("*.json")
    whole = state.read_bytes()
    state.write_bytes(foreign := b"of another format")
    checksum = {"checksum": hashlib.sha256(foreign).hexdigest()}
    note.write_text(json.dumps(json.loads(note.read_bytes()) | checksum))
    async with serving() as model:
        await model.declare(RULES)
        assert await model.tokens_read(RULES) < 40
    assert state.read_bytes() == whole


async def test_a_cache_folder_that_cannot_be_made_costs_only_time(serving, folder):
    folder.parent.mkdir()
    folder.write_text("in the way")
    async with serving() as model:
        await model.declare(RULES)
        assert [await model.tokens_read(RULES) < 40 for _ in range(2)] == [True, True]


async def test_reading_ahead_begins_with_the_lead_and_gives_way(serving, folder, monkeypatch):
    monkeypatch.setattr("parley.local.scheduler.QUIET", 0.2)
    events, asked, read = [], asyncio.Event(), EngineClient.read
    async with serving() as model:

        async def noting(self, slot, tokens):
            events.append("lead" if VOCABULARY.index("A") in tokens else "other")
            await asked.wait()
            await read(self, slot, tokens)

        monkeypatch.setattr(EngineClient, "read", noting)
        await model.declare(OTHER_RULES, "trader", read_ahead=True)
        await model.declare(RULES, read_ahead=True, comes_first=True)
        await until(lambda: events)
        question = asyncio.create_task(model.tokens_read("No rules."))
        await asyncio.sleep(0.3)
        asked.set()
        await question
        assert events == ["lead"]
        await until(lambda: len(list(folder.glob("*.json"))) == 2)
        assert events == sorted(events) and await model.tokens_read(OTHER_RULES) < 40


async def test_two_who_need_the_same_prompt_wait_for_one_reading(serving, pieces):
    async with serving() as model:
        await model.declare(RULES)
        read = await asyncio.gather(*(model.tokens_read(RULES, each) for each in ("a", "b")))
    assert max(read) < 40 and len(pieces) == len(set(pieces))


async def test_people_see_how_many_requests_are_in_line(serving):
    async with serving() as model:
        await asyncio.gather(*(model.tokens_read(RULES, each) for each in "abcd"))
    assert "The model is busy. Requests in line: 2" in model.shown and model.shown[-1] == ""


async def test_a_request_that_is_no_chat_is_refused(serving):
    async with serving() as model:
        assert [(await model.post(body)).status for body in ({}, [1])] == [400, 400]


def test_the_template_has_no_clock(weights):
    assert without_date(weights) == TEMPLATE.replace(
        "strftime_now('%Y %H:%M:%S')", '"as given below"'
    )


def test_the_folder_keeps_within_its_size_and_to_its_model(tmp_path, monkeypatch):
    monkeypatch.setattr(saved_prompts, "MOST_BYTES", 250)
    saved = SavedPrompts(tmp_path, "one")
    for number in range(3):
        (tmp_path / (file := saved.new_file())).write_bytes(bytes(100))
        for older in tmp_path.glob("*.state"):
            os.utime(older, (0, older.stat().st_mtime - 10))
        saved.add(file, (number, 7))
    again = SavedPrompts(tmp_path, "one")
    assert [again.closest_to((number, 7, 9))[1] for number in range(3)] == [0, 2, 2]
    assert SavedPrompts(tmp_path, "another").closest_to((2, 7)) == (None, 0)


async def test_a_long_conversation_keeps_its_slot_while_others_are_free():
    slots, fixed, numbers = Slots(4, 2), tuple(range(1000)), random.Random(0)
    with_a_file = (*fixed, -1, *[5] * 2000)

    async def served(prompt):
        async with slots.take(prompt, len(fixed)) as slot:
            held, slot.tokens = shared(slot.tokens, prompt), prompt
            return held

    await served(with_a_file)
    for _ in range(50):
        await served((*fixed, -1, *numbers.choices(range(10, 99), k=numbers.randint(5, 150))))
    assert await served((*with_a_file, 6)) == len(with_a_file)
