"""Makes scheduled events."""

from agents.host import replies
from agents.host.clock import end_of, time_of
from agents.host.errand import Errand
from agents.host.orders import MakeEvent
from agents.planner.orders import Length
from agents.planner.times import stamp
from parley.agent import Reply
from parley.hosting import Event

LASTS = Length(amount=2, unit="hours")
NO_LOCATION = "This server"  # Discord needs one, and a channel's name may be private


async def make_event(errand: Errand, order: MakeEvent) -> Reply:
    """Raises CallFailed."""
    clock, location = errand.clock, " ".join(order.location.split())
    voice_channel_id = await errand.hosting.check_event(location)
    zone, now = await clock.zone_for(order.starts), await clock.now()
    starts_at = time_of(order.starts, zone, now)
    ends_at = end_of(order.ends or LASTS, await clock.zone_for(order.ends, zone), now, starts_at)
    about = f"{order.description}\nOrganised by {errand.request.person.name}.".strip()
    event = Event(order.name, starts_at, ends_at, location or NO_LOCATION, voice_channel_id, about)
    action = f"add this to the server's events, for {stamp(starts_at)}"
    await errand.confirm(action, replies.event_terms(event, ends_at, zone))
    link = await errand.hosting.create_event(event)
    return replies.done(f"{replies.plain(event.name)} is set for {stamp(starts_at)}: {link}")
