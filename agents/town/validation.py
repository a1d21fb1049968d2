"""Finds the mistakes in a workflow that pydantic cannot, such as names that refer to nothing."""

import inspect
import re
from collections.abc import Collection, Iterator, Mapping
from functools import cache

from jinja2 import TemplateSyntaxError

from agents.town.actions import CONVERSATION_ACTIONS, RESIDENT_ACTIONS, TOWN_ACTIONS
from agents.town.answer_shapes import SHAPES
from agents.town.context import CONVERSATION_VARIABLES, RESIDENT_VARIABLES, TOWN_VARIABLES
from agents.town.templates import as_template, stock_prompts, template
from agents.town.workflow import MAX_RESIDENTS, Step, Workflow
from agents.world import Refusal, new_world, read_goods
from parley.roster import nearest
from parley.yaml_files import Location

BLANK = re.compile(r"<([a-z][a-z0-9_]*)>")  # in a step's form

Mistakes = Iterator[tuple[Location, str]]
# The names that a template may use, each with its fields if those are known in advance.
Known = Mapping[str, Collection[str] | None]


@cache
def default_places() -> tuple[str, ...]:
    """The places that every world has."""
    return tuple(new_world(0, 0).places)


def mistakes(workflow: Workflow) -> Mistakes:
    if sum(each.count for each in workflow.residents) > MAX_RESIDENTS:
        yield ("residents",), f"a town may have at most {MAX_RESIDENTS:,} residents"
        return
    places = list(default_places())
    for index, site in enumerate(workflow.places):
        yield from _unknown(("places", index, "in"), "place above it", site.within, places)
        if site.name.lower() in map(str.lower, places) and site.name not in default_places():
            yield ("places", index, "name"), f'two places are named "{site.name}"'
        places.append(site.name)
    for index, event in enumerate(workflow.events):
        yield from _unknown(("events", index, "place"), "place", event.place, places)
    yield from _in_residents(workflow, places)
    for at, steps in workflow.routines():
        yield from _in_routine(workflow, at, steps, places)
    for name, source in workflow.prompts.items():
        known = dict.fromkeys([*TOWN_VARIABLES, *RESIDENT_VARIABLES, "question", "visitor"])
        yield from _in_template(("prompts", name), source, known if name == "interview" else None)


def _in_residents(workflow: Workflow, places: list[str]) -> Mistakes:
    names: set[str] = set()
    for index, each in enumerate(workflow.residents):
        at = "residents", index
        if names & (own := set(map(str.casefold, each.names))):
            yield (*at, "name"), f'two residents are named "{each.name}"'
        names |= own
        yield from _unknown((*at, "type"), "type", each.type, workflow.types)
        yield from _unknown((*at, "home"), "place", each.home, places)
        for number, entry in enumerate(each.schedule):
            yield from _unknown((*at, "schedule", number, "place"), "place", entry.place, places)
        for number, goods in enumerate(each.holdings):
            try:
                read_goods(goods)
            except Refusal as refusal:
                yield (*at, "holdings", number), str(refusal)


