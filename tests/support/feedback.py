"""Finished requests and their gaps, put straight into a store."""

import itertools
from functools import partial

from parley.agent import Reply
from parley.people import Asker
from parley.store.runs import Run
from tests.support.unit_chat import GENERAL

_IDS = itertools.count(1000)


async def asked(store, question, person_id=1, place=GENERAL, is_answered=False):
    """Gives the id of the question's message."""
    run = Run.of_command("admin", next(_IDS), person_id, place, question)
    await store.runs.claim(run, "test")
    await store.chains.start(run.chain_id, Asker(person_id, "someone"), place)
    await store.database.transact(partial(store.runs.record_reply, run, question, [], Reply("So.")))
    if not is_answered:
        await store.database.transact(partial(store.gaps.record, run.chain_id, place, question))
    await store.runs.close(run, [])
    return run.message_id
