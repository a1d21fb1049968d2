"""The console in this process, and a client for it."""

from contextlib import asynccontextmanager

import aiohttp

from parley_cli.console.app import create_app, serving
from parley_cli.console.door import KEYS


class Visitor:
    def __init__(self, app, port, http):
        self.app, self.port, self.http = app, port, http
        self.origin = f"http://127.0.0.1:{port}"

    async def new_link(self):
        return await self.app[KEYS].new_link("127.0.0.1", self.port)

    async def sign_in(self):
        await self.post("/sign-in", token=await self.new_link())

    async def get(self, path, status=200, **query):
        return await _text(await self.http.get(self.origin + path, params=query), status)

    async def post(self, path, status=200, **form):
        """The page that follows, after any redirect."""
        sent = self.http.post(self.origin + path, data=form, headers={"Origin": self.origin})
        return await _text(await sent, status)


async def _text(response, status):
    text = await response.text()
    assert response.status == status, text[-3000:]
    return text


@asynccontextmanager
async def visiting(settings, store):
    """Not yet signed in."""
    app = create_app(settings, store)
    async with (
        serving(app, "127.0.0.1", 0) as port,
        aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as http,
    ):
        yield Visitor(app, port, http)
