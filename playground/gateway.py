"""The gateway: a WebSocket on which bots identify, resume and get events."""

import asyncio
import json
import secrets
from collections import deque
from contextlib import suppress
from enum import IntEnum, IntFlag

from aiohttp import WSMsgType, web

from playground import payloads
from playground.accounts import Account
from playground.faults import Faults
from playground.guild import Guild
from playground.messages import Messages
from playground.payloads import View
from playground.rate_limits import RateLimit
from playground.records import Event, Json, User

RESUMABLE_FOR = 120  # seconds
RESUMABLE_EVENTS = 5000


class Op(IntEnum):
    DISPATCH = 0
    HEARTBEAT = 1
    IDENTIFY = 2
    RESUME = 6
    INVALID_SESSION = 9
    HELLO = 10
    HEARTBEAT_ACK = 11


class Intent(IntFlag):
    GUILDS = 1 << 0
    MEMBERS = 1 << 1
    PRESENCES = 1 << 8
    MESSAGES = 1 << 9
    REACTIONS = 1 << 10
    TYPING = 1 << 11
    MESSAGE_CONTENT = 1 << 15
    SCHEDULED_EVENTS = 1 << 16
    POLLS = 1 << 24
    POLLS_IN_DMS = 1 << 25


class CloseConnection(Exception):
    """Ends the connection with this close code."""


class Outbox:
    """Sends frames in order, without making their sender wait for a slow reader."""

    def __init__(self, socket: web.WebSocketResponse) -> None:
        self.socket = socket
        self._frames: asyncio.Queue[Json] = asyncio.Queue()
        self.send = self._frames.put_nowait
        self.task = asyncio.create_task(self._drain())

    async def _drain(self) -> None:
        with suppress(ConnectionError):
            while True:
                await self.socket.send_json(await self._frames.get())


class Session:
    def __init__(self, view: View, intents: int, shard: int, shards: int) -> None:
        self.id = secrets.token_hex(16)
        self.view = view
        self.intents = intents
        is_member = view.viewer.id in view.guild.users
        self.has_guild = is_member and (view.guild.id >> 22) % shards == shard
        self.has_dms = shard == 0
        self.outbox: Outbox | None = None
        self.sequence = 0
        self.backlog: deque[Json] = deque(maxlen=RESUMABLE_EVENTS)

    def dispatch(self, name: str, data: Json) -> None:
        self.sequence += 1
        self.backlog.append({"op": Op.DISPATCH, "t": name, "s": self.sequence, "d": data})
        if self.outbox:
            self.outbox.send(self.backlog[-1])


