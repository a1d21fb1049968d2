"""What the directory tells the team about this process: its listing, state and heartbeat."""

import time
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bots.runs.lease import Lease
from parley.agent import Agent
from parley.errors import StoreError
from parley.store import Store
from parley.store.directory import SILENCE_MEANS_DEAD, Declaration, Instance, Listing, State

RECONNECTING = 30  # seconds without the gateway, after which teammates are told that we are offline


class Presence:
    def __init__(self, agent: Agent, instance: Instance, store: Store, lease: Lease) -> None:
        self.state: State = "connecting"
        self._agent = agent
        self._instance = instance
        self._store = store
        self._lease = lease
        self._is_connected = False
        self._disconnected_at = self._last_heartbeat = 0.0
        self._listed_as: dict[str, Any] = {}

    @property
    def is_serving(self) -> bool:
        return self.state == "online" and self._is_connected

    @property
    def is_listing_stale(self) -> bool:
        """An agent's description can change while it runs."""
        return self._about() != self._listed_as

    def health_problem(self) -> str | None:
        if self.state in ("draining", "drained"):
            return "stopping"
        if not self._is_connected:
            return "not connected to the chat"
        is_cut_off = time.monotonic() - self._last_heartbeat > SILENCE_MEANS_DEAD
        return "cannot reach the store" if is_cut_off else None

    def notice_connection(self) -> None:
        self._is_connected = True

    def notice_disconnection(self) -> None:
        if self._is_connected:
            self._disconnected_at = time.monotonic()
        self._is_connected = False

    async def join(self, listing: Listing, commands: list[Declaration]) -> None:
        names, about = sorted(each["name"] for each in commands), self._about()
        listing = replace(listing, commands=names, offered_in=self._agent.offered_in, **about)
        await self._store.directory.join(listing, commands)
        self._listed_as = about

    async def show(self, state: State) -> None:
        """A heartbeat from before the process has any runs, which therefore renews no lease."""
        await self._store.directory.heartbeat(self._instance, state, self._agent.offered_in)
        self._last_heartbeat = time.monotonic()

    async def heartbeat(self, waiting_requests: int) -> None:
        if self.state == "connecting":
            return
        is_away = not self._is_connected and time.monotonic() - self._disconnected_at > RECONNECTING
        state: State = "connecting" if is_away else self.state
        about = state, self._agent.offered_in, waiting_requests
        await self._lease.renew(await self._store.directory.heartbeat(self._instance, *about))
        self._last_heartbeat = time.monotonic()

    async def leave(self) -> None:
        if self._last_heartbeat:
            self._last_heartbeat = 0
            with suppress(StoreError):  # the others will miss our heartbeat
                await self._store.directory.leave(self._instance)

    def _about(self) -> dict[str, Any]:
        return {name: getattr(self._agent, name) for name in ("description", "example", "examples")}
