"""A second look at a proposed tool. A small model will use the nearest one, whatever it is for."""

import json
import re

from parley.budget import Budget
from parley.completions import few_shot, strict_object, without_thinking
from parley.model import Model
from react.tools import Tool

FITS, OTHER_PURPOSE, DETAILS_MISSING = "fits", "other purpose", "details missing"
PROMPT = f"""A tool is about to be used for a person's request. Check whether it is the right tool.
"{FITS}": the tool gives what is asked for, or is a first step towards it.
"{OTHER_PURPOSE}": the tool gives something else, even if it is on the same topic.
"{DETAILS_MISSING}": it is the right tool, but needs details that the request does not give."""
TRAINS = "train_times(station): Lists the departures from a station."
EXAMPLES = [  # a request and a tool, then what is asked, what the tool gives, and the verdict
    ("when do trains leave Ghent?", TRAINS, "departures", "departures", FITS),
    ("who built the station at Ghent?", TRAINS, "a builder", "departures", OTHER_PURPOSE),
    (
        "what is the area of a room of 3 by 4 metres?",
        "paint_cost(litres, price): Works out what paint costs.",
        *("an area", "a cost", OTHER_PURPOSE),
    ),
    (
        "what did Jo say in her last email?",
        "find_mail(sender): Lists emails by their ids.",
        *("an email's text", "the email to open", FITS),
    ),
    (
        "what are the most popular houseplants?",
        "plant_care(species): Says how to look after a plant.",
        *("popular plants", "care advice", OTHER_PURPOSE),
    ),
    (
        "how much tax will I pay?",
        "income_tax(income, country): Calculates someone's income tax.",
        *("their tax", "their tax", DETAILS_MISSING),
    ),
]
VERDICT = {"type": "string", "enum": [FITS, OTHER_PURPOSE, DETAILS_MISSING]}
FIELDS = {"asked": {"type": "string"}, "tool_gives": {"type": "string"}, "verdict": VERDICT}
REJECTION = re.compile(rf'"verdict"\s*:\s*"{OTHER_PURPOSE}"')


async def is_for_something_else(tool: Tool, request: str, model: Model, budget: Budget) -> bool:
    """Only the tool's purpose is judged. Asked about missing details, the model finds too many."""
    if not tool.summary:
        return False
    examples = [
        (_case(asked, shown), json.dumps(dict(zip(FIELDS, answer, strict=True))))
        for asked, shown, *answer in EXAMPLES
    ]
    messages = few_shot(PROMPT, examples, _case(request, f"{tool.signature}: {tool.summary}"))
    said = await model.complete(messages, budget, max_tokens=500, schema=strict_object(FIELDS))
    return bool(REJECTION.search(without_thinking(said.text)))


def _case(request: str, tool: str) -> str:
    return f"Request: {request}\nTool: {tool}"
