"""The plans that a small model may write for a request, as a llama.cpp grammar.

Given every action, it answered "sing me a song" by felling the forest. So it is given only the
kinds of work that the request has a word for.
"""

import json
import re
from collections.abc import Iterable, Sequence

from agents.louise import plans
from agents.louise.almanac import BUILDINGS, CROPS, TOOLS, proper_name
from agents.louise.clauses import PLACES
from agents.louise.skills import WAYS, Skill
from agents.louise.wording import plain

MOVE = '"move " way " " n'
ACTS = {  # by the beginnings of the words that call for them
    r"up\b|down|left|right|random|walk|mov|step|go\b|going|wander|run|march|back|tile": MOVE,
    "farm|forest|woods|village|town|market|trade|home": '"go " place',
    "axe|hoe|bucket|watering|tool": '"get " tool',
    "chop|cut|fell|wood|tree|timber|lumber|logs?\\b|pine": '"chop " n | "get " n " wood"',
    "build|erect|house|home|cottage|cabin|hut|shed|barn|fence|live|roof|shelter": (
        '"build " building'
    ),
    "till|plough|plow|dig|soil|plot": '"till " n',
    "grow|plant|sow|seed|water|harvest|reap|crop|field|wheat|carrot|apple": (
        '"plant " n " " crop | "water" | "wait ripe" | "harvest" (" " crop)?'
    ),
    "stone|rock": '"get " n " stones"',
    "drop|put down": '"drop " item',
    "sell|money|euro|earn": '"sell all " item',
}
_CONDITIONAL = re.compile(
    r"\b(if|when\w*|until|till|unless|while|after|night|dark|day|sometimes)\b"
)


def acts_for(request: str) -> list[str]:
    request = plain(request)
    return [act for words, act in ACTS.items() if re.search(rf"\b({words})", request)]


def plan_grammar(
    request: str, skills: Sequence[Skill], neighbours: Sequence[str], is_lesson: bool = False
) -> str:
    acts, request = acts_for(request), plain(request)
    figures = re.findall(r"\b\d{1,9}(?:-\d{1,9})?\b", request)
    takers = [name for name in ("me", *neighbours) if re.search(rf"\b{re.escape(name)}\b", request)]
    if acts and takers and re.search(r"\b(give|hand|bring|fetch|spare)", request):
        acts.append(f'"give " n " " item " to " ({_any_of(takers)})')
    calls = [_any_of([f"do {skill.name}"]) for skill in skills]
    rules = {
        "root": '"[do=" plan "]" | "I cannot."',
        "plan": 'step ("; " step){0,7}' if acts or is_lesson else "act",
        "step": 'act | "repeat " n block | ("if " | "until ") test block | choice',
        "choice": '"either" block " or" block',
        "block": '" (" act ("; " act){0,3} ")"',
        "act": " | ".join(acts + calls or [MOVE]),
        "test": '"night" | "day" | "ripe" | "chance 50" | "have " n " " item | "blocked " side',
        "n": _any_of(["1", *figures]) if figures else '[1-9] | "10" | "20" | "1-3"',
        "way": _any_of(WAYS),
        "side": _any_of(WAYS[:4]),
        "place": _any_of(PLACES),
        "tool": _any_of(TOOLS.values()),
        "crop": _any_of(CROPS),
        "item": 'crop | "wood" | "stones"',
        "building": _any_of(BUILDINGS),
    }
    return "\n".join(f"{name} ::= {rule}" for name, rule in rules.items())


def without_padding(plan: str, request: str) -> str:
    """It goes on after a plan is complete, with conditions and buildings that nobody asked for."""
    request = plain(request)
    buildings = max(1, sum(proper_name(word) in BUILDINGS for word in re.findall(r"\w+", request)))
    kept: list[plans.Step] = []
    try:
        steps = plans.parse(plan)
    except plans.PlanError:
        return ""
    for step in steps:
        if kept and isinstance(step, plans.If | plans.Until) and not _CONDITIONAL.search(request):
            continue
        buildings -= (builds := "build" in plans.verbs_in((step,)))
        if not builds or buildings >= 0:
            kept.append(step)
    return plans.write(tuple(kept))


def _any_of(words: Iterable[str]) -> str:
    return " | ".join(json.dumps(word, ensure_ascii=False) for word in dict.fromkeys(words))
