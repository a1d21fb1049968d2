"""Builds a throwaway world from a scene file, so that the real rules can judge a model's calls."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from decimal import Decimal

from agents.trader.context import HOME, ROLE, TradeContext
from agents.trader.options import TraderOptions
from agents.trader.scene import Contract, Holding, Object, Scene, steps
from agents.world import Area, Inhabitant, Location, Party, Refusal, Thing, World, rules, trade
from agents.world.generation import new_world
from agents.world.goods import MONEY, item_named, read_goods
from agents.world.state import plain_name

NOBODY = ("", "none", "nobody", "no one", "null", "public", "unowned")
_TERMS = re.compile(r"(\d[\d.,]* [^\d]+?) for (\d[\d.,]* [^\d.,;]+)")


def build_sandbox(scene: Scene) -> tuple[World, TradeContext]:
    """Returns the world and the trader's context for a scene.

    Whatever the scene leaves out, such as the trees of a distant forest, is the same as in a new
    world.
    """
    world, name = new_world(0, 0), scene.agent.name
    given = {item_named(item): _cents(value) for item, value in scene.agent.values.items()}
    values = given or TraderOptions().cents_for
    inside = [site.name for site in scene.world.locations if site.range == "inside"]
    start = scene.agent.location.strip() or [*inside, HOME][0]
    for number, place in enumerate([start, *(site.name for site in scene.world.locations)]):
        try:
            world.place(place)
        except Refusal:
            spot = Area(*world.place("farm").area.centre, 1, 1)._replace(x=3 + number % 12)
            world.places[place] = Location(place, spot)
    x, y = rules.settle(world, name, start, ROLE, _holdings(scene.agent.ownership, values)).tile
    for other in scene.vicinity.agents:
        if other.name != name:
            tile = x + steps(other.distance), y
            world.inhabitants[other.name] = Inhabitant(other.name, tile, ROLE)
            world.ledger.open(other.name, _holdings(other.ownership, values))
    unseen = rules.within_reach(world, name)
    world.things = [thing for thing in world.things if thing not in unseen]
    world.things += [_pile(thing, name, (x, y), values) for thing in scene.vicinity.objects]

    names = {plain_name(other): other for other in world.inhabitants if other != name}
    speakers = [sound.speaker for sound in scene.vicinity.audio if sound.speaker not in ("", name)]
    others = [*(contract.other for contract in scene.contracts), *speakers[::-1], *names.values()]
    parties = [Party(known := names.get(plain_name(other), other), known) for other in others]
    for contract, party in zip(scene.contracts, parties, strict=False):
        _add_contract(world, contract, Party(name, name), party, values)
    words = scene.vicinity.audio[-1].content if scene.vicinity.audio else ""
    return world, TradeContext(name, values, parties[0] if parties else None, words)


def _add_contract(
    world: World, contract: Contract, me: Party, other: Party, items: Collection[str]
) -> None:
    """Turns a contract such as "maria offers 2 bread for 3 euros" into a standing offer."""
    content = str(contract.content)[:2000].lower()
    is_mine = content.startswith((me.name.lower(), "you "))
    maker, taker = (me, other) if is_mine else (other, me)
    with suppress(Refusal):
        if terms := _TERMS.search(content):
            sides = [read_goods(side, items) for side in terms.groups()]
            give, want = reversed(sides) if " buy " in content else sides
            if not is_mine and world.ledger.amount(maker.account, give.item) < give.amount:
                world.ledger.add(maker.account, give)
            trade.offer(world, maker, taker, give, want)


def _pile(thing: Object, me: str, tile: tuple[int, int], items: Collection[str]) -> Thing:
    [(item, amount)] = _holdings([Holding(name=thing.name, amount=thing.amount)], items).items()
    if thing.name[0].isdigit():
        with suppress(Refusal):
            goods = read_goods(thing.name, items)
            item, amount = goods.item, goods.amount
    owner = plain_name(thing.owner)
    is_mine = owner in (plain_name(me), "me", "you", "self")
    pile_owner = None if owner in NOBODY else me if is_mine else thing.owner
    return Thing("pile", tile, owner=pile_owner, item=item, amount=amount)


def _holdings(owned: Sequence[Holding], items: Collection[str]) -> dict[str, int]:
    holdings: dict[str, int] = {}
    for held in owned:
        item = MONEY if held.name.lower() == "money" else item_named(held.name, items)
        is_euros = item == MONEY and "cent" not in held.name.lower()
        holdings[item] = holdings.get(item, 0) + _cents(held.amount) // (1 if is_euros else 100)
    return holdings


def _cents(euros: object) -> int:
    return int(Decimal(str(euros)) * 100)
