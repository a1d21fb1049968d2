"""The routes of Discord's REST API that a chat bot uses."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from playground import forums, payloads
from playground.drafts import Draft
from playground.errors import ApiError, invalid, unknown
from playground.interactions import Interactions
from playground.messages import Upload
from playground.payloads import View
from playground.permissions import Permission
from playground.records import Channel, ChannelType, Event, Json


@dataclass(frozen=True)
class Call:
    """One authenticated request."""

    view: View
    interactions: Interactions
    path: dict[str, str]
    query: dict[str, str]
    body: Any
    uploads: list[Upload] = field(default_factory=list)

    def id(self, name: str) -> int:
        return int(self.path[f"{name}_id"])

    def has_flag(self, switch: str) -> bool:
        return self.query.get(switch, "").lower() in ("1", "true")

    def channel(self, needing: Permission = Permission.VIEW_CHANNEL) -> Channel:
        return self.view.guild.channel(self.view.viewer, self.id("channel"), needing)


Handler = Callable[[Call], Any]
Registered = TypeVar("Registered", bound=Handler)


class Routes(list[tuple[str, str, int, Handler]]):
    def add(self, method: str, path: str, status: int = 200) -> Callable[[Registered], Registered]:
        def register(handler: Registered) -> Registered:
            self.append((method, path, status, handler))
            return handler

        return register


ROUTES = Routes()
route = ROUTES.add
MESSAGE = "/channels/{channel_id}/messages/{message_id}"
REACTION = MESSAGE + "/reactions/{emoji_name}/@me"
PIN = "/channels/{channel_id}/messages/pins/{message_id}"


@route("GET", "/users/@me")
def current_user(call: Call) -> Json:
    return payloads.user(call.view.viewer) | {"mfa_enabled": False, "locale": "en-US"}


@route("GET", "/oauth2/applications/@me")
def current_application(call: Call) -> Json:
    return payloads.application(call.view.viewer, call.view.reads_content)


@route("GET", "/gateway/bot")
def gateway(call: Call) -> Json:
    limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
    url = call.view.origin.replace("http", "ws", 1) + "/gateway"
    return {"url": url, "shards": 1, "session_start_limit": limit}


@route("GET", "/users/{user_id}")
def get_user(call: Call) -> Json:
    return payloads.user(call.view.guild.user(call.id("user")))


@route("POST", "/users/@me/channels")
def open_dm(call: Call) -> Json:
    guild = call.view.guild
    recipient = guild.user(int(call.body["recipient_id"]))
    return call.view.channel(guild.open_dm(call.view.viewer, recipient))


@route("GET", "/guilds/{guild_id}/members/{user_id}")
def get_member(call: Call) -> Json:
    guild = call.view.guild
    if call.id("guild") != guild.id:
        raise unknown("Guild")
    if call.id("user") not in guild.users:
        raise unknown("Member")
    return call.view.member(guild.users[call.id("user")])


@route("GET", "/channels/{channel_id}")
def get_channel(call: Call) -> Json:
    return call.view.channel(call.channel())


@route("PATCH", "/channels/{channel_id}")
def edit_thread(call: Call) -> Json:
    thread = call.channel()
    if thread.owner_id != call.view.viewer.id or "locked" in call.body or not thread.is_thread:
        call.channel(Permission.MANAGE_THREADS)
    if "applied_tags" in call.body:
        if call.body.get("archived", thread.archived) and thread.archived:
            raise ApiError(400, 50083, "Thread is archived")
        ids = [int(id) for id in call.body["applied_tags"] or []]
        thread.applied_tags = forums.checked_tags(call.view.guild, call.view.viewer, thread, ids)
    thread.name = str(call.body.get("name", thread.name))
    thread.archived = bool(call.body.get("archived", thread.archived))
    thread.locked = bool(call.body.get("locked", thread.locked))
    call.view.guild.update_channel(thread)
    return call.view.channel(thread)


@route("POST", "/channels/{channel_id}/typing", 204)
def start_typing(call: Call) -> None:
    call.view.guild.announce(Event("TYPING_START", call.channel(), user=call.view.viewer))


@route("GET", "/channels/{channel_id}/messages")
def list_messages(call: Call) -> list[Json]:
    channel, limit = call.channel(), int(call.query.get("limit", 50))
    if not 1 <= limit <= 100:
        raise invalid("limit must be between 1 and 100")
    granted = call.view.guild.permissions(call.view.viewer, channel)
    if Permission.READ_MESSAGE_HISTORY not in granted:
        return []
    after, before = int(call.query.get("after", 0)), int(call.query.get("before", 2**64))
    found = [
        m for id, m in call.view.messages.by_channel[channel.id].items() if after < id < before
    ]
    page = found[:limit] if "after" in call.query else found[-limit:]
    return [call.view.message(message) for message in reversed(page)]


@route("GET", "/channels/{channel_id}/messages/pins")
def list_pins(call: Call) -> Json:
    channel, limit = call.channel(Permission.READ_MESSAGE_HISTORY), int(call.query.get("limit", 50))
    if not 1 <= limit <= 50:
        raise invalid("limit must be between 1 and 50")
    pins = [(payloads.timestamp(m.pinned_at or 0), m) for m in call.view.messages.pins(channel)]
    pins = [pin for pin in pins if "before" not in call.query or pin[0] < call.query["before"]]
    items = [{"pinned_at": at, "message": call.view.message(m)} for at, m in pins[:limit]]
    return {"items": items, "has_more": len(pins) > limit}


@route("PUT", PIN, 204)
def pin_message(call: Call) -> None:
    call.view.messages.pin(call.view.viewer, call.channel(), call.id("message"), is_pinned=True)


@route("DELETE", PIN, 204)
def unpin_message(call: Call) -> None:
    call.view.messages.pin(call.view.viewer, call.channel(), call.id("message"), is_pinned=False)


@route("POST", "/channels/{channel_id}/messages")
def post_message(call: Call) -> Json:
    view, draft = call.view, Draft.model_validate(call.body)
    return view.new_message(view.messages.post(view.viewer, call.channel(), draft, call.uploads))


@route("GET", MESSAGE)
def get_message(call: Call) -> Json:
    channel = call.channel(Permission.READ_MESSAGE_HISTORY)
    return call.view.message(call.view.messages.get(channel, call.id("message")))


@route("PATCH", MESSAGE)
def edit_message(call: Call) -> Json:
    view, draft = call.view, Draft.model_validate(call.body)
    id = call.id("message")
    return view.message(view.messages.edit(view.viewer, call.channel(), id, draft, call.uploads))


@route("DELETE", MESSAGE, 204)
def delete_message(call: Call) -> None:
    call.view.messages.delete(call.view.viewer, call.channel(), call.id("message"))


@route("PUT", REACTION, 204)
def add_reaction(call: Call) -> None:
    _react(call, add=True)


@route("DELETE", REACTION, 204)
def remove_reaction(call: Call) -> None:
    _react(call, add=False)


@route("POST", MESSAGE + "/threads", 201)
def start_thread_under_message(call: Call) -> Json:
    view, channel = call.view, call.channel()
    message = view.messages.get(channel, call.id("message"))
    thread = view.guild.start_thread(view.viewer, channel, str(call.body["name"]), message.id)
    view.guild.announce(Event("MESSAGE_UPDATE", channel, message))
    return view.channel(thread)


@route("POST", "/channels/{channel_id}/threads", 201)
def start_thread(call: Call) -> Json:
    view, channel = call.view, call.channel()
    if channel.is_forum:
        post = channel, forums.NewPost.model_validate(call.body), call.uploads
        first = forums.start_post(view.guild, view.messages, view.viewer, *post)
        return view.channel(view.guild.channels[first.id]) | {"message": view.message(first)}
    private = call.body.get("type", ChannelType.PRIVATE_THREAD) == ChannelType.PRIVATE_THREAD
    thread = view.guild.start_thread(view.viewer, channel, str(call.body["name"]), private=private)
    return view.channel(thread)


@route("PUT", "/channels/{channel_id}/thread-members/{user_id}", 204)
def add_thread_member(call: Call) -> None:
    thread, user = call.channel(), call.view.guild.user(call.id("user"))
    if not thread.is_thread:
        raise ApiError(400, 50024, "Cannot execute action on this channel type")
    thread.members = list({*thread.members, user.id})
    call.view.guild.update_channel(thread)


@route("GET", "/channels/{channel_id}/thread-members/{user_id}")
def get_thread_member(call: Call) -> Json:
    thread = call.channel()
    if call.id("user") not in thread.members:
        raise unknown("Member")
    joined = call.view.channel(thread)["thread_metadata"]["archive_timestamp"]
    return {
        "id": str(thread.id),
        "user_id": call.path["user_id"],
        "join_timestamp": joined,
        "flags": 0,
    }


def _react(call: Call, add: bool) -> None:
    view, emoji = call.view, call.path["emoji_name"]
    view.messages.react(view.viewer, call.channel(), call.id("message"), emoji, add)
