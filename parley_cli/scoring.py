"""Files of problems with known answers, and how a set of replies to them is scored."""

import json
import math
import re
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from parley.agent import SMALL_PRINT
from parley.errors import GIVING_UP, SetupError
from parley.figures import numbers_in, read_number
from parley.settings import read_text

Z_95 = 1.96
ANNOUNCED = re.compile(r"answer is\b", re.IGNORECASE)


@dataclass(frozen=True)
class Problem:
    question: str
    answer: str


@dataclass(frozen=True)
class Attempt:
    question: str
    reply: str
    tokens: int
    seconds: float


def read_problems(path: Path) -> list[Problem]:
    """JSON lines with a question and an answer, which may end as GSM8K's do: "#### 18"."""
    problems = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if not line.strip():
            continue
        try:
            fields = json.loads(line, parse_float=str)
            question, answer = fields["question"].strip(), fields["answer"]
            answer = str(answer).rpartition("####")[2].strip() if answer is not None else ""
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            question = answer = ""
        if not (question and answer):
            raise SetupError(f'{path}, line {number}: write {{"question": "...", "answer": "..."}}')
        problems.append(Problem(question, answer))
    if not problems:
        raise SetupError(f"{path} holds no problems")
    return problems


def is_right(reply: str, answer: str) -> bool:
    """The figure after "the answer is" counts. If a reply announces none, its last figure does.

    Small print is not the answer: a receipt may hold the right figure under a wrong answer.
    """
    if reply.startswith(GIVING_UP):
        return False
    reply = SMALL_PRINT.sub("", reply)
    announced = ANNOUNCED.search(reply)
    claim = reply[announced.end() :].strip().partition("\n")[0] if announced else reply
    # An answer in words, such as "seven", is looked for as it is written.
    answer = answer.lstrip("$€£")
    if answer[:1].isalpha() or (value := read_number(answer)) is None:
        return bool(re.search(rf"(?<!\w){re.escape(answer)}(?!\w)", claim, re.IGNORECASE))
    values = [each for _, each in numbers_in(re.sub("[$€£]", "", claim))]
    return bool(values) and values[0 if announced else -1] == value


def summary(problems: Sequence[Problem], attempts: Sequence[Attempt]) -> dict[str, float]:
    right = sum(is_right(a.reply, p.answer) for p, a in zip(problems, attempts, strict=True))
    low, high = wilson(right, len(problems))
    return {
        "problems": len(problems),
        "right": right,
        "accuracy": round(right / len(problems), 4),
        "low": round(low, 4),
        "high": round(high, 4),
        "mean_tokens": round(statistics.mean(attempt.tokens for attempt in attempts)),
        "median_seconds": round(statistics.median(attempt.seconds for attempt in attempts), 2),
    }


def wilson(right: int, total: int) -> tuple[float, float]:
    """The 95% interval, which unlike the normal one holds for few problems and near 100%."""
    centre = (right + Z_95**2 / 2) / (total + Z_95**2)
    spread = Z_95 * math.sqrt(right * (total - right) / total + Z_95**2 / 4) / (total + Z_95**2)
    return max(centre - spread, 0), min(centre + spread, 1)
