"""Puts people's requests to the whole default team on the real model, and checks each reply.

    python -m benchmarks.real_requests [--only a,b] [--parallel N] CASES.yaml [RESULTS.jsonl]

The bots are real processes in a private playground, as for `parley ask`. A case has:

    say     the request, or several wordings of it
    expect  patterns that the reply must all match, whatever their case. File names count as text
    receipt a pattern that the small print under the reply must match. `expect` never sees that
    refuse  a pattern that it must not match
    to      the bot, if it is not admin
    after   an earlier request, with its own `say`, `to` and `file`. Each wording is a reply to it

With RESULTS, a second run goes on where the first stopped. The exit code is 1 if a reply is wrong.
"""

import argparse
import asyncio
import json
import re
import statistics
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

import yaml

from agents.roster import load_roster
from parley.agent import SMALL_PRINT
from parley.roster import select
from parley.settings import load_settings
from parley_cli.ask import DAILY_LIMITS
from parley_cli.team import model_env, start_team
from playground import Playground
from tests.support.waiting import until

PATIENCE = 3600  # seconds for one reply. The first may include the model's download


def listed(value):
    return value if isinstance(value, list) else [value]


def is_right(case, reply):
    small_print = "\n".join(SMALL_PRINT.findall(reply))
    text = SMALL_PRINT.sub("", reply)
    checks = [(each, text) for each in listed(case.get("expect", []))]
    checks += [(each, small_print) for each in listed(case.get("receipt", []))]
    is_refused = "refuse" in case and re.search(case["refuse"], text, re.I)
    return all(re.search(str(each), part, re.I | re.S) for each, part in checks) and not is_refused


async def ask(team, playground, person, channel, case, text, reply_to=None):
    """The last message of the answer, and all its text."""
    to = case.get("to", "admin")
    uploads = [("notes.txt", case["file"].encode())] if "file" in case else []
    asked = person.say(channel, f"<@{team.user_ids[to]}> {text}", reply_to, uploads)

    async def outcome():
        await asyncio.sleep(0.2)  # the model needs the cores
        return await team.store.runs.outcome(to, asked.id)

    reply = await until(outcome, PATIENCE)
    messages = playground.messages.by_channel[channel.id]
    [answer] = [message for message in messages.values() if message.reply_to == asked.id]
    return answer, "\n".join([reply.text, *(file.filename for file in answer.attachments)])


async def measure(team, playground, cases, done, keep):
    """`cases` gives each with its number. Several of these can share it."""
    for number, case in cases:
        channel, earlier = None, None
        for wording, text in enumerate(listed(case["say"])):
            if text in done:
                continue
            if not earlier:
                person = playground.add_person(f"person{number}x{wording}")
                channel = playground.add_channel(f"case-{number}-{wording}")
                if before := case.get("after"):
                    earlier, _ = await ask(team, playground, person, channel, before, before["say"])
            began = time.monotonic()
            _, reply = await ask(
                team, playground, person, channel, case, text, earlier and earlier.id
            )
            keep({"say": text, "reply": reply, "seconds": round(time.monotonic() - began, 1)})
            print("right" if is_right(case, reply) else "WRONG", done[text], flush=True)


async def main(entries, cases, results, folder, at_once):
    lines = results.read_text("utf-8").splitlines() if results.exists() else []
    done = {row["say"]: row for row in map(json.loads, lines)}

    def keep(row):
        done[row["say"]] = row
        with results.open("a", encoding="utf-8") as file:
            print(json.dumps(row), file=file)

    settings = load_settings().model_copy(update={"data_dir": folder})
    async with AsyncExitStack() as stack:
        playground = await stack.enter_async_context(Playground())
        env = await stack.enter_async_context(model_env(settings, at_once))
        env = env | {"DATA_DIR": str(folder), "PUBLIC_WEB": "false"}
        env |= {name.upper(): "off" for name in DAILY_LIMITS}
        team = await stack.enter_async_context(start_team(entries, settings, playground, env))
        await team.supervisor.ready(1)
        left = enumerate(cases)
        await asyncio.gather(*(measure(team, playground, left, done, keep) for _ in range(at_once)))
    rows = [(case, done[text]) for case in cases for text in listed(case["say"])]
    right = sum(is_right(case, row["reply"]) for case, row in rows)
    median = statistics.median(row["seconds"] for _, row in rows)
    print(f"{right} of {len(rows)} right, in {median:.0f} s at the median")
    return right == len(rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("cases", type=Path)
    parser.add_argument("results", type=Path, nargs="?")
    parser.add_argument("--only", help="the agents to start, if not the whole team")
    parser.add_argument("--parallel", type=int, default=1, help="cases to work on at once")
    args = parser.parse_args()
    entries = select(load_roster(), args.only.split(",")) if args.only else load_roster()
    cases = yaml.safe_load(args.cases.read_text("utf-8"))
    with tempfile.TemporaryDirectory() as name:
        results = args.results or Path(name, "results.jsonl")
        sys.exit(not asyncio.run(main(entries, cases, results, Path(name), args.parallel)))
