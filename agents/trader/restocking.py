"""A trader refills the goods that it started with, when they run low."""

from collections.abc import Mapping
from contextlib import suppress

from agents.trader.context import HOME, TradeContext
from agents.world import MONEY, Goods, Refusal, World, rules

LOW_SHARE = 0.25  # of the starting amount
FOREST = "forest"


def restock(world: World, context: TradeContext, usual: Mapping[str, int]) -> list[str]:
    """Picks what grows in the forest, and buys the rest. Returns a line for each that it got."""
    forest, lines = world.place(FOREST).area, []
    for item, amount in usual.items():
        dropped = [t.amount for t in world.things if (t.owner, t.item) == (context.name, item)]
        owned = world.ledger.amount(context.name, item) + sum(dropped)
        if item == MONEY or owned > amount * LOW_SHARE:
            continue
        trees = [t for t in world.things if t.item == item and t.period and forest.holds(t.tile)]
        with suppress(Refusal):  # there are none to be had just now
            if trees:
                ripe = sum(tree.stock(world.clock.now) for tree in trees if not tree.owner)
                lines.append(_pick(world, context.name, Goods(item, min(amount - owned, ripe))))
            else:
                affordable = _spare_cents(world, context.name) // context.values[item]
                lines.append(_buy(world, context, Goods(item, min(amount - owned, affordable))))
    return lines


def _pick(world: World, name: str, goods: Goods) -> str:
    start = world.place_of(name)
    rules.go_to(world, name, FOREST)
    rules.take(world, name, goods)
    rules.go_to(world, name, start.path if start else HOME)
    return f"I was running low, so I picked {goods} in the forest."


def _buy(world: World, context: TradeContext, goods: Goods) -> str:
    """The supplier is outside the world, and charges what the goods are worth to the trader."""
    world.ledger.remove(context.name, Goods(MONEY, goods.amount * context.values[goods.item]))
    world.ledger.add(context.name, goods)
    return f"I was running low, so I bought {goods} from my supplier."


def _spare_cents(world: World, name: str) -> int:
    """Its money, less what it has offered to others."""
    offered = [offer.give for offer in world.offers if offer.maker.account == name]
    return world.ledger.amount(name, MONEY) - sum(g.amount for g in offered if g.item == MONEY)
