"""The team: prompt agents, personas, examples and models, as edits of agents.yaml."""

import asyncio
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from aiohttp import web

from agents.roster import load_roster
from parley.errors import CallFailed, SetupError
from parley.examples import MOST_EXAMPLES
from parley.roster import ROSTER, Entry, parse_roster
from parley.yaml_files import Location
from parley_cli.console import changes
from parley_cli.console.agent_form import (
    PROMPT,
    changes_in,
    edits_for,
    form_for,
    is_address,
    models_of,
    values_in,
)
from parley_cli.console.checks import CHECKS
from parley_cli.console.health import read_roster
from parley_cli.console.pages import form_of, render, typed
from parley_cli.console.roster_edits import Tangled, as_yaml, with_value
from parley_cli.console.roster_file import save_roster

routes = web.RouteTableDef()

LONGEST_PERSONA_NAME = 100  # characters, which is what a choice in Discord takes
OVERTAKEN = "was changed meanwhile. Save again to replace that, or open the page afresh to see it."
NO_ADDRESS = f"give a model's name. An address goes in a profile, under models: in {ROSTER}."


class NotSaved(Exception):
    """Why not. If `may_paste`, the change is sound, and the owner can make it by hand."""

    def __init__(self, why: object, may_paste: bool = False) -> None:
        super().__init__(str(why))
        self.may_paste = may_paste


@routes.get("/team")
async def page(request: web.Request) -> web.Response:
    return await _show_team(request)


@routes.get("/team/new")
async def new_agent(request: web.Request) -> web.Response:
    return await _show_agent(request, None, {})


@routes.post("/team/new")
async def add_agent(request: web.Request) -> web.Response:
    form = await form_of(request)
    name = form.get("name", "").lstrip("@").lower()
    given = {key: value for key, value in values_in(form, PROMPT).items() if value is not None}
    item = {"name": name, "kind": PROMPT, **given}
    try:
        _check_model(form)
        text, roster = await _roster()
        await _save(request, text, [(("agents", len(roster)), item)], len(roster))
    except NotSaved as refusal:
        paste = "Add these lines at the end of the list of agents.", as_yaml({"agents": [item]})
        return await _show_agent(request, None, form, **_told(refusal, paste))
    raise await changes.done(request, f"Added the agent {name}.", "/team")


@routes.get("/team/agents/{name}")
async def agent(request: web.Request) -> web.Response:
    _, _, entry = await _named(request)
    return await _show_agent(request, entry, form_for(entry))


@routes.post("/team/agents/{name}")
async def edit_agent(request: web.Request) -> web.Response:
    form, (text, index, entry) = await form_of(request), await _named(request)
    if not (changed := changes_in(form, entry)):
        raise web.HTTPSeeOther("/team")
    now = form_for(entry)
    try:
        _check_model(form)
        if overtaken := [key for key in changed if form.get(f"was_{key}") != now[f"was_{key}"]]:
            form |= {f"was_{key}": now[f"was_{key}"] for key in overtaken}
            raise NotSaved(f"the entry ({', '.join(overtaken)}) {OVERTAKEN}")
        await _save(request, text, edits_for(entry, index, changed), index)
    except NotSaved as refusal:
        advice = f"Put these keys in the entry of {entry.name}, in place of any that it has."
        paste = advice, as_yaml({"agents": [{"name": entry.name, **changed}]})
        return await _show_agent(request, entry, form, **_told(refusal, paste))
    raise await changes.done(request, f"Changed {entry.name}: {', '.join(changed)}.", "/team")


@routes.post("/team/agents/{name}/remove")
async def remove_agent(request: web.Request) -> web.Response:
    text, index, entry = await _named(request)
    if entry.kind != PROMPT:
        raise web.HTTPNotFound
    others = [each for each in (await read_roster())[0] if each.name != entry.name]
    askers = [e.name for e in others if entry.name in form_for(e).get("agents", "").split()]
    try:
        if askers:  # they would not start again
            raise NotSaved(f"first take it off the list of whom {', '.join(askers)} may ask.")
        await _save(request, text, [(("agents", index), None)])
    except NotSaved as refusal:
        problem = f"Not removed: {refusal}" + " Delete its entry by hand." * refusal.may_paste
        return await _show_agent(request, entry, form_for(entry), 400, problem=problem)
    raise await changes.done(request, f"Removed the agent {entry.name}.", "/team")


