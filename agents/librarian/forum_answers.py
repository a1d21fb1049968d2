"""Answers a new post of a help forum, where nobody has asked Librarian by name."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from agents.librarian.forums import Forums
from parley.agent import Button, Reply, Request
from parley.memory.relevance import LONGEST_QUERY


async def answer_post(
    request: Request, forums: Forums, answer: Callable[[Request], Awaitable[Reply]]
) -> Reply:
    """A long post often ends in a log, so its beginning is looked up."""
    reply = await answer(replace(request, text=request.text[:LONGEST_QUERY]))
    if reply.status == "answered" and await forums.is_handed_over(request.id):  # in the meantime
        return Reply("", "stopped")
    buttons = [
        Button("This solved it", "post solved", {"post": request.id}),
        Button("I need a person", "post person", {"post": request.id}),
    ]
    return replace(reply, buttons=buttons, takes_votes=False)  # these count as votes
