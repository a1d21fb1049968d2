"""Wolfram's score on homework in notation, and on questions of DeepMind's mathematics dataset.

python -m benchmarks.maths homework [CASES.tsv]
python -m benchmarks.maths deepmind QUESTIONS.jsonl [REPLIES.jsonl]

With REPLIES.jsonl, the real model reads what the parser refuses. Its replies are kept in that
file, so that a run can be resumed.
"""

import asyncio
import json
import re
import sys
import tempfile
from collections import Counter
from contextlib import AsyncExitStack
from datetime import date
from fractions import Fraction
from pathlib import Path

from agents import create_agent
from agents.wolfram.engine.notation.parser import parse_algebra
from agents.wolfram.engine.queries import answer
from agents.wolfram.engine.refusals import Refusal
from parley.local import with_a_model
from parley.roster import Entry
from parley.settings import load_settings
from parley.store import Store
from tests.support.unit_chat import new_request

TODAY = date(2027, 1, 4)
NUMBER = re.compile(r"(?<![\w.^])-?\d+(?:\.\d+|/\d+)?(?: × 10\^-?\d+)?")


def result_in(reply):
    found = re.search(r"^Result: (.*)", reply, re.MULTILINE)
    return found and found[1]


def numbers_in(result):
    parts = [each.partition(" × 10^") for each in NUMBER.findall(result)]
    return [Fraction(digits) * Fraction(10) ** int(power or 0) for digits, _, power in parts]


def is_same_formula(result, expected):
    formula = re.sub(r"^\w+ = | \+ (?:C|O\(.*\))$", "", result)
    try:
        return (parse_algebra(formula)[0] - parse_algebra(expected)[0]).equals(0) is True
    except Refusal:
        return False


def has_value(result, expected):
    """The result must have each of the parts, which " & " separates.

    A part is a number after ~, which must agree to as many digits as it has; a formula after =,
    which may be in another form; or else a text.
    """

    def has(part):
        if part.startswith("="):
            return is_same_formula(result, part[1:])
        if not part.startswith("~"):
            return bool(re.search(rf"(?<![\w.-]){re.escape(part)}(?![\w./])", result))
        digits, _, power = part[1:].partition("e")
        half = Fraction(10) ** (int(power or 0) - len(digits.partition(".")[2])) / 2
        slack = half if "." in digits else 0
        return any(abs(each - Fraction(part[1:])) <= slack for each in numbers_in(result))

    return all(map(has, expected.split(" & ")))


def homework(path):
    for row in path.read_text("utf-8").splitlines()[1:]:
        _, query, expected = row.split("\t")
        reply = answer(query, TODAY).text()
        result = result_in(reply)
        yield query, reply, result and has_value(result, expected)


def deepmind(path, replies):
    for case in map(json.loads, path.read_text("utf-8").splitlines()):
        reply = replies.get(case["question"]) or answer(case["question"], TODAY).text()
        result = result_in(reply)
        # One value, written as "x = -2/7 ≈ -0.29" or as "286 minutes".
        value = result and re.fullmatch(
            r"(?:[a-z] = )?(-?[\d./]+)(?: [=≈] \S+| [A-Za-z]+)?", result
        )
        is_right = bool(value) and Fraction(value[1]) == Fraction(case["answer"])
        yield case["question"], reply, result and is_right


async def with_the_model(path, kept, folder):
    lines = kept.read_text("utf-8").splitlines() if kept.exists() else []
    replies = dict(map(json.loads, lines))
    settings = load_settings().model_copy(update={"data_dir": folder, "wolfram_alpha_appid": None})
    async with AsyncExitStack() as stack:
        settings = await stack.enter_async_context(with_a_model(settings))
        store = await stack.enter_async_context(Store(settings))
        agent = create_agent(Entry(name="wolfram", kind="wolfram"), settings, store)
        stack.push_async_callback(agent.close)
        for question in (json.loads(line)["question"] for line in path.open(encoding="utf-8")):
            if question not in replies:
                request = await new_request(settings, store, question, seconds=600)
                replies[question] = (await agent.respond(request)).text
                with kept.open("a", encoding="utf-8") as file:
                    print(json.dumps([question, replies[question]]), file=file)
    return replies


def report(outcomes):
    """A wrong result is silent unless the reply says how it, or a model, read the query."""
    counts = Counter()
    for query, reply, is_right in outcomes:
        is_flagged = "\nI read " in reply or "a model's reading" in reply
        wrong = "wrong, with a note" if is_flagged else "silently wrong"
        counts[verdict := "right" if is_right else "refused" if is_right is None else wrong] += 1
        if not is_right:
            print(f"{verdict}: {query}\n    {' | '.join(reply.splitlines()[:-1])}")
    print(f"Of {counts.total()}:", ", ".join(f"{n} {verdict}" for verdict, n in counts.items()))


if __name__ == "__main__":
    paths = list(map(Path, sys.argv[2:]))
    if sys.argv[1] == "homework":
        report(homework(paths[0] if paths else Path(__file__).with_name("maths_homework.tsv")))
    else:
        with tempfile.TemporaryDirectory() as name:
            given = asyncio.run(with_the_model(*paths, Path(name))) if paths[1:] else {}
        report(deepmind(paths[0], given))
