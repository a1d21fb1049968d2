"""The share of the possible gains from trade that two traders reach, in seeded markets.

In each market two traders own two goods each, and have random private values for all four. They
haggle once over each good, with at most eight offers, under the referee that the bots use.
`--model` adds traders whose moves the configured model chooses.
"""

import argparse
import asyncio
from dataclasses import replace
from random import Random

from agents.trader.calls import Call
from agents.trader.choices import menu
from agents.trader.mind import Mind
from agents.trader.options import DEFAULT_MODE
from agents.trader.perception import perceive
from agents.trader.prices import MARGINS, Terms, gain, worth
from agents.trader.prompt_engineering import LOCAL, open_model
from agents.trader.referee import judge
from agents.trader.seat import HOME, ROLE, Seat
from agents.world import MONEY, Goods, Party, new_world, rules, trade
from parley.settings import load_settings

STALLS = {"trader": ("apples", "wood"), "maria": ("bread", "honey")}
LOWEST, HIGHEST = 50, 400  # cents for a unit
LOT = 5


async def by_rule(world, seat, chance):
    """What a trader does when its model is down: the first of the sound moves."""
    return menu(world, seat).choices[0].calls


async def any_sound_move(world, seat, chance):
    """What a small model would reach if it chose blindly."""
    return chance.choice(menu(world, seat).choices).calls


async def zero_intelligence(world, seat, chance):
    """Draws a random price that is no loss, and accepts an offer that is at least as good."""
    offer = seat.pending(world)
    terms = Terms.of(offer, seat.name) if offer else seat.wishes[0]
    if terms.give.item == MONEY:
        price = chance.randint(LOWEST * LOT, worth(seat.values, terms.want))
        drawn = Terms(Goods(MONEY, price), terms.want)
    else:
        price = chance.randint(worth(seat.values, terms.give), HIGHEST * LOT)
        drawn = Terms(terms.give, Goods(MONEY, price))
    if offer and gain(seat.values, terms) >= gain(seat.values, drawn):
        return [Call("accept")]
    return [Call("offer", {"give": str(drawn.give), "want": str(drawn.want)})]


def by_model(model):
    async def decide(world, seat, chance):
        moves = menu(world, seat)
        if moves.is_obvious:
            return moves.choices[0].calls
        mind = Mind(DEFAULT_MODE, is_small=model.is_local)
        return (await mind.think(model, perceive(world, seat), moves))[0].calls

    return decide


async def market(seed, decide):
    """The gains reached and the gains possible, in cents."""
    chance, world = Random(seed), new_world(0, 0)
    goods = [item for items in STALLS.values() for item in items]
    values = {name: {item: chance.randint(LOWEST, HIGHEST) for item in goods} for name in STALLS}
    for name, items in STALLS.items():
        rules.settle(world, name, HOME, ROLE, {MONEY: 10_000} | dict.fromkeys(items, LOT))

    def wealth():
        held = [(name, world.ledger.holdings(name).items()) for name in STALLS]
        return sum(worth(values[name], Goods(*each)) for name, items in held for each in items)

    start, possible = wealth(), 0
    for seller, buyer in [("trader", "maria"), ("maria", "trader")]:
        for item in STALLS[seller]:
            possible += LOT * max(0, values[buyer][item] - values[seller][item])
            seats = [
                Seat(me, values[me], Party(other, other))
                for me, other in [(seller, buyer), (buyer, seller)]
            ]
            for turn in range(len(MARGINS) + 1):
                wishes = () if turn else (Terms.selling(Goods(item, LOT)),)
                seat = replace(seats[turn % 2], wishes=wishes)
                judge(world, seat, perceive(world, seat), await decide(world, seat, chance))
                if not seats[1 - turn % 2].pending(world):
                    break
            trade.withdraw(world, seller, buyer)
    return wealth() - start, possible


async def report(name, decide, markets):
    outcomes = [await market(seed, decide) for seed in range(markets)]
    reached, possible = map(sum, zip(*outcomes, strict=True))
    print(f"{name}: {reached / possible:.1%} of {possible / 100:.2f} euros", flush=True)


async def main(arguments):
    await report("random traders that never lose", zero_intelligence, arguments.markets)
    await report("traders by rule", by_rule, arguments.markets)
    await report("traders that pick any sound move", any_sound_move, arguments.markets)
    if arguments.model:
        settings = load_settings()
        async with open_model(settings.openai_model if settings.has_model_endpoint else LOCAL) as m:
            await report("traders with the model", by_model(m), arguments.markets)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--markets", type=int, default=200)
    parser.add_argument("--model", action="store_true")
    asyncio.run(main(parser.parse_args()))