@routes.post("/team/personas")
async def save_persona(request: web.Request) -> web.Response:
    form = await form_of(request)
    name, persona = " ".join(form.get("name", "").split()), form.get("persona", "")
    is_removal = "remove" in form
    try:
        text, roster = await _roster()
        if not (0 < len(name) <= LONGEST_PERSONA_NAME and (persona or is_removal)):
            raise NotSaved(f"Give a name of up to {LONGEST_PERSONA_NAME} characters, and a text.")
        if "is_new" in form and name in roster[0].personas:
            raise NotSaved("There is a persona of that name. Edit it, or choose another name.")
        if (now := typed(roster[0].personas.get(name, ""))) != form.get("was", ""):
            form["was"] = now
            raise NotSaved(f"the persona {OVERTAKEN}")
        await _save(request, text, [(("personas", name), None if is_removal else persona)])
    except NotSaved as refusal:
        lines = as_yaml({"personas": {name: persona}})
        paste = f"{'Remove' if is_removal else 'Put'} this persona there by hand.", lines
        return await _show_team(request, form=form, **_told(refusal, paste))
    news = f"{'Removed' if is_removal else 'Saved'} the persona {name}."
    raise await changes.done(request, news, "/team")


async def _save(
    request: web.Request, old: str, edits: Sequence[tuple[Location, Any]], index: int | None = None
) -> None:
    """The entry at `index` must be able to start. Raises NotSaved."""

    def edited() -> tuple[str, list[Entry]]:
        new = old
        for path, value in edits:
            new = with_value(new, path, value)
        return new, parse_roster(new, str(ROSTER))

    try:
        new, roster = await asyncio.to_thread(edited)
        if index is not None:
            if mistake := roster[index].mistake:
                raise SetupError(mistake)
            await request.app[CHECKS].check_entry(new, roster[index].name)
        if not await asyncio.to_thread(save_roster, old, new):
            raise NotSaved(f"{ROSTER} was changed during the check. Try again.")
    except (SetupError, CallFailed) as mistake:
        raise NotSaved(_without_place(str(mistake))) from None
    except Tangled:
        raise NotSaved(
            f"{ROSTER} uses aliases or braces there, so I left it alone.", True
        ) from None
    except OSError as error:
        raise NotSaved(f"{ROSTER} cannot be written here: {error.strerror}.", True) from None


def _check_model(form: dict[str, str]) -> None:
    if is_address(form.get("model", "")):
        raise NotSaved(NO_ADDRESS)


def _without_place(mistake: str) -> str:
    """The line is one of a file that was never saved."""
    return re.sub(rf"(?m)^{re.escape(str(ROSTER))}, line \d+: ", "", mistake)


def _told(refusal: NotSaved, paste: tuple[str, str]) -> dict[str, Any]:
    return {"status": 400, "problem": f"Not saved: {refusal}", "paste": refusal.may_paste and paste}


async def _roster() -> tuple[str, list[Entry]]:
    """Its text and all of its entries. Raises NotSaved."""
    try:
        roster = await asyncio.to_thread(load_roster)
    except SetupError as mistake:
        raise NotSaved(mistake) from None
    return roster[0].roster_text, roster


async def _named(request: web.Request) -> tuple[str, int, Entry]:
    """The roster's text, and the index and the entry of the agent in the address."""
    with suppress(NotSaved):  # the team's page shows the mistake
        text, roster = await _roster()
        for index, entry in enumerate(roster):
            if entry.name == request.match_info["name"] and entry.kind and not entry.is_external:
                return text, index, entry
    raise web.HTTPNotFound


async def _show_team(request: web.Request, status: int = 200, **values: Any) -> web.Response:
    roster, mistakes = await read_roster()
    values = {"form": {}, "paste": None, "personas": roster[0].personas if roster else {}} | values
    team = [(entry, models_of(entry)) for entry in roster]
    return render(request, "team", status, team=team, mistakes=mistakes, **values)


async def _show_agent(
    request: web.Request,
    entry: Entry | None,
    form: dict[str, str],
    status: int = 200,
    **values: Any,
) -> web.Response:
    roster, _ = await read_roster()
    return render(
        request,
        "agent",
        status,
        name=entry and entry.name,
        is_prompt=not entry or entry.kind == PROMPT,
        form=form,
        teammates=[each.name for each in roster if not entry or each.name != entry.name],
        profiles=list(roster[0].profiles) if roster else [],
        most_examples=MOST_EXAMPLES,
        **({"paste": None} | values),
    )
