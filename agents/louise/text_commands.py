"""Reads messages that need no model: commands and plans. Only a whole message can match."""

import re
from dataclasses import replace

from agents.louise import plans, stages
from agents.louise.catalogue import canonical_name
from agents.louise.intent import Intent
from agents.louise.plans import Action, PlanError
from agents.louise.situation import Situation
from agents.louise.skills import WAITS, expand, skill_name
from agents.louise.tasks import Priority

CONTROLS = {
    **{word: word for word in ("pause", "resume", "cancel", "cancel all")},
    **{word: word for word in ("status", "skills", "tasks")},
    **{"stop": "pause", "wait": "pause", "carry on": "resume", "continue": "resume"},
    "inventory": "status",
}
_CONTROL = re.compile(rf"({'|'.join(CONTROLS)})(?: task(?: (\d{{1,9}}))?)?")


def read_command(text: str, situation: Situation) -> Intent | None:
    text = text.lower().strip("`.! \n")
    if found := _CONTROL.fullmatch(text):
        return Intent(control=CONTROLS[found[1]], number=int(found[2]) if found[2] else None)
    if situation.stage < stages.ONE_STEP:
        return None
    if found := re.fullmatch(r"forget (?:the )?(skill )?(.+)", text):
        name = skill_name(found[2])
        return Intent(forget=(name,)) if found[1] or name in situation.skills else None
    if found := re.fullmatch(r"learn ([^:]+):(.+)", text, re.DOTALL):
        defaults = dict(re.findall(r"(\w+)=([\w-]+)", found[1]))
        example = re.sub(r"\$(\w+)", lambda used: defaults.get(used[1], used[0]), found[2])
        return Intent(skills=(f"{found[1]}:{found[2]}",)) if _is_plan(example, situation) else None
    order = Intent()
    while found := re.match(r"(?:(urgent|later)|with @?([\w-]+)): *", text):
        priority = Priority[found[1].upper()] if found[1] else order.priority
        order = replace(order, priority=priority, partner=found[2] or order.partner)
        text = text[found.end() :]
    return replace(order, plan=text) if _is_plan(text, situation) else None


def is_command(name: str, situation: Situation) -> bool:
    """Whether a message of just this name would do something other than run a skill."""
    if name in ("learn", "urgent", "later") or name.split()[0] == "forget":
        return True
    return read_command(name, replace(situation, stage=stages.FLUENT, skills={})) is not None


def _is_plan(text: str, situation: Situation) -> bool:
    """Whether the text is a valid plan that names only what exists, which "get lost" does not."""
    try:
        expand(plan := plans.parse(text), situation.skills)
    except PlanError:
        return False
    actions = [step for step in plans.steps_in(plan) if isinstance(step, Action)]
    return all(_names_what_exists(part, situation) for action in actions for part in action.parts)


def _names_what_exists(action: Action, situation: Situation) -> bool:
    what, to = re.sub(r"^(an?|the) ", "", action.what), action.to.removeprefix("the ")
    match action.verb:
        case "move":
            return True
        case "go":
            return what in (*situation.places, *situation.neighbours)
        case "wait":
            return what in (*WAITS, *situation.farmers)
    return canonical_name(what) is not None and to in ("", "me", "trader", *situation.neighbours)
