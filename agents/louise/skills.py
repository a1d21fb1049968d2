"""Skills, and the check that every plan passes before it is kept or run."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from agents.louise import plans
from agents.louise.catalogue import BUILDINGS, CROPS, SEEDS, TOOLS, WOOD, canonical_name
from agents.louise.plans import (
    AMOUNT,
    Action,
    Call,
    Condition,
    Either,
    If,
    Plan,
    PlanError,
    Repeat,
    Step,
    Until,
)
from agents.world import DIRECTIONS
from agents.world.goods import MONEY, item_named

MAX_SKILLS = 200
MAX_STEPS = 300  # in a plan with all its skills written out
MAX_REPEATS = 100
MAX_AMOUNT = 1000
MAX_NAME_LENGTH = 40
MAX_DESCRIPTION_LENGTH = 500
WAYS = (*DIRECTIONS, "random")
WAITS = ("", "minute", "minutes", "ripe", "day", "night")
_WAY_NAMES = {"north": "up", "south": "down", "west": "left", "east": "right", "randomly": "random"}
_PARAMETER = re.compile(r"\$(\w+)")


@dataclass(frozen=True)
class Skill:
    name: str
    description: str
    plan: str
    parameters: Mapping[str, str] = field(default_factory=dict)  # with their defaults

    def __str__(self) -> str:
        defaults = "".join(f" {name}={value}" for name, value in self.parameters.items())
        return f"{self.name}{defaults}: {self.plan}"

    @property
    def uses(self) -> set[str]:
        steps = plans.steps_in(plans.parse(self.plan))
        return {name for step in steps if isinstance(step, Call) for name in _readings(step)}


Skills = Mapping[str, Skill]


def skill_name(words: str) -> str:
    name = " ".join(re.findall(r"\w[\w'-]*", words.lower().replace("_", " "))).strip("'")
    return re.sub(r"^((a|an|the|to|do|doing) )+", "", name)


def define(definition: str, description: str, known: Skills) -> Skill:
    """Makes a checked skill from text such as "square size=3: move right $size".

    It may replace a known skill, unless that would break another one.
    """
    heading, colon, body = definition.lower().partition(":")
    if not colon:
        raise PlanError('a skill is written "name: plan"')
    setting = re.compile(r"\$?(\w+)\s*=\s*([\w-]+)")
    name = skill_name(setting.sub("", heading))
    if not re.match(r"[^\W\d]", name) or len(name) > MAX_NAME_LENGTH or "with" in name.split():
        raise PlanError(
            f'a name begins with a letter, has no "with", and is up to {MAX_NAME_LENGTH} long'
        )
    if name in (*plans.VERBS, *plans.KEYWORDS, *DIRECTIONS):
        raise PlanError(f'"{name}" already means something to me')
    if name not in known and len(known) >= MAX_SKILLS:
        raise PlanError(f"I can keep {MAX_SKILLS} skills, so I must forget one first")
    plan, parameters = plans.write(plans.parse(body)), dict(setting.findall(heading))
    skill = Skill(name, description[:MAX_DESCRIPTION_LENGTH], plan, parameters)
    skills = {**known, name: skill}
    expand((Call(name),), skills)
    for other in depending_on(name, skills):
        try:
            expand((Call(other),), skills)
        except PlanError as problem:
            raise PlanError(f'that would break "{other}": {problem}') from None
    return skill


def depending_on(name: str, skills: Skills) -> list[str]:
    """The skills that use this one, directly or through others."""
    uses = {other.name: other.uses for other in skills.values()}
    found = [name]
    for used in found:
        found += [other for other in uses if used in uses[other] and other not in found]
    return found[1:]


def expand(plan: Plan, skills: Skills) -> Plan:
    """Replaces a plan's skills with basic actions, and normalises its words. Raises PlanError."""
    return _Expansion(skills).plan(plan, (), 0)


class _Expansion:
    def __init__(self, skills: Skills) -> None:
        self._skills = skills
        self._count = 0

    def plan(self, plan: Plan, within: tuple[str, ...], depth: int) -> Plan:
        if depth > plans.MAX_DEPTH or len(within) > plans.MAX_DEPTH * 2:
            raise PlanError("that has too many steps within steps")
        return tuple(part for step in plan for part in self._step(step, within, depth))

    def _step(self, step: Step, within: tuple[str, ...], depth: int) -> Plan:
        def inner(plan: Plan) -> Plan:
            return self.plan(plan, within, depth + 1) if plan else ()

        self._count += 1
        if self._count > MAX_STEPS:
            raise PlanError(f"written out, that is more than {MAX_STEPS} steps")
        match step:
            case Action():
                return (_checked_lot(step) if step.along_with else _checked_action(step),)
            case Repeat(times, body):
                if (
                    not AMOUNT.fullmatch(times)
                    or times == "all"
                    or _upper_bound(times) > MAX_REPEATS
                ):
                    raise PlanError(f"I can repeat something up to {MAX_REPEATS} times")
                return (Repeat(times, inner(body)),)
            case Until(condition, body):
                return (Until(_checked_condition(condition), inner(body)),)
            case If(condition, body, otherwise):
                return (If(_checked_condition(condition), inner(body), inner(otherwise)),)
            case Either(options):
                return (Either(tuple(map(inner, options))),)
        name, arguments = self._find(step)
        if name in within:
            circle = " → ".join((*within[within.index(name) :], name))
            raise PlanError(f"a skill cannot use itself, and this goes in a cycle: {circle}")
        return self.plan(_filled_in(self._skills[name], arguments), (*within, name), depth)

    def _find(self, call: Call) -> tuple[str, Sequence[str]]:
        for name, arguments in _readings(call).items():
            if name in self._skills:
                return name, arguments
        raise PlanError(f'I know no action or skill called "{call.skill}"')


