"""How a small model is prompted. It cannot plan in JSON and copies figures badly.

So code lists the sound moves, a grammar holds it to them, and code writes the calls.
"""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import yaml

from agents.trader.calls import Call, Proposal
from agents.trader.choices import Choice, Menu
from agents.trader.options import Mode
from parley.completions import Message, few_shot

PROMPTS = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
LONGEST_HEARD = 240
_GAP = re.compile(r" [ ,.!?]")
_WORDS = r"""[A-Z] [a-zA-Z ,'-]{4,%d} [.!?]"""


def prompt(menu: Menu, heard: str, mode: Mode, notes: Sequence[str] = ()) -> list[Message]:
    """`notes`, such as a persona, go last, so that all traders share a cached beginning."""
    examples = [
        (
            _question(shown["heard"], shown["situation"], shown["options"]),
            _answer(mode, draft=shown["verb"], fits="yes", **shown),
        )
        for shown in PROMPTS["examples"]
    ]
    situation = " ".join([*(note[:LONGEST_HEARD] for note in notes if note), menu.situation])
    options = [f"{choice.verb} {choice.parameters}".strip() for choice in menu.choices]
    return few_shot(PROMPTS["system"], examples, _question(heard, situation, options))


def grammar(menu: Menu, mode: Mode) -> str:
    verbs = " | ".join(json.dumps(choice.verb) for choice in menu.choices)
    slots = {
        "thought": _WORDS % 70,
        "draft": f"({verbs})",
        "fits": '("yes" | "no")',
    }
    speech = f'{_WORDS % 90} (" " {_WORDS % 70})?'
    last_word = speech.replace("[.!?]", "[.!]")  # a haggle that is over asks no question
    answers = []
    for choice in menu.choices:
        slots["say"] = last_word if choice.verb in ("accept", "decline") else speech
        parts = [
            slots[part] if index % 2 else json.dumps(part, ensure_ascii=False)
            for index, part in enumerate(_form(choice, mode))
            if part
        ]
        answers.append(" ".join(parts))
    return "root ::= " + " | ".join(answers)


def read(output: str, menu: Menu, mode: Mode) -> Proposal:
    for choice in menu.choices:
        pattern = "".join(
            rf"(?P<{part}>.*)" if index % 2 else re.escape(part)
            for index, part in enumerate(_form(choice, mode))
        )
        if found := re.match(pattern, output.strip()):
            reasoning = output.strip()[: found.start("say")].rpartition("\n")[0]
            return Proposal(_saying(choice.calls, found["say"].strip()), reasoning)
    return Proposal([], output)


def _saying(calls: list[Call], words: str) -> list[Call]:
    *earlier, last = calls
    if last.name in ("take", "drop", "goTo"):
        return calls
    parameter = "content" if last.name == "talk" else "message"
    # The grammar allows no figure, and a gap is left where the model wanted one.
    whole = " ".join(part for part in re.split(r"(?<=[.!?]) ", words) if not _GAP.search(part))
    said = whole or (" ".join(words.split()) if last.name == "talk" else "")
    return [*earlier, replace(last, arguments=last.arguments | {parameter: said})]


def _form(choice: Choice, mode: Mode) -> list[str]:
    """Fixed text and the names of slots, by turns."""
    slots = {name: f"\0{name}\0" for name in ("thought", "draft", "fits", "say")}
    return _answer(mode, verb=choice.verb, parameters=choice.parameters, **slots).split("\0")


def _answer(mode: Mode, **parts: object) -> str:
    return str(PROMPTS["forms"][mode]).format(**parts).replace(" \n", "\n")


def _question(heard: str, situation: str, options: Sequence[str]) -> str:
    said = f'You hear: "{" ".join(heard.split())[:LONGEST_HEARD]}"\n' if heard else ""
    return f"{said}{situation}\nOptions: {'; '.join(options)}"
