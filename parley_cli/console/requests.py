"""People's requests: the list with its filters, and each one's timeline."""

from collections.abc import Mapping
from functools import partial
from typing import Any, get_args

from aiohttp import web

from agents.librarian.saved_answers import OWNER, Draft, Refused, SavedAnswers
from parley.errors import STOPPED
from parley.reports.period import BadPeriod
from parley.store.history import Record
from parley.store.run_filter import RunFilter, Verdict, status_of
from parley_cli.console import changes
from parley_cli.console.health import read_roster
from parley_cli.console.pages import (
    ID,
    STATUSES,
    STORE,
    form_of,
    message_link,
    number,
    period_of,
    render,
)
from parley_cli.console.timeline import read_timeline
from parley_cli.runs import LONGEST_CHAIN

routes = web.RouteTableDef()

PAGE = 40
FILTERS = ("search", "status", "agent", "person", "vote", "period")
LONGEST_FILTER = 200  # characters


@routes.get("/requests")
async def listing(request: web.Request) -> web.Response:
    store, (roster, _) = request.app[STORE], await read_roster()
    given = {name: request.query.get(name, "").strip()[:LONGEST_FILTER] for name in FILTERS}
    show = partial(render, request, "requests", given=given, agents=[e.name for e in roster])
    try:
        wanted = _filter(store.backend, given, request.query.get("before", ""))
    except BadPeriod as mistake:
        return show(400, problem=str(mistake), rows=[], older=None)
    found = (await store.history.requests(wanted, PAGE + 1))[::-1]
    votes = await store.votes.on([run.message_id for run in found])
    rows = [
        (run, status_of(run), [v for v in votes if (v.bot, v.message_id) == _key(run)])
        for run in found[:PAGE]
    ]
    return show(rows=rows, older=len(found) > PAGE and repr(found[PAGE - 1].started_at))


@routes.get(f"/requests/{{id:{ID}}}")
async def timeline(request: web.Request) -> web.Response:
    return await _show(request)


@routes.post(f"/requests/{{id:{ID}}}/stop")
async def stop(request: web.Request) -> web.Response:
    first = (await _records(request))[0]
    if not await request.app[STORE].chains.end([first.chain_id], STOPPED):
        return await _show(request, 409, problem="It had ended already.")
    raise await changes.done(request, f"Stopped request {first.message_id}.", _address(first))


@routes.post(f"/requests/{{id:{ID}}}/correction")
async def correct(request: web.Request) -> web.Response:
    records, form = await _records(request), await form_of(request)
    if not (first := records[0]).server_id:
        raise web.HTTPNotFound
    askers = {" ".join((run.question or "").split()): first.author_id for run in records}
    draft = Draft(form.get("questions", "").splitlines(), form.get("answer", ""), askers=askers)
    try:
        id = await SavedAnswers(request.app[STORE], first.server_id).save(draft, OWNER)
    except Refused as refusal:
        return await _show(request, 400, problem=str(refusal), form=form)
    news = f"Saved answer {id}, as a correction of request {first.message_id}."
    raise await changes.done(request, news, _address(first))


async def _show(request: web.Request, status: int = 200, **values: Any) -> web.Response:
    store, (roster, _) = request.app[STORE], await read_roster()
    first = await read_timeline(store, await _records(request))
    librarians = {entry.name for entry in roster if entry.kind == "librarian"}
    # A saved answer is looked up by what Librarian is asked, which a model may have reworded.
    asked = [turn.question for turn in first.turns() if turn is first or turn.run.bot in librarians]
    questions = "\n".join(dict.fromkeys(" ".join(each.split()) for each in asked))
    votes = await store.votes.on([first.run.message_id])
    values = {"form": {"questions": questions}} | values
    return render(
        request,
        "timeline",
        status,
        first=first,
        turns=list(first.turns()),
        votes=[vote for vote in votes if vote.bot == first.run.bot],
        link=partial(message_link, request),
        can_correct=bool(librarians and first.question),
        **values,
    )


async def _records(request: web.Request) -> list[Record]:
    """The runs of one chain, the person's own first. A message may be put to several agents."""
    store, id = request.app[STORE], number(request.match_info["id"])
    records = [
        r for r in await store.history.records(LONGEST_CHAIN, id) if r.backend == store.backend
    ]
    named = (
        r for r in records if r.message_id == id and request.query.get("agent", r.bot) == r.bot
    )
    if not (run := next(named, None)):
        raise web.HTTPNotFound
    return sorted(
        (each for each in records if each.chain_id == run.chain_id), key=lambda r: r.depth
    )


def _filter(backend: str, given: Mapping[str, Any], before: str) -> RunFilter:
    """Raises BadPeriod."""
    since, until = period_of(given["period"]).times if given["period"] else (None, None)
    if before.replace(".", "", 1).isdecimal():
        until = min(float(before[:30]), until or float("inf"))
    status = given["status"] if given["status"] in STATUSES else None
    vote = given["vote"] if given["vote"] in get_args(Verdict) else None
    search, agent, person = given["search"], given["agent"], given["person"]
    return RunFilter(backend, search, status, agent, person, vote, since, until)


def _key(run: Record) -> tuple[str, int]:
    return run.bot, run.message_id


def _address(run: Record) -> str:
    return f"/requests/{run.message_id}?agent={run.bot}"
