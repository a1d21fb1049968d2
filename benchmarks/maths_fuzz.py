"""Feeds random text to the maths parser, and lists what crashes it or takes over ten seconds.

python -m benchmarks.maths_fuzz SECONDS [SEED]
"""

import random
import signal
import sys
import time
from collections import Counter
from pathlib import Path

from agents.wolfram.engine.functions import FUNCTIONS
from agents.wolfram.engine.notation.parser import parse
from agents.wolfram.engine.notation.rewriting import tidy, with_symbols
from agents.wolfram.engine.queries import LONGEST_QUERY
from agents.wolfram.engine.refusals import Refusal

HANG_SECONDS = 10
_VALUES = "0 1 2 3 10 30 0.5 1,200 999 1e9 1e-300 x y i e pi oo (1,2) [[1,2],[3,4]] 5% 0x1F 11_2"
VALUES = _VALUES.split()
VALUES += ["2 kg", "3 m/s", "20 C", "g", "c", "30°", "x_1", "molar mass of H2O"]
SIGNS = ["+", "-", "*", "/", "^", " ", "", " x ", "·", " mod ", " of ", " choose ", "//", ","]
_SCRAPS = r"""( ) [ ] { } | ! ' _ ^ = < > , ; . $ & % ~ \ \\ \frac \sqrt \sqrt[ \int \sum \lim
\left( \right) \begin{pmatrix} \end{pmatrix} \text{ \binom _{ ^{ dx d/dx -> ... ∫ ² ₂ ½ √ ± ° ٣ 𝟗
é 😀 \0 and of then per in a the squared hundred half Eq( .diff( C P T E I ma nRT"""
SCRAPS = _SCRAPS.split()
CASES = Path(__file__).parents[1] / "tests/cases"
SAMPLES = [
    row.split("\t")[0]
    for path in sorted(CASES.glob("maths*.tsv"))
    for row in path.read_text("utf-8").splitlines()[1:]
]


class Hang(BaseException):
    pass


def read(text):
    plain = with_symbols(tidy(text))
    return parse(plain, None if len(text) % 2 else ())


def expression(chance, depth):
    if not depth or chance.random() < 0.2:
        return chance.choice(VALUES)
    a, b, c = (expression(chance, depth - 1) for _ in range(3))
    name = chance.choice(list(FUNCTIONS))
    shapes = [f"{a}{chance.choice(SIGNS)}{b}"] * 6 + [f"({a})", f"{a}!", f"|{a}|", f"-{a}"]
    shapes += [f"{name}({a})", f"{name} {a}", f"{name}({a}, {b})", f"{name}({a}, {b}, {c})"]
    return chance.choice([*shapes, rf"\frac{{{a}}}{{{b}}}", rf"\sqrt[{a}]{{{b}}}", f"[{a}, {b}]"])


def random_text(chance):
    """A well-formed expression, a damaged one, a damaged real query, or a heap of scraps."""
    kind = chance.random()
    if kind < 0.35:
        return expression(chance, 3)
    if kind < 0.5:
        return " ".join(chance.choices([*SCRAPS, *VALUES, *SIGNS], k=chance.randint(1, 12)))
    text = expression(chance, 2) if kind < 0.75 else chance.choice(SAMPLES)
    for _ in range(chance.randint(1, 3)):
        at = chance.randint(0, len(text))
        text = text[:at] + chance.choice([*SCRAPS, *VALUES, ""]) + text[at + chance.randint(0, 2) :]
    return text


def long_text(chance):
    """A few scraps over and over, which is what makes a pattern backtrack."""
    piece = "".join(chance.choices([*SCRAPS, *VALUES, *SIGNS, " ", " "], k=chance.randint(1, 4)))
    return (piece * LONGEST_QUERY)[: LONGEST_QUERY - 1] + chance.choice("1x)?")


def main(seconds, seed=0):
    def interrupt(*_):
        raise Hang

    signal.signal(signal.SIGPROF, interrupt)  # by processor time, so a busy machine is no hang
    chance, counts, end = random.Random(seed), Counter(), time.monotonic() + seconds
    while time.monotonic() < end:
        text = long_text(chance) if chance.random() < 0.005 else random_text(chance)
        signal.setitimer(signal.ITIMER_PROF, HANG_SECONDS)
        try:
            read(text)
            counts["read"] += 1
        except Refusal:
            counts["refused"] += 1
        except (Exception, Hang) as error:
            counts[kind := "hangs" if isinstance(error, Hang) else "crashes"] += 1
            print(kind, repr(text[:150]), repr(error)[:100], flush=True)
        signal.setitimer(signal.ITIMER_PROF, 0)
    totals = ", ".join(
        f"{counts[kind]:,} {kind}" for kind in ("read", "refused", "crashes", "hangs")
    )
    print(f"{counts.total():,} texts in {time.process_time():.0f} s of processor time: {totals}")
    return bool(counts["crashes"] or counts["hangs"])


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
