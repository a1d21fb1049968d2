"""Plays ten tasks with the guards on and off, and tabulates rounds, tokens and endings.

Sessions are added to a file as they end, so a run can be stopped and taken up again. A guard that
never steps in changes no turn, so such a session is played once, and marked "=". Without the guards
it would be cheaper by their checks of short solutions.
"""

import argparse
import json
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from agents.society import Ending, RolePlaying

TASKS = Path(__file__).with_name("society_tasks.jsonl")


def lines_of(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def play(case, guards, rounds):
    roles = case["user"], case["assistant"]
    session = RolePlaying(case["task"], False, *roles, round_limit=rounds, guards=guards)
    began = time.monotonic()
    while not session.record.ending:
        session.step()
    if session.record.ending == Ending.FAILED:
        raise SystemExit(session.record.detail)
    return session.record.to_json() | {"guards": guards, "seconds": time.monotonic() - began}


def cells(session):
    if not session:
        return ["not run", "", ""]
    return [len(session["rounds"]), f"{session['tokens']:,}", f"`{session['termination_reason']}`"]


def tabulate(cases, played):
    print("| task | corrected | on: rounds | tokens | ending | off: rounds | tokens | ending |")
    print("| --- " * 8 + "|")
    for task in (case["task"] for case in cases):
        on, off = played.get((task, True)), played.get((task, False))
        faults = dict.fromkeys(fault["kind"] for fault in on["faults"]) if on else ()
        without = ["="] * 3 if on and not faults and not off else cells(off)
        print("|", " | ".join(map(str, [task, ", ".join(faults), *cells(on), *without])), "|")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="where the sessions are kept, as JSON lines")
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--seconds", type=float, default=1e9, help="begin no session after this")
    parser.add_argument("--both", action="store_true", help="play the sessions marked = too")
    parser.add_argument("--parallel", type=int, default=1, help="sessions at once")
    options = parser.parse_args()
    options.file.touch()
    cases, deadline = lines_of(TASKS), time.monotonic() + options.seconds
    played = {(s["original_task"], s["guards"]): s for s in lines_of(options.file)}

    def play_if_missing(case, guards):
        guarded = played.get((case["task"], True), {})
        is_needed = guards or options.both or guarded.get("faults")
        if is_needed and (case["task"], guards) not in played and time.monotonic() < deadline:
            session = played[case["task"], guards] = play(case, guards, options.rounds)
            with options.file.open("a", encoding="utf-8") as file:
                file.write(json.dumps(session) + "\n")

    with ThreadPoolExecutor(options.parallel) as threads:
        for guards in (True, False):
            list(threads.map(partial(play_if_missing, guards=guards), cases))
    tabulate(cases, played)


if __name__ == "__main__":
    main()
