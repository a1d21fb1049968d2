"""Decides which requests a "stop" applies to, and ends them."""

from parley.errors import STOPPED
from parley.people import Asker, Place
from parley.store import Store

NOTHING_TO_STOP = "You have nothing under way to stop."


async def stop_requests(store: Store, person: Asker, place: Place, sparing: str = "") -> str | None:
    """Tries their own in this channel, then anyone's there (for a moderator), then all their own.

    Gives what to tell them, or None if there was nothing to stop.
    """
    scopes = [{"channel_id": place.channel_id, "person_id": person.id}]
    if person.is_moderator:
        scopes.append({"channel_id": place.channel_id})
    scopes.append({"person_id": person.id})
    for scope in scopes:
        chains = set(await store.runs.open_chains(place.server_id, **scope)) - {sparing}
        if count := await store.chains.end(chains, STOPPED):
            return f"Stopping {count} request{'s' * (count > 1)}."
    return None
