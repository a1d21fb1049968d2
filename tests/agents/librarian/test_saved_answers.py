import random

import pytest

from agents.librarian import saved_answers
from agents.librarian.saved_answers import OWNER, Draft, Refused, SavedAnswers
from agents.librarian.tables import TABLES
from parley.people import Asker, Place
from tests.support.feedback import asked
from tests.support.unit_chat import GENERAL

MOD = Asker(5, "mod", is_moderator=True)


@pytest.fixture
def saved(store):
    store.add_tables(TABLES)
    return SavedAnswers(store, 10)


async def contents(saved):
    return {answer.text: answer.questions for answer in await saved.listed()}


async def test_a_question_has_one_answer_and_an_answer_goes_with_its_last_question(saved):
    await saved.save(Draft(["Hours?", "When open?", "hours"], "Nine."), MOD)
    await saved.save(Draft(["HOURS"], "Ten."), MOD)
    assert await contents(saved) == {"Ten.": ["HOURS"], "Nine.": ["When open?"]}
    await saved.save(Draft(["when open\0"], "Ten.\0"), MOD)
    assert await contents(saved) == {"Ten.": ["HOURS", "when open"]}
    await saved.save(Draft(["hours"], "Six, for staff.", private_to=200), MOD)
    assert len(await saved.to("Hours?")) == 2


async def test_another_servers_answer_cannot_be_read_edited_or_removed(saved, store):
    id, other = await saved.save(Draft(["Hours?"], "Nine."), MOD), SavedAnswers(store, 11)
    await other.save(Draft(["Hours?"], "Ten."), MOD)
    assert not await other.get(id) and not await other.remove(id)
    with pytest.raises(Refused, match="no saved answer"):
        await other.edit(id, ["Hours?"], "Never.", MOD)
    await saved.edit(id, ["Open?"], "Eight.", OWNER)
    assert await contents(saved) == {"Eight.": ["Open?"]}
    assert await saved.remove(id) and await contents(other) == {"Ten.": ["Hours?"]}


async def test_past_the_limit_nothing_is_saved(saved, monkeypatch):
    monkeypatch.setattr(saved_answers, "MOST_WORDINGS", 2)
    with pytest.raises(Refused, match="A server has at most"):
        await saved.save_all([Draft(["a", "b"], "One."), Draft(["c"], "Two.")], OWNER)
    assert not await saved.listed()


async def test_many_at_once_end_as_they_would_one_by_one(saved, store):
    other, chance = SavedAnswers(store, 11), random.Random(0)
    for _ in range(8):
        drafts = [
            Draft(chance.sample("abcdef", 2), chance.choice("VWXYZ"), chance.choice([None, 200]))
            for _ in range(4)
        ]
        await saved.save_all(drafts, OWNER)
        for draft in drafts:
            await other.save(draft, OWNER)
        together, apart = (
            {(each.text, each.private_to, *sorted(each.questions)) for each in listed}
            for listed in (await saved.listed(), await other.listed())
        )
        assert together == apart


async def test_an_answer_for_a_private_channel_closes_only_its_gaps(saved, store):
    for place in (GENERAL, Place(10, 200, private_to=200)):
        await asked(store, "Code?", place=place)
    await saved.save(Draft(["code"], "4711", private_to=200), MOD)
    assert await store.gaps.homes(10) == [GENERAL.channel_id]


async def test_forget_takes_a_members_words_and_a_moderators_name(saved, store):
    await asked(store, "where do i park", person_id=1)
    await saved.save(Draft(["Parking?", "Where do I park?"], "Lot B."), MOD)
    await saved.save(Draft(["Wifi?"], "Try cafe.", author_id=1), MOD)
    assert await store.gaps.listed(10, 5) == ([], 0)
    for id in (1, MOD.id):
        await store.forget(id)
    [answer] = await saved.listed()
    assert answer.questions == ["Parking?"] and answer.credit.startswith("by a moderator on")


async def test_a_question_stays_its_askers_when_it_moves_and_is_never_its_savers(saved, store):
    await asked(store, "Where do I park?", person_id=1)
    await asked(store, "Parking?", person_id=MOD.id)
    await saved.save(Draft(["Parking?", "Where do I park?"], "Lot B."), MOD)
    await store.history.expire(0)
    await saved.save_all([Draft(["Parking?", "Where do I park?"], "Lot C.")], OWNER)
    for id in (1, MOD.id):
        await store.forget(id)
    assert await contents(saved) == {"Lot C.": ["Parking?"]}


async def test_importing_the_same_again_leaves_a_vote_against_it_open(saved, store):
    await saved.save_all([Draft(["Fee?"], "Five.")], OWNER)
    await store.votes.cast("admin", await asked(store, "fee", is_answered=True), 1, False, GENERAL)
    for text, open_gaps in (("Five.", 1), ("Six.", 0)):
        await saved.save_all([Draft(["Fee?"], text)], OWNER)
        assert (await store.gaps.listed(10, 5))[1] == open_gaps
