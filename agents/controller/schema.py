"""The shape of a step. The model names its kind first, and the kind decides what may follow."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from agents.controller.briefing import Briefing
from agents.controller.reading_back import HISTORY
from agents.controller.remembering import REMEMBER
from parley.completions import strict_object
from react.reading import MOST_ACTIONS_AT_ONCE
from react.transcript import Action, title

KNOWLEDGE = "knowledge"
WRITTEN_KINDS = (KNOWLEDGE, "writing", "code", "translation", "chat")  # answered in plain text
CALCULATION, PERSONAL_FACT, AGENT, ANSWER = "calculation", "personal fact", "agent", "answer"
WORD_PROBLEM = "word problem"  # worked out in plain text, before its sums go to the maths agent
OTHER_CALCULATIONS = ("equation", "derivative", "integral", "plot", "conversion", "formula")
CATCH_UP = "channel history"
# By the kind of agent that they are for. With only "agent", a small model answers these by heart.
SPECIAL_KINDS = {"librarian": "server documents", "scout": "web", "planner": "reminder"}
LONGEST_THOUGHTS = 1000  # characters. A small model can go round in circles there
LONGEST_SUM = 500  # characters, for the same reason

_TEXT = {"type": "string"}
_THOUGHTS = {"Thoughts": _TEXT | {"maxLength": LONGEST_THOUGHTS}}
_ANSWER = {"Kind": _TEXT | {"enum": [ANSWER]}, **_THOUGHTS, "FinalAnswer": _TEXT}
ANSWER_SCHEMA = strict_object({"Step": strict_object(_ANSWER)})


def step_schema(briefing: Briefing, asks_for_type: bool = False) -> dict[str, Any]:
    """With `asks_for_type`, a calculation names its type, and a word problem ends there.

    The local model calls nearly every story a calculation, and would write a call that is not used.
    """
    names = [title(peer.name) for peer in briefing.peers]
    # In a large team, an agent that is not shown can still be asked by name.
    agent = _one_of(names) if 0 < len(names) == len(briefing.shown) else _TEXT

    def asking(kinds: Iterable[str], input: Mapping[str, Any], only: str = "") -> dict[str, Any]:
        action = strict_object(
            {"Action": _one_of([title(only)]) if only else agent, "ActionInput": input}
        )
        actions = {
            "type": "array",
            "items": action,
            "minItems": 1,
            "maxItems": MOST_ACTIONS_AT_ONCE,
        }
        return {"Kind": _one_of(kinds), **_THOUGHTS, "Actions": actions}

    calculation = asking([CALCULATION], _TEXT | {"maxLength": LONGEST_SUM})
    calculations = [calculation]
    if asks_for_type:
        calculations = [
            {"Kind": calculation["Kind"], "Type": _one_of(OTHER_CALCULATIONS), **calculation},
            {"Kind": calculation["Kind"], "Type": _one_of([WORD_PROBLEM])},
        ]
    special = {step: briefing.of_kind(kind) for kind, step in SPECIAL_KINDS.items()}
    own = [*[PERSONAL_FACT] * briefing.remembers, *[CATCH_UP] * briefing.reads_back]
    steps = [
        {"Kind": _one_of([*WRITTEN_KINDS, *[WORD_PROBLEM] * bool(briefing.maths)])},
        *calculations * bool(briefing.maths),
        asking([*own, AGENT], _TEXT),
        *(asking([step], _TEXT, name) for step, name in special.items() if name),
        _ANSWER,
    ]
    return strict_object({"Step": {"anyOf": list(map(strict_object, steps))}})


def native_tools(briefing: Briefing) -> list[dict[str, Any]]:
    """The same calls as functions, for a model that makes native tool calls."""
    parameters = strict_object({"input": _TEXT | {"description": "What to send to it"}})
    return [
        {"name": title(peer.name), "description": peer.description, "parameters": parameters}
        for peer in sorted(briefing.shown, key=lambda peer: peer.name)
        if not peer.absence
    ]


def asking_step(actions: Sequence[Action], briefing: Briefing) -> Mapping[str, Any]:
    kinds = {briefing.maths: CALCULATION, REMEMBER.name: PERSONAL_FACT}
    kinds |= {HISTORY.name: CATCH_UP} if briefing.reads_back else {}
    if len({action.agent for action in actions}) == 1:
        kinds |= {briefing.of_kind(kind): step for kind, step in SPECIAL_KINDS.items()}
    kind = kinds.get(actions[0].agent.lower(), AGENT)
    calls = [{"Action": title(each.agent), "ActionInput": each.input} for each in actions]
    return {"Step": {"Kind": kind, "Thoughts": actions[0].thoughts, "Actions": calls}}


def answering_step(thoughts: str, answer: str) -> Mapping[str, Any]:
    return {"Step": {"Kind": ANSWER, "Thoughts": thoughts, "FinalAnswer": answer}}


def _one_of(options: Iterable[str]) -> dict[str, Any]:
    return _TEXT | {"enum": list(options)}