class Gateway:
    def __init__(
        self, guild: Guild, messages: Messages, accounts: dict[str, Account], faults: Faults
    ) -> None:
        self._guild = guild
        self._messages = messages
        self._accounts = accounts
        self._faults = faults
        self._sessions: dict[str, Session] = {}
        self.heartbeat_seconds = 41.25
        # For a shared token. Past the second of these, Discord resets the token.
        self.login_spacing = RateLimit(1, 5)
        self.daily_logins = RateLimit(1000, 86_400)
        self.refused_logins = 0
        guild.listeners.append(self._deliver)

    def reads_content(self, user: User) -> bool:
        return any(each.message_content for each in self._accounts.values() if each.user is user)

    def is_online(self, bot: User) -> bool:
        return any(s.outbox and s.view.viewer.id == bot.id for s in self._sessions.values())

    async def disconnect(self, code: int = 4000, forget: bool = False) -> None:
        """Drops every bot. With `forget`, none of them can resume."""
        sockets = [session.outbox.socket for session in self._sessions.values() if session.outbox]
        if forget:
            self._sessions.clear()
        await asyncio.gather(*(socket.close(code=code) for socket in sockets))

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(
            timeout=1, max_msg_size=4096, receive_timeout=self.heartbeat_seconds * 2
        )
        await socket.prepare(request)
        outbox = Outbox(socket)
        outbox.send({"op": Op.HELLO, "d": {"heartbeat_interval": self.heartbeat_seconds * 1000}})
        session = None
        try:
            async for frame in socket:
                if frame.type == WSMsgType.TEXT:
                    session = self._handle(json.loads(frame.data), session, outbox, request.host)
        except CloseConnection as closing:
            await socket.close(code=closing.args[0])
        except TimeoutError:
            await socket.close(code=4009)
        except (ValueError, KeyError, TypeError):
            await socket.close(code=4002)
        finally:
            outbox.task.cancel()
            if session and session.outbox is outbox:
                self._attach(session, None)
                asyncio.get_running_loop().call_later(RESUMABLE_FOR, self._expire, session)
        return socket

    def _handle(
        self, frame: Json, session: Session | None, outbox: Outbox, host: str
    ) -> Session | None:
        if frame["op"] == Op.HEARTBEAT:
            # An instant acknowledgement can reach discord.py before it has noted the sending time.
            ack = {"op": Op.HEARTBEAT_ACK, "d": None}
            asyncio.get_running_loop().call_later(0.2, outbox.send, ack)
        elif frame["op"] in (Op.IDENTIFY, Op.RESUME):
            if session:
                raise CloseConnection(4005)
            if not (account := self._accounts.get(frame["d"]["token"])):
                raise CloseConnection(4004)
            if frame["op"] == Op.IDENTIFY:
                return self._identify(account, frame["d"], outbox, host)
            return self._resume(account, frame["d"], outbox)
        elif not session:
            raise CloseConnection(4003)
        return session

    def _identify(
        self, account: Account, payload: Json, outbox: Outbox, host: str
    ) -> Session | None:
        if account.is_shared and self.daily_logins.spend(account.token).remaining < 0:
            del self._accounts[account.token]
            raise CloseConnection(4004)
        if account.is_shared and self.login_spacing.spend(account.token).remaining < 0:
            self.refused_logins += 1
            outbox.send({"op": Op.INVALID_SESSION, "d": False})
            return None
        intents, (shard, shards) = payload["intents"], payload.get("shard", (0, 1))
        if not 0 <= shard < shards:
            raise CloseConnection(4010)
        reads_content = bool(intents & Intent.MESSAGE_CONTENT)
        if intents & (Intent.MEMBERS | Intent.PRESENCES) or reads_content > account.message_content:
            raise CloseConnection(4014)
        view = View(self._guild, self._messages, account.user, f"http://{host}", reads_content)
        session = Session(view, intents, shard, shards)
        self._sessions[session.id] = session
        self._attach(session, outbox)
        ready = {
            "v": 10,
            "user": payloads.user(account.user),
            "application": {"id": str(account.user.id), "flags": 0},
            "session_id": session.id,
            "resume_gateway_url": f"ws://{host}/gateway",
            "guilds": [{"id": str(self._guild.id), "unavailable": True}]
            if session.has_guild
            else [],
            **({"shard": [shard, shards]} if "shard" in payload else {}),
        }
        session.dispatch("READY", ready)
        if intents & Intent.GUILDS and session.has_guild:
            session.dispatch("GUILD_CREATE", view.whole_guild())
        return session

    def _resume(self, account: Account, payload: Json, outbox: Outbox) -> Session | None:
        session = self._sessions.get(payload["session_id"])
        seen = payload["seq"] or 0
        if not session or session.view.viewer != account.user or session.backlog[0]["s"] > seen + 1:
            outbox.send({"op": Op.INVALID_SESSION, "d": False})
            return None
        self._attach(session, outbox)
        for frame in session.backlog:
            if frame["s"] > seen:
                outbox.send(frame)
        session.dispatch("RESUMED", {})
        return session

    def _attach(self, session: Session, outbox: Outbox | None) -> None:
        session.outbox = outbox
        self._guild.announce(Event("PRESENCE_UPDATE", user=session.view.viewer))

    def _expire(self, session: Session) -> None:
        if not session.outbox:
            self._sessions.pop(session.id, None)

    def _deliver(self, event: Event) -> None:
        for session in self._sessions.values():
            if (data := self._data_for(session, event)) is not None:
                for _ in range(
                    self._faults.deliveries(session.view.viewer, event) if event.channel else 1
                ):
                    session.dispatch(event.name, data)

    def _data_for(self, session: Session, event: Event) -> Json | None:
        """Returns the event's payload for this session, or None if it is not to get the event."""
        view, channel = session.view, event.channel
        if not (session.has_dms if channel and channel.is_dm else session.has_guild):
            return None
        if event.role:
            return {"guild_id": str(self._guild.id), "role": payloads.role(event.role)}
        if event.interaction:
            is_ours = event.interaction.bot.id == view.viewer.id
            return view.interaction(event.interaction) if is_ours else None
        if scheduled := event.scheduled:
            is_seen = scheduled in self._guild.events_for(view.viewer)
            is_wanted = session.intents & Intent.SCHEDULED_EVENTS
            return view.scheduled_event(scheduled, event.user) if is_seen and is_wanted else None
        if not channel or not session.intents & _intent_for(event):
            return None
        if event.name.startswith("CHANNEL") and event.name != "CHANNEL_PINS_UPDATE":
            is_delivered = not channel.is_dm  # even to members who cannot view the channel
        else:
            is_private = event.message and event.message.is_ephemeral
            is_delivered = not is_private and self._guild.can_see(view.viewer, channel)
        return view.event(event, channel) if is_delivered else None


def _intent_for(event: Event) -> int:
    if event.name.startswith(("CHANNEL", "THREAD")):
        return Intent.GUILDS
    if event.answer_id:
        return Intent.POLLS_IN_DMS if event.channel and event.channel.is_dm else Intent.POLLS
    if event.name == "TYPING_START":
        intent = Intent.TYPING
    else:
        intent = Intent.REACTIONS if event.emoji else Intent.MESSAGES
    # The matching intent for DMs is three bits higher.
    return intent << 3 if event.channel and event.channel.is_dm else intent
