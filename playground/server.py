"""Puts the playground together, and keeps other sites and machines out of it."""

import asyncio
import ipaddress
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

from aiohttp import web
from aiohttp.typedefs import Handler

from playground.accounts import Account
from playground.api import PREFIX, Api
from playground.archive import Archive
from playground.drafts import LARGEST_FILE
from playground.faults import Faults
from playground.forums import new_forum
from playground.gateway import Gateway
from playground.guild import Guild
from playground.interactions import Interactions
from playground.messages import Messages
from playground.origin_check import check_caller
from playground.page import Page
from playground.payloads import content_type
from playground.people import Person
from playground.permissions import Permission
from playground.records import Channel, ChannelType, Overwrite, Role, User, fixed_id

STATIC = Path(__file__).with_name("static")
FIRST_CHANNELS = {"general": "Mention a bot to ask it something", "maths": "Sums, units and plots"}
PICTURES = ("image/png", "image/gif", "image/jpeg", "image/webp")
TEXTS = ("text/plain", "text/markdown", "text/x-python", "application/json")
SAFETY_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}


class Playground:
    def __init__(
        self,
        host: str = "127.0.0.1",
        port: int = 0,
        history: Path | None = None,
    ) -> None:
        self._host = host
        self._port = port
        self.host_names = {"localhost", host}
        self._accounts: dict[str, Account] = {}
        self._archive = Archive(history)
        self.faults = Faults()
        self.guild = Guild()
        self.forum = new_forum(fixed_id("#help"), "help", "One post for each question")
        self.messages = Messages(self.guild, self._archive)
        self.interactions = Interactions(self.guild, self.messages)
        self._visitor = User(fixed_id("visitor"), "visitor", role_ids=[self.guild.moderators.id])
        self.api = Api(self.guild, self.messages, self.interactions, self._accounts, self.faults)
        self.gateway = Gateway(self.guild, self.messages, self._accounts, self.faults)
        self.page = Page(self._person(self._visitor), self.gateway)

    async def __aenter__(self) -> Self:
        await self._restore()
        self._runner = web.AppRunner(self._application(), access_log=None, shutdown_timeout=0.5)
        await self._runner.setup()
        try:
            await web.TCPSite(self._runner, self._host, self._port).start()
        except OSError:
            await self.__aexit__()
            raise
        address, port = self._runner.addresses[0][:2]
        if ipaddress.ip_address(address).is_unspecified:
            address = "::1" if ":" in address else "127.0.0.1"
        self.url = f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"
        self.api_base = self.url + PREFIX
        return self

    async def __aexit__(self, *_: object) -> None:
        await asyncio.gather(self.gateway.disconnect(1001), self.page.close())
        await self._runner.cleanup()
        await self._archive.close()

    def add_bot(
        self,
        name: str,
        about: str = "",
        message_content: bool = False,
        token: str | None = None,
        is_shared: bool = False,
    ) -> Account:
        user = User(fixed_id(f"bot {name.lower()}"), name, True, about)
        user.commands = self.guild.users.get(user.id, user).commands
        self.forum.overwrites.append(Overwrite(user.id, Permission.MANAGE_THREADS))  # to tag posts
        account = Account(
            self.guild.add_user(user), message_content=message_content, is_shared=is_shared
        )
        account.token = token or account.token
        self._accounts[account.token] = account
        return account

    def add_person(self, name: str, moderator: bool = False, roles: Sequence[Role] = ()) -> Person:
        held = [role.id for role in [*roles, *[self.guild.moderators] * moderator]]
        return self._person(self.guild.add_user(User(self.guild.ids.next(), name, role_ids=held)))

    def add_role(self, name: str) -> Role:
        return self.guild.add_role(Role(self.guild.ids.next(), name, 0))

    def add_channel(self, name: str, type: ChannelType = ChannelType.TEXT) -> Channel:
        return self.guild.add_channel(Channel(self.guild.ids.next(), type, name))

    async def read_file(self, attachment_id: int) -> bytes | None:
        return await self._archive.read_file(attachment_id)

    def _person(self, user: User) -> Person:
        return Person(self.guild, self.messages, self.interactions, user)

    async def _restore(self) -> None:
        users, channels, messages, events = await self._archive.open()
        for user in users:
            self.guild.add_user(user)
        self.guild.former_bots.update(user.id for user in users if user.bot)
        for channel in channels:
            self.guild.add_channel(channel)
        for message in messages:
            self.messages.by_channel[message.channel_id][message.id] = message
        self.guild.scheduled_events.update((event.id, event) for event in events)
        self.guild.listeners.append(self._archive.record)
        self.guild.add_user(self._visitor)
        for name, topic in FIRST_CHANNELS.items():
            self.guild.add_channel(Channel(fixed_id(f"#{name}"), ChannelType.TEXT, name, topic))
        self.guild.add_channel(self.forum)

    def _application(self) -> web.Application:
        app = web.Application(middlewares=[self._guard], client_max_size=LARGEST_FILE * 5 // 2)
        app.add_routes(self.api.routes())
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_get("/healthz", _health)
        app.router.add_get("/page", self.page.serve)
        app.router.add_post("/page", self.page.upload)
        app.router.add_get(r"/attachments/{id:\d{1,19}}/{name}", self._attachment)
        app.router.add_get(r"/{name:[a-z]+\.[a-z]+|}", self._asset)
        return app

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        check_caller(request, self.host_names)
        response = await handler(request)
        if not response.prepared:
            response.headers.update(SAFETY_HEADERS)
            response.headers["Content-Security-Policy"] = self.page.security_policy()
        return response

    async def _asset(self, request: web.Request) -> web.FileResponse:
        name = request.match_info["name"] or "index.html"
        # The Windows registry can map .js to text/plain, which a browser will not run as a module.
        headers = {"Content-Type": "text/javascript"} if name.endswith(".js") else {}
        return web.FileResponse(STATIC / name, headers=headers)

    async def _attachment(self, request: web.Request) -> web.Response:
        data = await self.read_file(min(int(request.match_info["id"]), 2**63 - 1))
        if data is None:
            raise web.HTTPNotFound
        return web.Response(body=data, headers=_headers_for(request.match_info["name"], data))


def _headers_for(name: str, data: bytes) -> dict[str, str]:
    """Only pictures, sounds and plain text are shown, so no upload can run as a page."""
    kind = content_type(name)
    if kind in PICTURES or kind.startswith("audio/"):
        return {"Content-Type": kind}
    if kind in TEXTS:
        with suppress(UnicodeDecodeError):
            data.decode()
            return {"Content-Type": "text/plain; charset=utf-8"}
    return {"Content-Type": "application/octet-stream", "Content-Disposition": "attachment"}


async def _health(request: web.Request) -> web.Response:
    return web.Response(text="ok")
