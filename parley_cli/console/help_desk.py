"""Gaps, votes and saved answers, one server at a time."""

from typing import Any

from aiohttp import web

from agents.librarian.saved_answers import OWNER, Draft, Refused, SavedAnswers
from parley_cli.console import changes
from parley_cli.console.pages import ID, STORE, form_of, number, page_number, typed
from parley_cli.console.servers import chosen_server, render_for

routes = web.RouteTableDef()

PAGE = 20
MOST_VOTES = 100


@routes.get("/desk")
async def gaps(request: web.Request) -> web.Response:
    return await _show_gaps(request)


@routes.post(f"/desk/gaps/{{id:{ID}}}/answer")
async def answer_gap(request: web.Request) -> web.Response:
    server, id, form = await _posted(request)
    if not (gap := await request.app[STORE].gaps.get(server, id)):
        problem = "That gap has been answered or dismissed meanwhile. You can still save this."
        return await _show_answers(request, 409, problem=problem, form=form, open_id=0)
    askers = {asking.question: asking.person_id for asking in gap.askings}
    draft = Draft(form["questions"].splitlines(), form["answer"], askers=askers)
    try:
        saved = await SavedAnswers(request.app[STORE], server).save(draft, OWNER, id)
    except Refused as refusal:
        return await _show_gaps(request, 400, problem=str(refusal), form=form, open_id=id)
    raise await changes.done(request, f"Saved answer {saved}, for gap {id}.", f"/desk?{server=}")


@routes.post(f"/desk/gaps/{{id:{ID}}}/dismiss")
async def dismiss_gap(request: web.Request) -> web.Response:
    server, id, _ = await _posted(request)
    if not await request.app[STORE].gaps.dismiss(server, id):
        raise web.HTTPNotFound
    raise await changes.done(request, f"Dismissed gap {id}.", f"/desk?{server=}")


@routes.get("/desk/votes")
async def votes(request: web.Request) -> web.Response:
    server = await chosen_server(request)
    latest = await request.app[STORE].votes.latest(server, MOST_VOTES)
    return await render_for(request, server, "votes", votes=latest)


@routes.get("/desk/answers")
async def answers(request: web.Request) -> web.Response:
    return await _show_answers(request)


@routes.post("/desk/answers")
@routes.post(f"/desk/answers/{{id:{ID}}}")
async def save_answer(request: web.Request) -> web.Response:
    server, id, form = await _posted(request)
    saved, questions = SavedAnswers(request.app[STORE], server), form["questions"].splitlines()
    try:
        if id:
            await saved.edit(id, questions, form["answer"], OWNER)
        else:
            id = await saved.save(Draft(questions, form["answer"]), OWNER)
    except Refused as refusal:
        open_id = id if await saved.get(id) else 0
        return await _show_answers(request, 400, problem=str(refusal), form=form, open_id=open_id)
    raise await changes.done(request, f"Saved answer {id}.", f"/desk/answers?{server=}")


@routes.post(f"/desk/answers/{{id:{ID}}}/remove")
async def remove_answer(request: web.Request) -> web.Response:
    server, id, _ = await _posted(request)
    if not await SavedAnswers(request.app[STORE], server).remove(id):
        raise web.HTTPNotFound
    raise await changes.done(request, f"Removed saved answer {id}.", f"/desk/answers?{server=}")


async def _posted(request: web.Request) -> tuple[int, int, dict[str, str]]:
    """The server, the id in the address or else 0, and the form."""
    id = number(request.match_info["id"]) if "id" in request.match_info else 0
    return (
        await chosen_server(request),
        id,
        {"questions": "", "answer": ""} | await form_of(request),
    )


async def _show_gaps(request: web.Request, status: int = 200, **values: Any) -> web.Response:
    server, page = await chosen_server(request), page_number(request)
    found, total = await request.app[STORE].gaps.listed(server, PAGE, (page - 1) * PAGE)
    values = {"open_id": None, "next_page": page * PAGE < total and page + 1} | values
    return await render_for(request, server, "gaps", status, gaps=found, total=total, **values)


async def _show_answers(request: web.Request, status: int = 200, **values: Any) -> web.Response:
    server, page = await chosen_server(request), page_number(request)
    search = typed(request.query.get("search", ""))
    found = [
        answer
        for answer in await SavedAnswers(request.app[STORE], server).listed()
        if search.casefold() in "\n".join([answer.text, *answer.questions]).casefold()
    ]
    values = {"open_id": None, "next_page": page * PAGE < len(found) and page + 1} | values
    shown = found[(page - 1) * PAGE : page * PAGE]
    return await render_for(
        request, server, "answers", status, answers=shown, search=search, **values
    )
