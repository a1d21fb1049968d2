"""Finds a skill by meaning.

To an embedder, "3 right, 3 down, 3 left, 3 up" says nothing of going round. So a skill is also
known by what its plan looks like to someone watching.
"""

from collections.abc import Iterator

from agents.louise import plans
from agents.louise.plans import Action, Call, Either, Plan, Repeat
from agents.louise.skills import Skill, Skills, expand
from agents.world import DIRECTIONS
from parley.memory import Memory
from parley.memory.words import match_words
from parley.store.journal import Journal

WORK = {
    "chop": ("cut down trees", "logging for wood"),
    "till": ("plough the soil",),
    "plant": ("sow seeds", "grow crops"),
    "water": ("water the plants",),
    "harvest": ("bring in the harvest",),
    "build": ("construction work",),
    "sell": ("sell goods at the market",),
}


async def by_meaning(
    text: str, skills: Skills, memory: Memory, journal: Journal
) -> list[tuple[Skill, float]]:
    """Each skill with its nearness to the text, from about 0 to 1. The nearest comes first."""

    async def measure() -> dict[str, float]:
        known_as = {
            name: {name, f"{name}: {skill.description}", *looks(expand((Call(name),), skills))}
            for name, skill in skills.items()
        }
        texts = sorted(set().union(*known_as.values()))
        scores = await memory.similarities(text, texts) or match_words(text, texts)
        score = dict(zip(texts, scores, strict=True))
        # Of two skills that look alike, the one whose own words are nearer wins.
        return {
            name: max(map(score.__getitem__, words)) + score[name] / 5
            for name, words in known_as.items()
        }

    nearness = await journal.once("skills", measure) if skills else {}
    return sorted(((skills[name], near) for name, near in nearness.items()), key=lambda p: -p[1])


def looks(plan: Plan) -> list[str]:
    """Of a plan in basic actions."""
    steps, verbs = list(plans.steps_in(plan)), plans.verbs_in(plan)
    if verbs != {"move"}:
        return [words for verb in sorted(verbs) for words in WORK.get(verb, ())]
    if any(isinstance(s, Either) or (isinstance(s, Action) and s.what == "random") for s in steps):
        return ["wander aimlessly", "roam about", "move around anywhere", "take a stroll"]
    legs = list(_legs(plan))
    corners = [(0, 0)]
    for dx, dy in legs:
        corners.append((corners[-1][0] + dx, corners[-1][1] + dy))
    if len(legs) > 1 and corners[-1] == (0, 0):
        if sum(x * dy - y * dx for (x, y), (dx, dy) in zip(corners, legs, strict=False)):
            return ["go in a loop", "run a circuit", "go round in a circle", "make a square"]
        is_straight = not all(map(any, zip(*corners, strict=True)))
        return ["go back and forth", "go there and back again"] * is_straight
    if len(legs) > 2 and all(corners[-1]):
        return ["zigzag", "go diagonally", "staircase"]
    return []


def _legs(plan: Plan) -> Iterator[tuple[int, int]]:
    for step in plan:
        if isinstance(step, Action):
            far = int(step.amount) if step.amount.isdecimal() else 1
            yield DIRECTIONS[step.what][0] * far, DIRECTIONS[step.what][1] * far
        elif isinstance(step, Repeat):
            yield from list(_legs(step.body)) * 2  # twice shows the shape as well as a hundred