def _readings(call: Call) -> dict[str, Sequence[str]]:
    """Maps each name that a call may mean to its arguments: 8 may be part of "figure 8"."""
    longer = skill_name(" ".join((call.skill, *call.arguments[:1])))
    return {longer: call.arguments[1:], skill_name(call.skill): call.arguments}


def _filled_in(skill: Skill, arguments: Sequence[str]) -> Plan:
    """Gives each argument to the first free parameter whose default is of the same kind."""

    def kind_of(value: str) -> tuple[bool, bool]:
        return bool(AMOUNT.fullmatch(value)), _WAY_NAMES.get(value, value) in WAYS

    values, free = dict(skill.parameters), list(skill.parameters)
    for argument in arguments:
        taker = next((name for name in free if kind_of(values[name]) == kind_of(argument)), None)
        if not taker:
            raise PlanError(f'"{skill.name}" has no parameter that "{argument}" could be')
        free.remove(taker)
        values[taker] = argument
    for name in _PARAMETER.findall(skill.plan):
        if name not in values:
            raise PlanError(f'${name} needs a default, as in "{skill.name} {name}=3: ..."')
    return plans.parse(_PARAMETER.sub(lambda found: values[found[1]], skill.plan))


def _checked_lot(sale: Action) -> Action:
    first, *others = parts = list(map(_checked_action, sale.parts))
    if len({WOOD if part.what == "tree" else part.what for part in parts} - {""}) < len(parts):
        raise PlanError("a mixed lot must name each of its goods, and only once")
    return replace(first, along_with=tuple(others))


def _checked_action(action: Action) -> Action:
    verb, what = action.verb, re.sub(r"^((a|an|the|some|of) )+", "", action.what)
    if "$" in str(action):
        raise PlanError(f'"{action}" has a parameter, which only a skill can have')
    if len(str(action)) > 100:
        raise PlanError(f'"{str(action)[:30]}…" is too long for one step')
    if (action.to and verb not in ("give", "sell")) or (action.price and verb != "sell"):
        raise PlanError(f'I cannot read "{action}"')
    if action.price and not re.fullmatch(r"(?=.*[1-9])\d{1,6}(\.\d\d?)?", action.price):
        raise PlanError(f'"{action.price}" is not a price in euros')
    if verb in ("give", "drop", "sell") and item_named(what) == MONEY:
        raise PlanError("I keep my money")
    if verb == "give" and not action.to:
        raise PlanError('"give" needs someone to give to')
    if (
        verb != "move"
        and action.amount not in ("", "all")
        and _upper_bound(action.amount) > MAX_AMOUNT
    ):
        raise PlanError(f"I can {verb} up to {MAX_AMOUNT:,} at a time")
    if verb == "move":
        what = _one_of(_WAY_NAMES.get(what, what), WAYS, "move")
        return Action(verb, what, action.amount or "1")
    if action.what.startswith(("a ", "an ")) and verb != "go":
        action = replace(action, amount=action.amount or "1")
    if verb in ("give", "drop", "sell") and what.endswith(" seeds"):
        what = SEEDS
    if verb not in ("go", "wait") and (known := canonical_name(what)) is not None:
        what = known
    if verb in ("plant", "water", "harvest") and what == SEEDS:
        what = ""
    if verb == "use":
        by_tool = {tool: work for work, tool in TOOLS.items()}
        return Action(by_tool[_one_of(what, list(by_tool), verb)], "", action.amount)
    if verb == "build":
        _one_of(what, list(BUILDINGS), verb)
    elif verb in ("plant", "harvest", "water", "till") and what:
        _one_of(what, list(CROPS), verb)
    elif verb == "chop" and what:
        _one_of(what, ("tree", "wood"), verb)
    elif verb in ("go", "get") and not what:
        raise PlanError(f'"{verb}" needs {"a place" if verb == "go" else "an item"}')
    return replace(action, what=what, to=action.to.removeprefix("the "))


def _checked_condition(condition: Condition) -> Condition:
    test, what, amount = condition.test, condition.what, condition.amount
    if test == "blocked":
        what = _one_of(_WAY_NAMES.get(what, what), list(DIRECTIONS), "be blocked")
    elif test in ("have", "ripe"):
        what = what if (known := canonical_name(what)) is None else known
    if "$" in what or (test in ("have", "at") and not what) or not (amount or "1").isdecimal():
        raise PlanError(f'I cannot read the condition "{condition}"')
    if test == "chance" and not 0 <= int(amount or -1) <= 100:
        raise PlanError("a chance is a number from 0 to 100")
    return replace(condition, what=what)


def _one_of(word: str, options: Sequence[str], verb: str) -> str:
    if word not in options:
        choices = f"{', '.join(options[:-1])} or {options[-1]}"
        raise PlanError(f"I can {verb} {choices}" + (f', but not "{word}"' if word else ""))
    return word


def _upper_bound(amount: str) -> int:
    return max(map(int, amount.split("-")))
