"""What a request asks of Artist. A model reads it, so that "thanks" buys no picture."""

from collections.abc import Sequence

from pydantic import Field

from parley.agent import Attachment, Request
from parley.completions import turn
from parley.model import Model
from parley.prompts import load_prompt
from react.orders import Call, Toolbox
from react.tools import describe

PROMPT = load_prompt(__file__, "orders.jinja")
LONGEST_PROMPT = 4000  # characters, which is Discord's longest message
LONGEST_CONTEXT = 1000  # characters of each earlier message
LONGEST_CALL = 1500  # tokens


class Draw(Call):
    """Makes a new picture."""

    description: str = Field(min_length=1)


class Edit(Call):
    """Changes or combines the pictures that came with the request."""

    change: str = Field(min_length=1)


class Talk(Call):
    """For a request that asks for no picture. It makes none."""

    reply: str = Field(min_length=1)


Order = Draw | Edit | Talk
ORDERS = Toolbox[Order](Draw, Edit, Talk)


def instructions(persona: str) -> str:
    return f"{PROMPT.render(tools=describe(ORDERS.tools))}\n{persona}".strip()


async def interpret(
    request: Request, pictures: Sequence[Attachment], model: Model, persona: str
) -> Order:
    """Another agent's call is the prompt itself."""
    text = request.text
    if request.asker.agent:
        return Edit(change=text) if pictures else Draw(description=text)
    lines = [f"Earlier request: {each.question}" for each in request.history[-2:]]
    lines += [f"Message pointed at: {quote.text}" for quote in request.quoted[-1:]]
    lines = [" ".join(line.split())[:LONGEST_CONTEXT] for line in lines]
    lines += [f"Pictures with the request: {len(pictures)}"] * bool(pictures)
    asked = "\n".join([*lines, f"Request: {text}"])
    messages = [turn("system", instructions(persona)), turn("user", asked)]
    return await ORDERS.propose(model, messages, request.budget, max_tokens=LONGEST_CALL)
