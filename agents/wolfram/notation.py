"""Has a model rewrite a query that the parser refused as notation. The engine does the maths."""

import logging
import re
from collections.abc import Awaitable, Callable
from datetime import date

from agents.wolfram.answer import Answer
from parley.agent import Request
from parley.completions import turn
from parley.errors import CallFailed, ModelError
from parley.model import Model
from parley.prompts import load_prompt
from react.orders import Call, Toolbox, as_proposed
from react.tools import describe

log = logging.getLogger(__name__)

PROMPT = load_prompt(__file__, "notation.jinja")
WORD = re.compile(r"[^\W\d_]{2}")
BARE_NUMBER = re.compile(r"[-\s]*[\d.,]+\s*")
LONGEST_REQUEST = 1000  # characters
LONGEST_EARLIER = 300
ATTEMPTS = 2


class Calculate(Call):
    """For a request that is about maths, probability, units, chemistry or dates."""

    notation: str


class NotMaths(Call):
    """For anything else, or for a request that lacks a figure which it needs."""


TOOLS = Toolbox[Call](Calculate, NotMaths)


def instructions() -> str:
    return PROMPT.render(tools=describe(TOOLS.tools)).strip()


async def answer_words(
    model: Model, request: Request, calculate: Callable[[str], Awaitable[Answer]]
) -> Answer | None:
    """Returns None if the request is not maths, or if the model fails to put it into notation."""
    if not WORD.search(request.text) or len(request.text) > LONGEST_REQUEST:
        return None
    earlier = [f"Your last reply: {each.answer[:LONGEST_EARLIER]}" for each in request.history[-1:]]
    messages = [
        turn("system", f"{instructions()}\n\nToday is {date.today()}."),
        turn("user", "\n".join([*earlier, f"Request: {request.text}"])),
    ]
    for attempts_left in reversed(range(ATTEMPTS)):
        try:
            call = await TOOLS.propose(model, messages, request.budget, max_tokens=200)
        except (CallFailed, ModelError) as failure:
            log.info("The words could not be put into notation: %s", failure)
            return None
        if not isinstance(call, Calculate):
            return None
        if BARE_NUMBER.fullmatch(call.notation):  # the engine would pass it off as a result
            problem = "That is your own answer. Write the calculation, and not its result."
        elif attempts_left and (figure := _new_figure(call.notation, messages[1]["content"])):
            problem = f"{figure} is not in the request. Use its own figures, and work nothing out."
        elif (answer := await calculate(call.notation)).is_unread:
            problem = f"The engine refused that: {' '.join(answer.notes)}"
        else:
            return answer
        proposed = as_proposed("calculate", {"notation": call.notation})
        messages += [turn("assistant", proposed), turn("user", problem)]
    return None


def _new_figure(notation: str, request: str) -> str | None:
    """A long figure that the model miscopied or worked out itself.

    It may also have read it from words, as in "two hundred and six", so it is only asked once.
    """
    given = re.sub(r"(?<=\d)[., ](?=\d)", "", request)
    figures = (found[0] for found in re.finditer(r"\d[\d.]*\d", notation))
    digits = {figure: figure.replace(".", "").strip("0") for figure in figures}
    return next((key for key, each in digits.items() if len(each) > 2 and each not in given), None)
