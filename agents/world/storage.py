"""Stores one world for each server. Every change is atomic."""

import time
import zlib
from collections.abc import Callable
from dataclasses import fields
from typing import TypeVar

from pydantic import TypeAdapter
from sqlalchemy import Connection, Table, bindparam, delete, insert, select, update
from sqlalchemy.sql.elements import ColumnElement

from agents.world.clock import Clock
from agents.world.generation import new_world
from agents.world.goods import Goods
from agents.world.ledger import Accounts, Ledger
from agents.world.rules import SPEECH_SECONDS
from agents.world.state import Land, Offer, Party, World
from agents.world.tables import TABLES, holdings, offers, worlds
from parley.store import Store
from parley.store.journal import Journal

T = TypeVar("T")

_LAND = TypeAdapter(Land)


def _in_server(table: Table) -> ColumnElement[bool]:
    columns = table.c
    return (columns.backend == bindparam("chat")) & (columns.server_id == bindparam("server"))


# Built once, since building a statement takes longer than running it.
_WORLD = select(worlds.c.land, worlds.c.clock_offset).where(_in_server(worlds))
_OFFERS = select(offers).where(_in_server(offers)).order_by(offers.c.id)
_ACCOUNTS = select(holdings.c.owner, holdings.c.item, holdings.c.amount).where(_in_server(holdings))
_ACCOUNT = _ACCOUNTS.where(holdings.c.owner == bindparam("account"))
_NEW = {
    table: insert(table).values(backend=bindparam("chat"), server_id=bindparam("server"))
    for table in (worlds, holdings, offers)
}
_SET_WORLD = update(worlds).where(_in_server(worlds))
_SET_AMOUNT = update(holdings).where(
    _in_server(holdings),
    holdings.c.owner == bindparam("account"),
    holdings.c.item == bindparam("of"),
)
_END_OFFER = delete(offers).where(_in_server(offers), offers.c.id == bindparam("id"))


class Worlds:
    def __init__(self, store: Store, real_time: Callable[[], float] = time.time) -> None:
        store.add_tables(TABLES)
        self._database = store.database
        self._backend = store.backend
        self._real_time = real_time

    async def change(
        self, server_id: int, rule: Callable[[World], T], journal: Journal | None = None
    ) -> T:
        """Runs `rule` on the server's world in one transaction.

        If the rule raises, nothing changes. With a journal, the rule runs only once across
        restarts, and must return JSON.
        """

        def work(connection: Connection) -> T:
            return self.apply(connection, server_id, rule)

        if journal:
            return await journal.transact("world", work, self.lock(server_id))
        return await self._database.transact(work, self.lock(server_id))

    async def snapshot(self, server_id: int) -> World:
        """Returns a copy of the world, with every account loaded. Changes to it are not stored."""

        def copy(connection: Connection) -> World:
            key = self._key(server_id)
            world = self._load(connection, key)[0]
            for owner, item, amount in connection.execute(_ACCOUNTS, key):
                world.ledger.accounts.setdefault(owner, {})[item] = amount
            return world

        return await self._database.transact(copy, self.lock(server_id))

    def lock(self, server_id: int) -> str:
        return f"world {self._backend} {server_id}"

    def apply(self, connection: Connection, server_id: int, rule: Callable[[World], T]) -> T:
        """Runs `rule` in the caller's own transaction, which must hold `lock(server_id)`."""
        key = self._key(server_id)
        world, stored, stored_offers = self._load(connection, key)
        fetched: Accounts = {}

        def fetch(owner: str) -> dict[str, int]:
            rows = connection.execute(_ACCOUNT, key | {"account": owner})
            fetched[owner] = {item: amount for _, item, amount in rows}
            return dict(fetched[owner])

        world.ledger = Ledger(fetch=fetch)
        result = rule(world)

        land = {"land": _LAND.dump_json(world).decode(), "clock_offset": world.clock.offset}
        if land != stored:
            connection.execute(_SET_WORLD if stored else _NEW[worlds], key | land)
        for owner, account in world.ledger.accounts.items():
            for item, amount in account.items() - fetched[owner].items():
                if item in fetched[owner]:
                    row = {"account": owner, "of": item}
                    connection.execute(_SET_AMOUNT, key | row | {"amount": amount})
                else:
                    row = {"owner": owner, "item": item}
                    connection.execute(_NEW[holdings], key | row | {"amount": amount})
        for ended in stored_offers - set(world.offers):
            connection.execute(_END_OFFER, key | {"id": ended.id})
        for made in set(world.offers) - stored_offers:
            connection.execute(_NEW[offers], key | _row(made))
        return result

    def _key(self, server_id: int) -> dict[str, object]:
        return {"chat": self._backend, "server": server_id}

    def _load(
        self, connection: Connection, key: dict[str, object]
    ) -> tuple[World, dict[str, object], set[Offer]]:
        """Returns the world with an empty ledger, its row, and all stored offers, even expired."""
        now = self._real_time()
        if not (row := connection.execute(_WORLD, key).first()):
            return new_world(zlib.crc32(str(key["server"]).encode()), now), {}, set()
        land = _LAND.validate_json(row.land)
        land.speech = [
            said for said in land.speech if said.at > now + row.clock_offset - SPEECH_SECONDS
        ]
        made = [
            Offer(
                r.id,
                Party(r.maker, r.maker_name),
                Party(r.taker, r.taker_name),
                Goods(r.give_item, r.give_amount),
                Goods(r.want_item, r.want_amount),
                r.expires,
                r.round,
            )
            for r in connection.execute(_OFFERS, key)
        ]
        world = World(
            **{field.name: getattr(land, field.name) for field in fields(Land)},
            clock=Clock(now, row.clock_offset),
            offers=[offer for offer in made if offer.expires > now],
        )
        return world, row._asdict(), set(made)


def _row(offer: Offer) -> dict[str, object]:
    return {
        "id": offer.id,
        "maker": offer.maker.account,
        "maker_name": offer.maker.name,
        "taker": offer.taker.account,
        "taker_name": offer.taker.name,
        "give_item": offer.give.item,
        "give_amount": offer.give.amount,
        "want_item": offer.want.item,
        "want_amount": offer.want.amount,
        "expires": offer.expires,
        "round": offer.round,
    }
