"""llama.cpp grammars for one turn of a small model. They make an invented result unwritable."""

import json
from collections.abc import Iterable, Sequence

# Constants such as 60, 0.15 and 1000000 may be written freely. Any longer number must be a copy.
_CONSTANT = '[0-9]{1,4} ("." [0-9]{1,4})? | "1" "0"{4,12}'


def call(agents: Sequence[str], numbers: Iterable[str]) -> str:
    number = " | ".join([*map(_literal, sorted(numbers)), _CONSTANT])
    gap = r"[^0-9\n]+"
    query = f"({gap} | ({number}) {gap})* ({number})?"
    return (
        rf'"Thought: " [^=\n]{{3,120}} ("=" [^0-9=\n]{{1,80}})? "\n" {_one_of(agents)} ": " {query}'
    )


def answer(values: Sequence[str]) -> str:
    """One of the results, and what it counts."""
    return f'"Answer: " {_one_of(values)} (" " [a-zA-Z]{{1,20}}){{0,2}}'


def answer_in_words(numbers: Iterable[str]) -> str:
    gap = r"[^0-9\n]+"
    copies = sorted(numbers)
    if not copies:
        return f'"Answer: " {gap}'
    return f'"Answer: " ({gap} | {_one_of(copies)} {gap})* {_one_of(copies)}?'


def reply() -> str:
    return r'"Reply: " [^0-9\n]{1,300}'


def grammar(choices: Sequence[str]) -> str:
    return "root ::= " + " | ".join(choices)


def _one_of(texts: Iterable[str]) -> str:
    return "(" + " | ".join(map(_literal, texts)) + ")"


def _literal(text: str) -> str:
    return json.dumps("".join(filter(str.isprintable, text)), ensure_ascii=False)
