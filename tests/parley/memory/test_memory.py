import subprocess
import sys

import pytest

from parley.commands import Invocation
from parley.memory import Cue, Memory, Note
from parley.people import Asker, Place
from tests.support.unit_chat import ADA, GENERAL, new_request

BOB = Asker(2, "bob")
STAFF = Place(10, 101, private_to=101)
DM = Place(None, 102, private_to=102)


@pytest.fixture
async def memory(settings, store, tmp_path):
    """With an embedder that cannot be loaded, so recall goes by words."""
    broken = settings.model_copy(update={"embedding_model": str(tmp_path)})
    memory = Memory("admin", broken, store, patience=0)
    yield memory
    await memory.close()


@pytest.fixture
def at(settings, store):
    return lambda place, asker=ADA: new_request(settings, store, "", asker=asker, place=place)


async def test_only_what_is_relevant_to_the_question_is_recalled(memory, at):
    for text in ["My dog is called Rex", "I live in Lisbon", "My dog is called Rex"]:
        await memory.remember(await at(GENERAL), text)
    assert await memory.recall(await at(GENERAL), "Who walks dogs?") == ["My dog is called Rex"]
    assert await memory.recall(await at(GENERAL), "2 + 2") == []
    assert await memory.recall(await at(GENERAL), "") == []


@pytest.mark.parametrize("private", [STAFF, DM])
async def test_what_was_said_in_private_is_recalled_only_there(memory, at, private):
    await memory.remember(await at(private), "The password is swordfish")
    for place in [GENERAL, Place(11, 110), Place(10, 103, private_to=103), Place(None, 104)]:
        assert await memory.recall(await at(place), "password", anyone=True) == []
    assert await memory.recall(await at(private), "password") == ["The password is swordfish"]


async def test_memories_of_other_people_are_recalled_only_on_request(memory, at):
    await memory.remember(await at(GENERAL, BOB), "Bob keeps bees")
    assert await memory.recall(await at(GENERAL), "bees") == []
    assert await memory.recall(await at(GENERAL), "bees", anyone=True) == ["Bob keeps bees"]


async def test_forgetting_a_person_removes_directly_and_indirectly_derived_memories(memory, store):
    shelf = memory.shelf(GENERAL)

    def add(text, **more):
        return store.database.transact(lambda c: shelf.add(c, Note(text, **more)))

    told = await add("Ada has a cat", people=[ADA.id])
    gossip = await add("I heard of a cat", sources=[told])
    await add("People here like a cat", sources=[gossip])
    await add("Bob has a cat", people=[BOB.id])
    await store.forget(ADA.id)
    assert await add("A late thought about a cat", sources=[gossip]) is None
    assert [each.text for each in await memory.search(shelf, Cue("cat"))] == ["Bob has a cat"]


async def test_what_is_derived_from_a_private_memory_is_private(memory, store):
    shelf = memory.shelf(GENERAL)
    secret = await store.database.transact(lambda c: shelf.add(c, Note("a", private_to=101)))
    await store.database.transact(lambda c: shelf.add(c, Note("gossip", sources=[secret])))
    assert await memory.search(shelf, Cue("gossip")) == []
    assert len(await memory.search(shelf, Cue("gossip", private_to=101))) == 1


async def test_a_person_is_shown_only_their_memories_that_are_visible_in_the_channel(memory, at):
    await memory.remember(await at(GENERAL), "Ada likes tea")
    await memory.remember(await at(DM), "Ada is moving")
    await memory.remember(await at(GENERAL, BOB), "Bob likes coffee")
    reply = await memory.command().run(Invocation({}, ADA, GENERAL))
    assert "admin: Ada likes tea" in reply.text and "DMs: 1." in reply.text
    assert "moving" not in reply.text and "Bob" not in reply.text


async def test_a_long_list_of_memories_comes_as_a_file(memory, at):
    request = await at(GENERAL)
    for number in range(12):
        await memory.remember(request, f"{number} " + "x" * 500)
    reply = await memory.command().run(Invocation({}, ADA, GENERAL))
    assert len(reply.text) <= 2000
    assert len(reply.files[0].data.splitlines()) == 12


async def test_a_missing_model_is_reported_once_and_loses_nothing(settings, store, at, caplog):
    memory = Memory(
        "admin", settings.model_copy(update={"embedding_model": "no/such"}), store, None
    )
    await memory.remember(await at(GENERAL), "Ada likes tea \0 \ud800")
    assert len(await memory.recall(await at(GENERAL), "tea \ud800")) == 1
    assert await memory.similarities("tea", ["coffee"]) is None
    await memory.close()
    assert caplog.text.count("EMBEDDING_MODEL") == 1


def test_importing_memory_loads_nothing_heavy():
    code = "import sys, parley.memory; print({'numpy', 'onnxruntime'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
