"""The /map and /inventory commands."""

import asyncio
from collections import Counter
from collections.abc import Sequence

from agents.world import Refusal, World, Worlds, trade
from agents.world.attachments import map_of
from agents.world.goods import listed
from agents.world.newcomers import move_in_rule
from parley.agent import Reply
from parley.commands import Command, Invocation, Parameter
from parley.roster import Entry, nearest

MOST_NAMED = 12


class WorldCommands:
    def __init__(self, worlds: Worlds, team: Sequence[Entry]) -> None:
        self._worlds = worlds
        self._team = team

    def commands(self) -> list[Command]:
        whose = Parameter("of", "An inhabitant. Yourself, if left out.", required=False)
        return [
            Command("map", "Show this server's world.", self._map, public=True),
            Command("inventory", "Show what you own.", self._inventory, [whose]),
        ]

    async def _map(self, invocation: Invocation) -> Reply:
        world = await self._worlds.snapshot(await self._populated(invocation))
        names = list(world.inhabitants)[:MOST_NAMED]
        where = ", ".join(f"{name} ({world.whereabouts(name)})" for name in names)
        return Reply(f"{world.clock}: {where}", files=[await map_of(world)])

    async def _inventory(self, invocation: Invocation) -> Reply:
        wanted = str(invocation.arguments.get("of", "")).strip().lstrip("@").lower()

        def describe(world: World) -> str:
            names = {name.lower(): name for name in world.inhabitants}
            if wanted and wanted not in names:
                raise Refusal(f"Nobody of that name lives here. {nearest(wanted, list(names))}")
            account = names[wanted] if wanted else trade.party_of(world, invocation.asker).account
            held = listed(world.ledger.holdings(account))
            lines = [f"{account} has {held}." if wanted else f"You have {held}."]
            dropped: Counter[str] = Counter()
            for thing in world.things:
                if (thing.kind, thing.owner) == ("pile", account) and thing.item:
                    dropped[thing.item] += thing.amount
            lines += [f"On the ground: {listed(dropped)}."] if dropped else []
            if not wanted:
                theirs = [o for o in world.offers if account in (o.maker.account, o.taker.account)]
                lines += [
                    f"Offer {o.id}, from {o.maker.name} to {o.taker.name}: {o.give} for {o.want}."
                    for o in theirs
                ]
            return "\n".join(lines)

        try:
            return Reply(await self._worlds.change(await self._populated(invocation), describe))
        except Refusal as refusal:
            return Reply(str(refusal), "gave_up")

    async def _populated(self, invocation: Invocation) -> int:
        server_id = invocation.place.server_id
        assert server_id is not None  # neither command is offered in DMs
        await self._worlds.change(server_id, await asyncio.to_thread(move_in_rule, self._team))
        return server_id
