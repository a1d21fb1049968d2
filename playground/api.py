"""What every REST request goes through: the token, rate limits, injected faults and errors."""

import asyncio
import json
import math
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from aiohttp import web
from pydantic import ValidationError

from playground import app_routes, chat_routes, polls, scheduled_events
from playground.accounts import Account
from playground.chat_routes import MESSAGE, REACTION, Call, Handler
from playground.errors import ApiError, invalid, unknown
from playground.faults import Fault, Faults
from playground.guild import Guild
from playground.interactions import Interactions
from playground.messages import Messages, Upload
from playground.payloads import View
from playground.rate_limits import RateLimit, Window
from playground.records import Json, User

PREFIX = "/api/v10"
CHANNEL = "/channels/{channel_id}"
ROUTES = [*chat_routes.ROUTES, *app_routes.ROUTES, *polls.ROUTES, *scheduled_events.ROUTES]


@dataclass(frozen=True)
class Traffic:
    """A request and its reply, for whoever checks them against Discord's description."""

    method: str
    route: str
    query: dict[str, str]
    body: Any
    status: int
    reply: Any


class Api:
    def __init__(
        self,
        guild: Guild,
        messages: Messages,
        interactions: Interactions,
        accounts: dict[str, Account],
        faults: Faults,
    ) -> None:
        self._guild = guild
        self._messages = messages
        self._interactions = interactions
        self._accounts = accounts
        self._faults = faults
        self.overall_limit = RateLimit(50, 1)
        self.posting_limit = RateLimit(5, 5)
        self.reading_limit = RateLimit(5, 5)
        self.editing_limit = RateLimit(5, 4)
        self.channel_limit = RateLimit(5, 15)
        self.reaction_limit = RateLimit(1, 0.25)
        self.thread_limit = RateLimit(50, 300)
        self.command_limit = RateLimit(2, 60)
        self._route_limit = RateLimit(50, 1)
        self.observers: list[Callable[[Traffic], None]] = []

    def lift_limits(self) -> None:
        """For measuring a bot, and not the waits that Discord would impose."""
        for limit in vars(self).values():
            if isinstance(limit, RateLimit):
                limit.limit = 10**6

    def routes(self) -> list[web.RouteDef]:
        return [
            web.route(method, PREFIX + path, self._endpoint(path, status, handler))
            for method, path, status, handler in ROUTES
        ]

    def _endpoint(
        self, route: str, success: int, handler: Handler
    ) -> Callable[[web.Request], Awaitable[web.Response]]:
        async def endpoint(request: web.Request) -> web.Response:
            headers = {"Via": "1.1 playground"}  # without it, discord.py takes a 429 for a ban
            fault = self._faults.take(f"{request.method} {request.path}") or Fault("")
            body = None
            try:
                view = self._authenticate(request)
                body, uploads = await read_body(request)
                self._throttle(request, route, view, headers)
                if fault.after or not fault.status:
                    path, query = dict(request.match_info), dict(request.query)
                    given = {} if body is None else body
                    reply = handler(Call(view, self._interactions, path, query, given, uploads))
                    status = 204 if reply is None else success
                if fault.status:
                    raise _injected(fault)
            except (ApiError, ValueError, KeyError, TypeError, AttributeError) as problem:
                status, reply = error_reply(problem)
            for observer in self.observers:
                observer(Traffic(request.method, route, dict(request.query), body, status, reply))
            if fault.delay:
                await asyncio.sleep(fault.delay)
            if status == 204:
                return web.Response(status=status, headers=headers)
            # discord.py wants this content type exactly, with no charset.
            headers["Content-Type"] = "application/json"
            return web.Response(body=json.dumps(reply).encode(), status=status, headers=headers)

        return endpoint

    def _authenticate(self, request: web.Request) -> View:
        origin, path = f"http://{request.host}", request.match_info
        if token := path.get("interaction_token") or path.get("webhook_token"):
            return View(self._guild, self._messages, self._token_owner(token, path), origin, True)
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        if scheme != "Bot" or not (account := self._accounts.get(token)):
            raise ApiError(401, 0, "401: Unauthorized")
        return View(self._guild, self._messages, account.user, origin, account.message_content)

    def _token_owner(self, token: str, path: dict[str, str]) -> User:
        """Returns the bot that an interaction's or a webhook's token in the path belongs to."""
        interaction, webhook = (
            self._interactions.by_token.get(token),
            self._guild.webhooks.get(token),
        )
        if "interaction_id" in path:
            if not interaction or path["interaction_id"] != str(interaction.id):
                raise unknown("Interaction")
            return interaction.bot
        if interaction and path["webhook_id"] == str(interaction.bot.id):
            return interaction.bot
        if webhook and path["webhook_id"] == str(webhook.id):
            return webhook.creator
        raise unknown("Webhook")

    def _throttle(
        self, request: web.Request, route: str, view: View, headers: dict[str, str]
    ) -> None:
        token = request.match_info.get("interaction_token") or request.match_info.get(
            "webhook_token"
        )
        if not token and (overall := self.overall_limit.spend(view.viewer.id)).remaining < 0:
            raise _RateLimited(overall.seconds_left, is_global=True)
        limit = self._limit_of(request.method, route)
        bucket = f"{request.method}:{route}"
        place = token or request.match_info.get("channel_id")
        if limit is self.reaction_limit:  # adding and removing count together
            bucket = "reactions"
        elif limit is self.thread_limit:  # in all channels together
            bucket, place = "threads", None
        window = limit.spend((view.viewer.id, bucket, place))
        headers |= _limit_headers(bucket, window)
        if window.remaining < 0:
            raise _RateLimited(window.seconds_left)

    def _limit_of(self, method: str, route: str) -> RateLimit:
        return {
            ("POST", f"{CHANNEL}/messages"): self.posting_limit,
            ("POST", app_routes.WEBHOOK): self.posting_limit,
            ("GET", f"{CHANNEL}/messages"): self.reading_limit,
            ("GET", MESSAGE): self.reading_limit,
            ("PATCH", MESSAGE): self.editing_limit,
            ("PATCH", CHANNEL): self.channel_limit,
            ("PUT", REACTION): self.reaction_limit,
            ("DELETE", REACTION): self.reaction_limit,
            ("POST", f"{CHANNEL}/threads"): self.thread_limit,
            ("POST", f"{MESSAGE}/threads"): self.thread_limit,
            ("PUT", app_routes.COMMANDS): self.command_limit,
        }.get((method, route), self._route_limit)


