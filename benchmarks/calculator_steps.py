"""Runs every <<expression=value>> step of a GSM8K file through the built-in maths engine."""

import json
import re
import sys
from datetime import date
from fractions import Fraction
from pathlib import Path

from agents.wolfram.engine.queries import answer


def main(path):
    solutions = [json.loads(line)["answer"] for line in path.read_text("utf-8").splitlines()]
    steps = [step for text in solutions for step in re.findall(r"<<(.*?)=(.*?)>>", text)]
    right = 0
    for expression, expected in steps:
        result = answer(expression, date.today()).result
        exact = result and Fraction(result.removeprefix("≈").split()[0])
        if result and abs(exact - Fraction(expected)) <= abs(Fraction(expected)) / 10**9:
            right += 1
        else:
            print(f"{expression}: the data has {expected}, and the engine {result}")
    print(f"{right} of {len(steps)} steps agree")
    return right != len(steps)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
