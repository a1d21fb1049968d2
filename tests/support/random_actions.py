"""Seeded random actions on a world, valid and invalid, and a count of all the goods in it."""

from agents.world import MONEY, Goods, Party, rules, trade
from agents.world.ledger import totals

NAMES = ("ann", "ben", "cy")
ITEMS = (MONEY, "apples", "wood")
AMOUNTS = (*[1, 2, 3, 5, 8] * 6, 400, 0, -1, 1.5, 10**30)
PLACES = ("forest", "trade centre", "nowhere")


def populate(world):
    for name in NAMES:
        rules.settle(world, name, "forest", holdings=dict.fromkeys(ITEMS, 300))


def random_action(rng):
    """Returns an action's name, and a rule that performs it and may raise Refusal."""
    me, other = (Party(name, name) for name in rng.choices(NAMES, k=2))
    give, want = [(item, rng.choice(AMOUNTS)) for item in rng.sample(ITEMS, 2)]
    place = rng.choice(PLACES)
    actions = {
        "offer": (8, lambda world: trade.offer(world, me, other, Goods(*give), Goods(*want))),
        "accept": (8, lambda world: trade.accept(world, me, other)),
        "decline": (1, lambda world: trade.decline(world, me, other)),
        "take": (4, lambda world: rules.take(world, me.name, Goods(*give))),
        "drop": (2, lambda world: rules.drop(world, me.name, Goods(*give))),
        "go": (1, lambda world: rules.go_to(world, me.name, place)),
    }
    [name] = rng.choices(list(actions), [weight for weight, _ in actions.values()])
    return name, actions[name][1]


def all_goods(world):
    lying = [{thing.item: thing.stock(world.clock.now)} for thing in world.things if thing.item]
    return dict(sorted(totals([*world.ledger.accounts.values(), *lying]).items()))