class _RateLimited(ApiError):
    def __init__(self, retry_after: float, is_global: bool = False) -> None:
        super().__init__(429, 0, "You are being rate limited.")
        self.details = {"retry_after": retry_after, "global": is_global}


def _injected(fault: Fault) -> ApiError:
    if fault.status == 429:
        return _RateLimited(fault.retry_after)
    return ApiError(fault.status or 500, fault.code, "Injected fault")


def _limit_headers(bucket: str, window: Window) -> dict[str, str]:
    return {
        "X-RateLimit-Bucket": bucket,
        "X-RateLimit-Limit": str(window.limit),
        "X-RateLimit-Remaining": str(max(window.remaining, 0)),
        "X-RateLimit-Reset": str(math.ceil(time.time() + window.seconds_left)),
        "X-RateLimit-Reset-After": str(window.seconds_left),
    }


def error_reply(problem: Exception) -> tuple[int, Json]:
    if isinstance(problem, ValidationError):
        first = problem.errors()[0]
        problem = invalid(" ".join([*map(str, first["loc"]), first["msg"]]))
    elif not isinstance(problem, ApiError):
        problem = invalid(repr(problem))
    details = problem.details if isinstance(problem, _RateLimited) else {}
    return problem.status, {"code": problem.code, "message": problem.message, **details}


async def read_body(request: web.Request) -> tuple[Any, list[Upload]]:
    try:
        if request.content_type != "multipart/form-data":
            return (await request.json() if await request.read() else None), []
        form = await request.post()
    except web.HTTPRequestEntityTooLarge:
        raise ApiError(413, 40005, "Request entity too large") from None
    uploads = []
    for part in form.values():
        if isinstance(part, web.FileField):
            with part.file as file:
                uploads.append((part.filename, await asyncio.to_thread(file.read)))
    return dict(json.loads(str(form.get("payload_json", "{}")))), uploads
