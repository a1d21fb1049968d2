"""Voting in a poll and ending it, and the routes for polls. A poll is posted as a message."""

import time
from collections.abc import Collection

from playground import payloads
from playground.chat_routes import Call, Routes
from playground.errors import ApiError, invalid
from playground.guild import Guild
from playground.records import Event, Json, Message, User

ROUTES = Routes()
POLL = "/channels/{channel_id}/polls/{message_id}"


def vote(guild: Guild, user: User, message: Message, answer_ids: Collection[int]) -> None:
    """Replaces the person's votes. Answers are numbered from 1, and none takes a vote back."""
    channel, poll = guild.channel(user, message.channel_id), message.poll
    if not poll or any(not 1 <= id <= len(poll.answers) for id in answer_ids):
        raise invalid("there is no such answer")
    if len(answer_ids) > 1 and not poll.is_multiple:
        raise invalid("this poll takes one answer")
    if poll.is_closed:
        raise ApiError(400, 520001, "Poll expired")
    for id, voters in enumerate(poll.voters, 1):
        if (is_added := id in answer_ids) != (user.id in voters):
            voters[:] = sorted({*voters} ^ {user.id})
            name = "MESSAGE_POLL_VOTE_ADD" if is_added else "MESSAGE_POLL_VOTE_REMOVE"
            guild.announce(Event(name, channel, message, user, answer_id=id))


@ROUTES.add("GET", POLL + "/answers/{answer_id}")
def list_voters(call: Call) -> Json:
    poll = call.view.messages.get(call.channel(), call.id("message")).poll
    after, limit = int(call.query.get("after", 0)), int(call.query.get("limit", 25))
    if not 1 <= limit <= 100:
        raise invalid("limit must be between 1 and 100")
    if not poll or not 1 <= call.id("answer") <= len(poll.answers):
        raise invalid("there is no such answer")
    ids = [id for id in poll.voters[call.id("answer") - 1] if id > after][:limit]
    return {"users": [payloads.user(call.view.guild.user(id)) for id in ids]}


@ROUTES.add("POST", POLL + "/expire")
def end_poll(call: Call) -> Json:
    view, channel = call.view, call.channel()
    message = view.messages.get(channel, call.id("message"))
    if not message.poll:
        raise ApiError(400, 520006, "Cannot expire a non-poll message")
    if message.author_id != view.viewer.id:
        raise ApiError(403, 50005, "Cannot edit a message authored by another user")
    if message.poll.is_closed:
        raise ApiError(400, 520001, "Poll expired")
    message.poll.closes_at = time.time()
    view.guild.announce(Event("MESSAGE_UPDATE", channel, message))
    return view.message(message)
