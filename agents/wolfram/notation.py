"""Has a model rewrite a query that the parser refused as notation. The engine does the maths."""

import logging
import re
from datetime import date

from parley.agent import Request
from parley.completions import turn
from parley.errors import CallFailed, ModelError
from parley.model import Model
from parley.prompts import load_prompt
from react.proposing import describe
from react.toolbox import Call, Toolbox

log = logging.getLogger(__name__)

PROMPT = load_prompt(__file__, "notation.jinja")
WORD = re.compile(r"[^\W\d_]{2}")
BARE_NUMBER = re.compile(r"[-\s]*[\d.,]+\s*")
LONGEST_REQUEST = 1000  # characters
LONGEST_EARLIER = 300


class Calculate(Call):
    """For a request that is about maths, units or dates."""

    notation: str


class NotMaths(Call):
    """For anything else, or for a request that lacks a figure which it needs."""


TOOLS = Toolbox[Call](Calculate, NotMaths)


async def in_notation(model: Model, request: Request) -> str | None:
    """Returns the request as notation, or None if it is not maths or the model fails."""
    if not WORD.search(request.text) or len(request.text) > LONGEST_REQUEST:
        return None
    earlier = [f"Your last reply: {each.answer[:LONGEST_EARLIER]}" for each in request.history[-1:]]
    messages = [
        turn("system", PROMPT.render(tools=describe(TOOLS.tools), today=date.today())),
        turn("user", "\n".join([*earlier, f"Request: {request.text}"])),
    ]
    try:
        call = await TOOLS.propose(model, messages, request.budget, max_tokens=200)
    except (CallFailed, ModelError) as failure:
        log.info("The words could not be put into notation: %s", failure)
        return None
    # A number alone is the model's own answer, which the engine would pass off as a result.
    if isinstance(call, Calculate) and not BARE_NUMBER.fullmatch(call.notation):
        return call.notation
    return None
