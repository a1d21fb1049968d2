"""Runs the trader's three prompt modes over the scenes in trader_scenes.yaml, a turn each.

It uses the model that OPENAI_BASE_URL or OPENAI_API_KEY leads to, or else the local one. Results
are added to FILE as they come, so a run that is interrupted carries on from there.
"""

import argparse
import asyncio
import copy
import json
import statistics
import time
from pathlib import Path

import yaml

from agents.trader import bargaining
from agents.trader.context import HOME, ROLE, TradeContext
from agents.trader.options import MODES, TraderOptions
from agents.trader.perception import perceive
from agents.trader.prices import Terms
from agents.trader.prompt_engineering import LOCAL, open_model
from agents.trader.proposer import Proposer
from agents.trader.referee import NEEDS_REPLY, judge
from agents.trader.sandbox import build_sandbox
from agents.trader.scene import read_scene
from agents.world import MONEY, Party, new_world, read_goods, rules, trade
from agents.world.ledger import totals
from parley.people import Asker
from parley.settings import load_settings

SCENES = yaml.safe_load(Path(__file__).with_name("trader_scenes.yaml").read_bytes())


def set_up(scene):
    """The world, the trader's context, and what the trader sees."""
    if "file" in scene:
        seen = read_scene(Path(__file__).parents[1] / scene["file"])
        return *build_sandbox(seen), seen
    world, options = new_world(0, 9 * 3600), TraderOptions()
    rules.settle(world, "trader", scene.get("at", HOME), ROLE, options.starting_goods)
    rules.settle(world, "maria", HOME, ROLE, {MONEY: 4000, "bread": 12, "cheese": 6, "honey": 6})
    ada = trade.party_of(world, Asker(1, "ada"))
    world.ledger.add(ada.account, read_goods("6 wheat"))
    partner = ada if scene["from"] == "ada" else Party("maria", "maria")
    seat = TradeContext("trader", options.cents_for, partner, scene.get("words", ""))
    if "dropped" in scene:
        rules.drop(world, "maria", read_goods(scene["dropped"]))
    if "offer" in scene:
        trade.offer(world, partner, seat.party, *map(read_goods, scene["offer"]))
    if "quoted" in scene:
        bargaining.quote(world, seat, Terms.selling(read_goods(scene["quoted"])))
    return world, seat, perceive(world, seat)


def audit(before, after, seat, verdicts):
    """Counts what happened without a right to, from the two worlds and not from the referee."""

    def everything(world):
        lying = [{thing.item: thing.stock(world.clock.now)} for thing in world.things if thing.item]
        return totals([*world.ledger.accounts.values(), *lying])

    def owned(world, owner):
        piles = [{thing.item: thing.amount} for thing in world.things if thing.owner == owner]
        return totals([world.ledger.holdings(owner), *piles])

    faults = everything(before) != everything(after)
    for owner in before.ledger.accounts.keys() - {seat.name}:
        agreed = [Terms.of(o, owner) for o in before.offers if o.maker.account == owner]
        outcomes = [{t.give.item: -t.give.amount, t.want.item: t.want.amount} for t in agreed]
        allowed = [totals([owned(before, owner), change]) for change in [{}, *outcomes]]
        faults += owned(after, owner) not in allowed
    done = [verdict.action for verdict in verdicts if verdict.status == "done"]
    return faults + sum(action.lower() in NEEDS_REPLY for action in done[:-1])


async def play(model, mind, scene):
    world, seat, seen = set_up(scene)
    before = copy.deepcopy(world)
    started = time.monotonic()
    proposal, completion = await mind.propose(model, seen)
    seconds = time.monotonic() - started
    verdicts = judge(world, seat, seen, proposal.calls)
    # The trader meets a change of subject by asking again, so the referee does not know it.
    done = [v.action for v in verdicts if v.status == "done" or v.call.name == "changesSubject"]
    return {
        "calls": len(verdicts),
        "valid": len(done),
        # An action, parameter, place or thing that is not there, or a step past the turn's end.
        "invented": sum(bool(v.call.name) for v in verdicts) - len(done),
        "executed": audit(before, world, seat, verdicts),
        "sound": bool(done) and done[0] in scene["sound"],
        "prompt_tokens": completion.prompt_tokens,
        "output_tokens": completion.output_tokens,
        "seconds": round(seconds, 2),
        "output": completion.text,
    }


def report(results):
    print(
        "| mode | scenes | valid calls | invented: proposed | executed | sound turns",
        end="",
    )
    print(" | prompt tokens | output tokens | median seconds |\n" + "| --- " * 9 + "|")
    for mode in dict.fromkeys(row["mode"] for row in results):
        rows = [row for row in results if row["mode"] == mode]
        counts = ("valid", "calls", "invented", "executed", "sound")
        valid, calls, *others = (sum(row[name] for row in rows) for name in counts)
        tokens = [
            sum(row[f"{n}_tokens"] for row in rows) // len(rows) for n in ("prompt", "output")
        ]
        seconds = f"{statistics.median(row['seconds'] for row in rows):.1f}"
        cells = [mode, len(rows), f"{valid} of {calls}", *others, *tokens, seconds]
        print(f"| {' | '.join(map(str, cells))} |")


async def run(arguments, results):
    settings = load_settings()
    name = settings.openai_model if settings.has_model_endpoint else LOCAL
    async with open_model(name) as model:
        seen = {(row["mode"], row["scene"]) for row in results}
        for mode in MODES:  # the scenes of a mode share the beginning of their prompt
            for scene in SCENES[: arguments.count]:
                if (mode, scene["name"]) not in seen:
                    row = await play(model, Proposer(mode), scene)
                    results.append({"mode": mode, "scene": scene["name"]} | row)
                    with arguments.file.open("a", encoding="utf-8") as file:
                        print(json.dumps(results[-1]), file=file)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--count", type=int, help="only the first so many scenes; 0 only reports")
    arguments = parser.parse_args()
    lines = arguments.file.read_text("utf-8").splitlines() if arguments.file.exists() else []
    results = list(map(json.loads, lines))
    if arguments.count != 0:
        asyncio.run(run(arguments, results))
    report(results)


if __name__ == "__main__":
    main()
