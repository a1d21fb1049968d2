"""The chat page's side of the server: one WebSocket for each open tab."""

import asyncio
import json
import re
from collections.abc import Awaitable, Coroutine, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from aiohttp import WSMsgType, web
from yarl import URL

from playground import commands, ogg, payloads, scheduled_events
from playground.api import error_reply, read_body
from playground.errors import ApiError
from playground.gateway import Gateway, Outbox
from playground.payloads import View
from playground.people import Person
from playground.permissions import Permission
from playground.records import Channel, Event, Interaction, Json, Message, Role, User, fixed_id

PAGE_OF_HISTORY = 100
GUEST = "guest"  # a second person, who is no moderator. A tab with ?as=guest acts as them
BAD_ACTION_ERRORS = (ApiError, ValueError, KeyError, TypeError, AttributeError)


class Page:
    def __init__(self, visitor: Person, gateway: Gateway) -> None:
        self._guild = guild = visitor.guild
        self._messages = visitor.messages
        self._gateway = gateway
        self._visitor = visitor
        self._tabs: dict[Outbox, Person] = {}
        self._notice = ""
        self._examples: list[str] = []
        self._panels: dict[str, URL] = {}
        self._watches: set[asyncio.Task[None]] = set()
        guild.listeners.append(self._relay)

    def show_notice(self, notice: str) -> None:
        """Shows a line above the chat. An empty notice removes it."""
        self._notice = notice
        self._broadcast({"type": "notice", "notice": notice})

    def show_examples(self, examples: Sequence[str]) -> None:
        self._examples = list(examples)
        self._broadcast({"type": "examples", "examples": self._examples})

    def show_panel(self, title: str, url: str) -> None:
        """Adds a sidebar entry that shows a web app on localhost beside the chat."""
        address = URL(url)
        if address.scheme != "http" or address.host not in ("127.0.0.1", "localhost"):
            raise ValueError(f"A panel must be on 127.0.0.1 or localhost, and {url} is not")
        self._panels[title] = address
        self._broadcast({"type": "panels", "panels": self._listed_panels()})

    def security_policy(self) -> str:
        frames = " ".join(str(url.origin()) for url in self._panels.values()) or "'none'"
        return f"default-src 'self'; frame-src {frames}; base-uri 'none'; frame-ancestors 'none'"

    async def close(self) -> None:
        for watch in self._watches:
            watch.cancel()
        for tab in list(self._tabs):
            await tab.socket.close()

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(timeout=1, max_msg_size=2**20)
        await socket.prepare(request)
        tab, person = Outbox(socket), self._person_in(request)
        self._tabs[tab] = person
        self._announce_user(person.user, but=tab)
        tab.send(self._welcome(person.user))
        try:
            async for frame in socket:
                if frame.type == WSMsgType.TEXT:
                    try:
                        self._act(json.loads(frame.data), tab)
                    except BAD_ACTION_ERRORS as problem:
                        tab.send({"type": "error", "error": error_reply(problem)[1]["message"]})
        finally:
            del self._tabs[tab]
            self._announce_user(person.user)
            tab.task.cancel()
        return socket

    async def upload(self, request: web.Request) -> web.Response:
        """Posts a message or uses a command with files, which are too large for the WebSocket."""
        try:
            action, uploads = await read_body(request)
            person = self._person_in(request)
            channel = self._guild.channel(person.user, int(action["channel"]))
            if "name" in action:
                arguments = action["arguments"] | dict(zip(action["files"], uploads, strict=True))
                use = action["name"], arguments, int(action["bot"])
                interaction = person.interactions.command(person.user, channel, *use)
                await person.interactions.acknowledgement(interaction)
                return web.Response(status=204)
            if voice := bool(action.get("voice")):
                [(_, recording)] = uploads
                converted = await asyncio.to_thread(ogg.from_recording, recording)
                uploads = [("voice-message.ogg", converted)]
            reply_to = int(action.get("message") or 0) or None
            message = person.say(channel, str(action.get("text", "")), reply_to, uploads, voice)
            self._warn_if_unheard(message, channel)
        except BAD_ACTION_ERRORS as problem:
            status, reply = error_reply(problem)
            return web.json_response(reply, status=status)
        return web.Response(status=204)

    def _person_in(self, request: web.Request) -> Person:
        if request.query.get("as") != GUEST:
            return self._visitor
        id = fixed_id(GUEST)
        guest = self._guild.users.get(id) or self._guild.add_user(User(id, GUEST))
        return replace(self._visitor, user=guest)

    def _view(self, viewer: User) -> View:
        return View(self._guild, self._messages, viewer, origin="", reads_content=True)

    def _act(self, action: Json, tab: Outbox) -> None:
        person = self._tabs[tab]
        me, interactions = person.user, person.interactions
        if action["type"] == "open_dm":
            dm = self._guild.open_dm(me, self._guild.user(int(action["user"])))
            tab.send({"type": "show", "channel": str(dm.id)})
            return
        if action["type"] == "interest":
            interest = int(action["event"]), bool(action["interested"])
            scheduled_events.set_interest(self._guild, me, *interest)
            return
        channel = self._guild.channel(me, int(action["channel"]))
        target = int(action.get("message") or 0)
        match action["type"]:
            case "history":
                messages = self._messages.seen_by(me, channel)
                earlier = [message for message in messages if not target or message.id < target]
                page = [self._view(me).message(message) for message in earlier[-PAGE_OF_HISTORY:]]
                more = len(earlier) > PAGE_OF_HISTORY
                tab.send(
                    {"type": "history", "channel": str(channel.id), "messages": page, "more": more}
                )
            case "say":
                message = person.say(channel, str(action["text"]), reply_to=target or None)
                self._warn_if_unheard(message, channel)
            case "post":
                tags = [int(id) for id in action["tags"]]
                first = person.post(channel, str(action["title"]), str(action["text"]), tags)
                tab.send({"type": "posted", "channel": str(first.id)})
            case "tag":
                person.tag(channel, [int(id) for id in action["tags"]])
            case "edit":
                person.edit(self._messages.get(channel, target), str(action["text"]))
            case "delete":
                self._messages.delete(me, channel, target)
            case "react":
                message = self._messages.get(channel, target)
                person.react(message, str(action["emoji"]), bool(action["add"]))
            case "pin":
                person.pin(self._messages.get(channel, target), bool(action["pinned"]))
            case "pins":
                pins = map(self._view(me).message, self._messages.pins(channel))
                tab.send({"type": "pins", "messages": list(pins)})
            case "vote":
                person.vote(self._messages.get(channel, target), *map(int, action["answers"]))
            case "forward":
                to = self._guild.channel(me, int(action["to"]))
                person.forward(self._messages.get(channel, target), to)
                tab.send({"type": "show", "channel": str(to.id)})
            case "commands":
                offered = commands.offered(self._guild, me, channel)
                menu = commands.offered(self._guild, me, channel, commands.ON_A_MESSAGE)
                listed = {"commands": offered, "menu": [each["name"] for each in menu]}
                tab.send({"type": "commands", "channel": str(channel.id), **listed})
            case "menu":
                self._watch(interactions.message_command(me, channel, target, action["name"]), tab)
            case "command":
                use = action["name"], action["arguments"], int(action["bot"])
                self._watch(interactions.command(me, channel, *use), tab)
            case "complete":
                typing = action["name"], action["option"], str(action["typed"]), int(action["bot"])
                self._await(
                    self._suggest(interactions.suggestions(me, channel, *typing), action, tab)
                )
            case "submit":
                self._watch(interactions.submit(me, action["values"]), tab)
            case "click":
                self._watch(interactions.click(me, channel, target, action["id"]), tab)

    def _warn_if_unheard(self, message: Message, channel: Channel) -> None:
        """Tells the author of a message that speaks only to a bot that has left."""
        users = self._guild.users
        if {id for id in message.mentions if users[id].bot} - self._guild.former_bots:
            return
        typed = re.findall(r"(?<!\S)@([\w-]+)", message.content.lower())
        named = [id for id in self._guild.former_bots if users[id].name.lower() in typed]
        try:
            for id in [*named, *message.mentions, *(channel.members if channel.is_dm else [])]:
                self._guild.check_is_member(users[id])
        except ApiError as absence:
            for tab, person in self._tabs.items():
                if person.user.id == message.author_id:
                    tab.send({"type": "error", "error": absence.message})

    def _watch(self, interaction: Interaction, tab: Outbox) -> None:
        async def watch() -> None:
            try:
                await self._visitor.interactions.acknowledgement(interaction)
            except ApiError as timeout:
                tab.send({"type": "error", "error": timeout.message})
            if form := interaction.form:
                tab.send({"type": "form", "channel": str(interaction.channel.id), "form": form})

        self._await(watch())

    async def _suggest(self, asking: Awaitable[list[int | str]], action: Json, tab: Outbox) -> None:
        with suppress(ApiError):  # the person can still type the value
            tab.send(action | {"type": "suggestions", "values": await asking})

    def _await(self, work: Coroutine[None, None, None]) -> None:
        self._watches.add(task := asyncio.create_task(work))
        task.add_done_callback(self._watches.discard)

    def _listed_panels(self) -> list[Json]:
        return [{"title": title, "url": str(url)} for title, url in self._panels.items()]

    def _welcome(self, me: User) -> Json:
        channels = [c for c in self._guild.channels.values() if self._guild.can_see(me, c)]
        return {
            "type": "welcome",
            "server": self._guild.name,
            "me": str(me.id),
            "users": [self._user(user) for user in self._guild.users.values()],
            "channels": [self._channel(channel, me) for channel in channels],
            "roles": [_role(role) for role in self._guild.roles.values()],
            "panels": self._listed_panels(),
            "events": self._events(me),
            "examples": self._examples,
            "notice": self._notice,
        }

    def _channel(self, channel: Channel, viewer: User) -> Json:
        granted = self._guild.permissions(viewer, channel)
        return self._view(viewer).channel(channel) | {
            "may_manage": Permission.MANAGE_MESSAGES in granted,
            "may_manage_threads": Permission.MANAGE_THREADS in granted,
            "may_pin": Permission.PIN_MESSAGES in granted,
        }

    def _events(self, viewer: User) -> list[Json]:
        return [
            payloads.scheduled_event(event)
            | {"user_count": len(event.interested), "is_interested": viewer.id in event.interested}
            for event in sorted(self._guild.events_for(viewer), key=lambda event: event.starts_at)
        ]

    def _user(self, user: User) -> Json:
        is_here = any(person.user.id == user.id for person in self._tabs.values())
        return {
            "id": str(user.id),
            "name": user.name,
            "bot": user.bot,
            "about": user.about,
            "is_member": user.id not in self._guild.former_bots,
            "online": self._gateway.is_online(user) if user.bot else is_here,
            "reads_content": self._gateway.reads_content(user),
        }

    def _announce_user(self, user: User, but: Outbox | None = None) -> None:
        for tab in self._tabs.keys() - {but}:
            tab.send({"type": "user", "user": self._user(user)})

    def _relay(self, event: Event) -> None:
        for tab, person in self._tabs.items():
            for frame in self._frames(event, person.user):
                tab.send(frame)

    def _frames(self, event: Event, viewer: User) -> Iterator[Json]:
        channel, message, view = event.channel, event.message, self._view(viewer)
        if channel and not self._guild.can_see(viewer, channel):
            return
        if event.interaction or (message and not message.is_shown_to(viewer)):
            return
        if event.role:
            yield {"type": "role", "role": _role(event.role)}
        elif event.scheduled:
            yield {"type": "events", "events": self._events(viewer)}
        elif not channel:
            yield {"type": "user", "user": event.user and self._user(event.user)}
        elif event.name == "TYPING_START":
            yield {"type": "typing", **view.event(event, channel)}
        else:
            gone = event.name.endswith("_DELETE")
            if message:
                yield {"type": "message", "message": view.message(message), "gone": gone}
            if channel.is_thread or not message:  # a thread shows how many messages it has
                shown = self._channel(channel, viewer)
                yield {"type": "channel", "channel": shown, "gone": gone and not message}

    def _broadcast(self, frame: Json) -> None:
        for tab in self._tabs:
            tab.send(frame)


def _role(role: Role) -> Json:
    return {"id": str(role.id), "name": role.name.removeprefix("@")}