def _in_routine(workflow: Workflow, at: Location, steps: list[Step], places: list[str]) -> Mistakes:
    actions, names = TOWN_ACTIONS, [*TOWN_VARIABLES]
    if at[-1] == "conversation":
        actions, names = (
            CONVERSATION_ACTIONS,
            [*TOWN_VARIABLES, *RESIDENT_VARIABLES, *CONVERSATION_VARIABLES],
        )
    elif at[0] == "types":
        actions, names = RESIDENT_ACTIONS, [*TOWN_VARIABLES, *RESIDENT_VARIABLES]
    noted = _note_names(workflow)
    known = {name: noted if name in ("notes", "story") else None for name in names}
    for index, step in enumerate(steps):
        here = *at, index
        if step.when:
            yield from _in_template((*here, "when"), as_template(step.when), known)
        if step.by == "partner" and at[-1] != "conversation":
            yield (*here, "by"), "only a conversation has a partner"
        yield from _in_question(workflow, here, step, known)
        for name, source in step.given.items():
            with_answer = {**known, "answer": step.answer} if step.prompt else known
            yield from _in_template((*here, "with", name), source, with_answer)
            if name in ("place", "type") and "{" not in source:
                options = places if name == "place" else workflow.types
                yield from _unknown((*here, "with", name), name, source, options)
        if step.do in actions:
            yield from _in_arguments(here, step, inspect.signature(actions[step.do]))
        elif not step.do and not step.kept_as:
            yield here, 'a step needs "do", or "as" to keep its answer for later steps'
        else:
            yield from _unknown((*here, "do"), "such action here as", step.do, actions)
        if step.do == "talk" and not (
            workflow.conversation or workflow.types[str(at[1])].conversation
        ):
            yield (*here, "do"), 'to talk, this type or the town needs a "conversation"'
        if step.kept_as in [*names, "answer"]:
            yield (*here, "as"), f'"{step.kept_as}" already means something to templates'
        elif step.kept_as:
            known[step.kept_as] = set(step.answer)


def _in_question(workflow: Workflow, at: Location, step: Step, known: Known) -> Mistakes:
    if not step.prompt:
        if step.answer or step.form or step.kept_as:
            yield (*at, "prompt"), "this is missing, and without it there is no answer"
        return
    if step.prompt in workflow.prompts:
        yield from _in_template(("prompts", step.prompt), workflow.prompts[step.prompt], known)
    elif step.prompt in stock_prompts():
        yield from _in_template((*at, "prompt"), stock_prompts()[step.prompt], known)
    else:
        yield from _unknown(
            (*at, "prompt"), "prompt", step.prompt, stock_prompts() | workflow.prompts
        )
    if not step.answer:
        yield (*at, "answer"), "this is missing. Give the shape of the answer, as in {text: text}"
    for name, shape in step.answer.items():
        if len(shape) < 2:
            yield from _unknown((*at, "answer", name), "shape", "".join(shape), SHAPES)
    if step.form:
        yield from _in_template((*at, "form"), step.form, known)
        if sorted(BLANK.findall(step.form)) != sorted(step.answer):
            blanks = " and ".join(f"<{name}>" for name in step.answer)
            yield (*at, "form"), f"this must have {blanks}, once each and no others"


def _in_arguments(at: Location, step: Step, signature: inspect.Signature) -> Mistakes:
    _, *parameters = signature.parameters.values()
    names = [parameter.name for parameter in parameters]
    for name in step.given:
        if name not in names:
            yield (*at, "with", name), f"{step.do} takes {', '.join(names) or 'nothing'}"
    for parameter in parameters:
        if parameter.default is parameter.empty and parameter.name not in step.given | step.answer:
            yield (*at, "do"), f'{step.do} needs "{parameter.name}", in "answer" or in "with"'


def _in_template(at: Location, source: str, known: Known | None) -> Mistakes:
    def line_of(text: str) -> int:
        return source.partition(text)[0].count("\n") + 1

    try:
        compiled = template(source)
    except TemplateSyntaxError as error:
        yield (*at, error.lineno), str(error.message)
        return
    except (RecursionError, SyntaxError):
        yield at, "this is nested too deeply"
        return
    if known is not None:
        for name in sorted(compiled.names):
            yield from _unknown((*at, line_of(name)), "such name here as", name, known)
        for name, field in sorted(compiled.attributes):
            if (fields := known.get(name)) is not None:
                yield from _unknown((*at, line_of(field)), f"part of {name} named", field, fields)


def _note_names(workflow: Workflow) -> set[str]:
    steps = [step for _, routine in workflow.routines() for step in routine if step.do == "note"]
    given = {name for each in workflow.residents for name in each.notes}
    return given | {step.given.get("name", "") for step in steps}


def _unknown(at: Location, kind: str, name: str | None, known: Collection[str]) -> Mistakes:
    if name is not None and name not in known:
        yield (
            at,
            f'there is no {kind} "{name}". {nearest(name, list(known)) if known else ""}'.strip(),
        )
