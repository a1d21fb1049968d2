from sqlalchemy import select, update

from parley.people import Place
from parley.store.schema.core import runs
from parley.store.schema.feedback import gaps, votes
from parley.store.votes import has_vote
from tests.support.feedback import asked
from tests.support.unit_chat import GENERAL

STAFF = Place(10, 200, private_to=200)


async def listed(store, server_id=10, **options):
    found, _ = await store.gaps.listed(server_id, 10, **options)
    return [(gap.question, gap.count) for gap in found]


async def test_gaps_are_listed_most_asked_first_and_only_where_they_may_be_seen(store):
    for question in ("Parking?", "When is lunch?", "when is  LUNCH"):
        await asked(store, question)
    await asked(store, "when is lunch?", place=STAFF)
    await asked(store, "Who is fired?", place=STAFF)
    await asked(store, "Elsewhere?", place=Place(11, 300))
    await asked(store, "In a DM?", place=Place(None, 400))
    assert await listed(store) == [("When is lunch?", 3), ("Who is fired?", 1), ("Parking?", 1)]
    assert await listed(store, homes=[100]) == [("When is lunch?", 2), ("Parking?", 1)]
    assert len(await store.database.rows(select(gaps))) == 6
    [[lunch, secret, _], _] = await store.gaps.listed(10, 10)
    assert not await store.gaps.get(10, secret.id, [100]) and not await store.gaps.get(11, lunch.id)
    assert await store.gaps.dismiss(10, lunch.id, [100]) == 2
    assert ("when is lunch?", 1) in await listed(store)


async def test_a_vote_against_opens_a_gap_until_it_is_taken_back(store):
    id = await asked(store, "Fees?", is_answered=True)
    for person in (1, 2):
        assert await store.votes.cast("admin", id, person, False, GENERAL)
    await store.votes.explain("admin", id, 2, "out of\ndate")
    await store.votes.cast("admin", id, 2, False, GENERAL)
    await store.votes.cast("admin", id, 1, True, GENERAL)
    [gap], _ = await store.gaps.listed(10, 10)
    assert (gap.count, gap.unanswered, gap.reasons) == (1, 0, ["out of date"])
    assert await store.database.rows(select(runs.c.message_id).where(has_vote(False))) == [(id,)]
    await store.votes.cast("admin", id, 2, True, GENERAL)
    assert not await listed(store)
    assert [(vote.is_helpful, vote.reason) for vote in await store.votes.on([id])] == [
        (True, "")
    ] * 2
    assert not await store.votes.cast("admin", id, 1, False, Place(11, 300))


async def test_forget_and_expiry_take_votes_and_gaps(store):
    adas, bobs = await asked(store, "Ada's?", 1), await asked(store, "Bob's?", 2, is_answered=True)
    await asked(store, "Cy's?", 3)
    await store.votes.cast("admin", adas, 2, False, GENERAL)
    await store.votes.cast("admin", bobs, 1, False, GENERAL)
    await store.votes.cast("admin", bobs, 3, True, GENERAL)
    await store.forget(1)
    assert await listed(store) == [("Cy's?", 1)]
    assert [vote.person_id for vote in await store.votes.latest(10, 10)] == [3]
    assert not await store.votes.cast("admin", adas, 2, False, GENERAL)
    await store.history.expire(0)
    assert not await listed(store) and not await store.database.rows(select(votes))


async def test_a_gap_loses_an_agents_wording_that_may_repeat_someone_who_is_forgotten(store):
    id = await asked(store, "Is that so?")
    await store.database.execute(update(gaps).values(question="Is Bob ill?"))
    await store.history.note_shown(await store.chains.get(f"admin {id}"), [2])
    await store.forget(2)
    assert await listed(store) == [("Is that so?", 1)]
