"""Scheduled events: making one with the checks that Discord makes, and showing interest in it."""

import time
from typing import Annotated, Literal, Self

from pydantic import AwareDatetime, BaseModel, Field, model_validator

from playground import payloads
from playground.chat_routes import Call, Routes
from playground.errors import ApiError, invalid, unknown
from playground.guild import Guild
from playground.permissions import Permission, resolve
from playground.records import ChannelType, Event, Json, ScheduledEvent, User

ROUTES = Routes()
EVENTS = "/guilds/{guild_id}/scheduled-events"
MOST_EVENTS = 100  # that are not over
FURTHEST = 5 * 365 * 86_400  # seconds


class Metadata(BaseModel):
    location: str = Field(min_length=1, max_length=100)


class EventDraft(BaseModel):
    name: str = Field(min_length=1, max_length=100)
    description: Annotated[str, Field(max_length=1000)] | None = None
    scheduled_start_time: AwareDatetime
    scheduled_end_time: AwareDatetime | None = None
    privacy_level: Literal[2]
    entity_type: Literal[2, 3]  # in a voice channel, or elsewhere
    channel_id: int | None = None
    entity_metadata: Metadata | None = None

    @model_validator(mode="after")
    def has_a_time_and_a_place(self) -> Self:
        start, end = self.scheduled_start_time, self.scheduled_end_time
        if not 0 < start.timestamp() - time.time() <= FURTHEST:
            raise ValueError("an event must start within the next five years")
        if end and end <= start:
            raise ValueError("an event must end after it starts")
        if self.entity_type == 2 and (not self.channel_id or self.entity_metadata):
            raise ValueError("a voice event needs a channel, and has no location")
        if self.entity_type == 3 and (self.channel_id or not (self.entity_metadata and end)):
            raise ValueError("an external event needs a location and an end, and has no channel")
        return self


def set_interest(guild: Guild, user: User, id: int, is_interested: bool) -> None:
    if not (event := next((each for each in guild.events_for(user) if each.id == id), None)):
        raise unknown("Guild Scheduled Event")
    if is_interested != (user.id in event.interested):
        event.interested = sorted({*event.interested} ^ {user.id})
        name = f"GUILD_SCHEDULED_EVENT_USER_{'ADD' if is_interested else 'REMOVE'}"
        guild.announce(Event(name, user=user, scheduled=event))


@ROUTES.add("GET", EVENTS)
def list_events(call: Call) -> list[Json]:
    guild, with_count = _guild_of(call), call.has_flag("with_user_count")
    return [
        payloads.scheduled_event(event)
        | ({"user_count": len(event.interested)} if with_count else {})
        for event in guild.events_for(call.view.viewer)
    ]


@ROUTES.add("POST", EVENTS)
def create_event(call: Call) -> Json:
    guild, user, draft = _guild_of(call), call.view.viewer, EventDraft.model_validate(call.body)
    if draft.channel_id:
        channel = guild.channel(user, draft.channel_id, Permission.CREATE_EVENTS)
        if channel.type != ChannelType.VOICE:
            raise invalid("a voice event needs a voice channel")
    elif Permission.CREATE_EVENTS not in resolve(user.id, guild.roles_of(user), ()):
        raise ApiError(403, 50013, "Missing Permissions")
    if sum(not each.is_over for each in guild.scheduled_events.values()) >= MOST_EVENTS:
        problem = f"Maximum number of uncompleted guild scheduled events reached ({MOST_EVENTS})"
        raise ApiError(400, 30038, problem)
    end, metadata = draft.scheduled_end_time, draft.entity_metadata
    event = ScheduledEvent(
        guild.ids.next(),
        user.id,
        draft.name,
        draft.description or "",
        draft.scheduled_start_time.timestamp(),
        end.timestamp() if end else None,
        draft.channel_id,
        metadata.location if metadata else "",
    )
    guild.scheduled_events[event.id] = event
    guild.announce(Event("GUILD_SCHEDULED_EVENT_CREATE", scheduled=event))
    return payloads.scheduled_event(event)


def _guild_of(call: Call) -> Guild:
    if call.id("guild") != call.view.guild.id:
        raise unknown("Guild")
    return call.view.guild
