"""Says each wording in trader_wordings.yaml to a trader whose offer stands, and checks the result.

It uses the model that OPENAI_BASE_URL or OPENAI_API_KEY leads to. Results are added to FILE as they
come, so a run that is interrupted carries on from there.
"""

import argparse
import asyncio
import json
import statistics
import sys
import tempfile
import time
from pathlib import Path

import yaml

sys.path.insert(0, str(Path(__file__).parents[1]))

from agents import create_agent
from agents.trader import tools
from agents.world import Worlds
from parley.agent import Exchange
from parley.people import Place
from parley.roster import Entry
from parley.settings import load_settings
from parley.store import Store
from tests.support.market import TraderChat
from tests.support.unit_chat import ADA, new_request

CASES = Path(__file__).with_suffix(".yaml")


async def play(settings, store, trader, server, case, words):
    chat = TraderChat(maria=lambda text: "")  # who is there, but never answers

    async def say(text, history=()):
        place = Place(server, server)
        request = await new_request(settings, store, text, chat, 600, ADA, place, history=history)
        return await trader.respond(request)

    history = []
    if "offer" in case:
        click = tools.Buy(goods=case["offer"]).written_out()
        history = [Exchange(click, (await say(click)).text)]
    started = time.monotonic()
    reply = await say(words, history)
    seconds = time.monotonic() - started
    shown = "\n".join([reply.text, *(f"[{button.label}]" for button in reply.buttons)])
    has_traded = bool((await Worlds(store).snapshot(server)).accepted)
    is_right = (
        not has_traded
        and all(part in shown for part in case.get("shows", []))
        and not any(part in shown for part in case.get("never", []))
    )
    return {"right": is_right, "traded": has_traded, "seconds": round(seconds, 1), "reply": shown}


async def run(cases, file, results):
    seen = {(row["case"], row["words"]) for row in results}
    # Each case's first wording, then each one's second, so that a short run covers every case.
    wordings = [(n, case, words) for case in cases for n, words in enumerate(case["wordings"])]
    with tempfile.TemporaryDirectory() as folder:
        settings = load_settings().model_copy(update={"data_dir": Path(folder)})
        async with Store(settings) as store:
            trader = create_agent(Entry(name="trader", kind="trader"), settings, store)
            for _, case, words in sorted(wordings, key=lambda each: each[0]):
                if (case["name"], words) not in seen:
                    row = await play(settings, store, trader, len(results) + 1, case, words)
                    results.append({"case": case["name"], "words": words} | row)
                    with file.open("a", encoding="utf-8") as out:
                        print(json.dumps(results[-1]), file=out)
            await trader.close()


def report(results):
    for row in results:
        print("right" if row["right"] else "WRONG", repr(row["words"]), "->", repr(row["reply"]))
    right, traded = (sum(row[name] for row in results) for name in ("right", "traded"))
    seconds = statistics.median(row["seconds"] for row in results)
    print(f"{right} of {len(results)} right, {traded} moved goods, median {seconds:.1f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--cases", type=Path, default=CASES)
    arguments = parser.parse_args()
    lines = arguments.file.read_text("utf-8").splitlines() if arguments.file.exists() else []
    results = list(map(json.loads, lines))
    asyncio.run(run(yaml.safe_load(arguments.cases.read_bytes()), arguments.file, results))
    report(results)


if __name__ == "__main__":
    main()
