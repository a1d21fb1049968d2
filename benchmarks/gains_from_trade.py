"""The share of the possible gains from trade that two traders reach, in seeded markets.

In each market two traders own two goods each, and have random private values for all four. They
haggle once over each good, with at most eight offers, under the referee that the bots use.
`--model` adds traders whose model answers the offers that leave a choice, as in the bots. With
`--results FILE`, each of their markets is added to the file, from which a run goes on.
"""

import argparse
import asyncio
import json
import time
from collections import Counter
from pathlib import Path
from random import Random

from agents.trader import bargaining
from agents.trader.context import HOME, ROLE, TradeContext
from agents.trader.model_output import Call
from agents.trader.options import DEFAULT_MODE
from agents.trader.perception import ANSWERS, perceive
from agents.trader.prices import MARGINS, Terms, gain, worth
from agents.trader.prompt_engineering import LOCAL, open_model
from agents.trader.proposer import Proposer
from agents.trader.referee import answer_by_rule, judge
from agents.trader.scene import Scene
from agents.world import MONEY, Goods, Party, new_world, rules, trade
from parley.settings import load_settings

STALLS = {"trader": ("apples", "wood"), "maria": ("bread", "honey")}
LOWEST, HIGHEST = 50, 400  # cents for a unit
LOT = 5


async def by_rule(world, seat, opening, chance):
    """What a trader does when its model is down."""
    if opening:
        bargaining.quote(world, seat, opening)
    answer_by_rule(world, seat)


async def zero_intelligence(world, seat, opening, chance):
    """Draws a random price that is no loss, and accepts an offer that is at least as good."""
    terms = opening or Terms.of(seat.pending(world), seat.name)
    if terms.give.item == MONEY:
        price = chance.randint(LOWEST * LOT, worth(seat.values, terms.want))
    else:
        price = chance.randint(worth(seat.values, terms.give), HIGHEST * LOT)
    drawn = terms.at(Goods(MONEY, price))
    call = Call("offer", {"give": str(drawn.give), "want": str(drawn.want)})
    if not opening and gain(seat.values, terms) >= gain(seat.values, drawn):
        call = Call("accept")
    judge(world, seat, Scene(actions=ANSWERS), [call])


def by_model(model, moves):
    async def move(world, seat, opening, chance):
        if bargaining.has_choice(world, seat):
            scene = perceive(world, seat)
            proposal, _ = await Proposer(DEFAULT_MODE).propose(model, scene)
            verdicts = judge(world, seat, scene, proposal.calls)
            moves[next((v.action for v in verdicts if v.status == "done"), "refused")] += 1
        await by_rule(world, seat, opening, chance)

    return move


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
                TradeContext(me, values[me], Party(other, other))
                for me, other in [(seller, buyer), (buyer, seller)]
            ]
            for turn in range(len(MARGINS) + 1):
                opening = None if turn else Terms.selling(Goods(item, LOT))
                await decide(world, seats[turn % 2], opening, chance)
                if not seats[1 - turn % 2].pending(world):
                    break
            trade.withdraw(world, seller, buyer)
    return wealth() - start, possible


def report(name, outcomes):
    reached, possible = map(sum, zip(*outcomes, strict=True))
    share = f"{reached / possible if possible else 1:.1%} of {possible / 100:.2f} euros"
    print(f"{name}: {share}, in {len(outcomes)} markets", flush=True)


async def markets_by_model(count, results):
    kept = results.read_text("utf-8").splitlines() if results and results.exists() else []
    rows = list(map(json.loads, kept))[:count]
    if len(rows) == count:
        return rows
    settings = load_settings()
    async with open_model(settings.openai_model if settings.has_model_endpoint else LOCAL) as model:
        for seed in range(len(rows), count):
            moves, started = Counter(), time.monotonic()
            gains = await market(seed, by_model(model, moves))
            seconds = round(time.monotonic() - started, 1)
            rows.append({"seed": seed, "gains": gains, "moves": moves, "seconds": seconds})
            print(line := json.dumps(rows[-1]), flush=True)
            if results:
                with results.open("a", encoding="utf-8") as file:
                    print(line, file=file)
    return rows


async def main(count, model, results):
    for name, decide in [("random traders", zero_intelligence), ("traders by rule", by_rule)]:
        report(name, [await market(seed, decide) for seed in range(count)])
    if model:
        rows = await markets_by_model(count, results)
        moves = sum((Counter(row["moves"]) for row in rows), Counter())
        seconds = sum(row["seconds"] for row in rows)
        name = f"traders whose model chose {dict(moves)} in {seconds:.0f} s"
        report(name, [row["gains"] for row in rows])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=200, help="markets")
    parser.add_argument("--model", action="store_true")
    parser.add_argument("--results", type=Path, metavar="FILE")
    asyncio.run(main(**vars(parser.parse_args())))
