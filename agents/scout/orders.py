"""What a request asks of Scout: to open some links, or to search."""

import re
from datetime import date

from pydantic import Field

from parley.agent import Request
from parley.completions import turn
from parley.memory.relevance import LONGEST_QUERY
from parley.model import Model
from parley.prompts import load_prompt
from react.orders import Call, Toolbox
from react.tools import describe

PROMPT = load_prompt(__file__, "orders.jinja")
# Brackets belong to a link only in pairs, as in Wikipedia's.
LINK = re.compile(r"""https?://(?:[^\s<>()"|`]|\([^\s<>()]*\))+(?<![.,;:!?'*\]])""", re.IGNORECASE)
CITED = re.compile(r"^-# .*?<(https?://\S+?)>", re.MULTILINE)


class Search(Call):
    """Searches the web for a few keywords."""

    query: str = Field(min_length=1, max_length=200)


class Open(Call):
    """Reads a page whose address is in the request, or in the earlier one."""

    address: str = Field(min_length=1)


ORDERS = Toolbox[Search | Open](Search, Open)


def links_in(request: Request) -> list[str]:
    """Those in the request itself, or else in the messages that it points at."""
    pointed_at = "\n".join(quote.text for quote in reversed(request.quoted))
    return list(dict.fromkeys(LINK.findall(request.text) or LINK.findall(pointed_at)))


def instructions() -> str:
    return PROMPT.render(tools=describe(ORDERS.tools)).strip()


async def interpret(request: Request, model: Model) -> Search | Open:
    """For a request with no link. An address that the person never gave is not opened."""
    earlier = [quote.text for quote in request.quoted[-1:]]
    for each in [] if earlier else request.history[-1:]:  # its answer has the links that were read
        earlier = [" ".join([each.question, *dict.fromkeys(CITED.findall(each.answer))]).strip()]
    lines = [f"Earlier request: {text[:LONGEST_QUERY]}" for text in earlier]
    asked = "\n".join([*lines, f"Request: {request.text}"])
    system = f"{instructions()}\nToday is {date.today()}."
    messages = [turn("system", system), turn("user", asked)]
    order = await ORDERS.propose(model, messages, request.budget)
    if isinstance(order, Search):
        return order
    bare = order.address.split("://")[-1].rstrip("/")
    given = re.search(rf"(?<![\w./-])(https?://)?{re.escape(bare)}/?", asked, re.IGNORECASE)
    if not (given and bare):
        return Search(query=(request.text or order.address)[:200])
    return Open(address=given[0] if given[1] else f"https://{given[0]}")
