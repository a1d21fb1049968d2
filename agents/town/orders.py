"""What the town bot can be asked to do, and how a message is read as one of those orders."""

import re
from collections.abc import Sequence

from pydantic import ConfigDict

from agents.town.state import Town
from parley.agent import Request
from parley.completions import turn
from parley.model import Model
from parley.prompts import load_prompt
from react.orders import Call, Toolbox
from react.tools import describe

PROMPT = load_prompt(__file__, "orders.jinja")
MAX_SHOWN = 50  # names of residents, or of places
MAX_MESSAGE_LENGTH = 2000


class Interview(Call):
    """Says something to one resident, who answers. Write the question as said to their face."""

    resident: str
    question: str


class Tell(Call):
    """Gives one resident a piece of news to pass on."""

    resident: str
    news: str


class Event(Call):
    """Makes something happen, at one place or everywhere."""

    what: str
    place: str = ""


class Start(Call):
    """Starts a town by its name, or lets the paused town go on."""

    # A model that may leave the name out does so even when it was given one.
    model_config = ConfigDict(json_schema_extra={"required": ["name"]})

    name: str = ""
    days: int = 1


class Status(Call):
    """Shows where everyone is, and who knows which news."""


class Step(Call):
    """Runs the town for a few ticks."""

    ticks: int = 1


class Pause(Call):
    """Pauses the town for now."""


class Stop(Call):
    """Ends the town for good."""


class Help(Call):
    """Explains this bot. For any message that fits no other tool."""


ORDERS: Toolbox[Call] = Toolbox(Interview, Tell, Event, Start, Status, Step, Pause, Stop, Help)
WORDS = {"": Help(), "help": Help(), "status": Status(), "pause": Pause(), "resume": Start()}
WORDS |= {"stop": Stop(), "stop the town": Stop()}


def written_out(text: str, towns: Sequence[str]) -> Call | None:
    """Returns the order if the whole message is a command or a call. Raises CallFailed."""
    command = re.sub(r"^/?town ", "", " ".join(text.lower().split())).rstrip(".!?")
    if step := re.fullmatch(r"step(?: (\d{1,6}))?", command):
        return Step(ticks=int(step[1] or 1))
    start = re.fullmatch(r"start(?: (\S+))?(?: for (\d{1,6}) days?)?", command)
    if start and start[1] in (None, *towns):
        return Start(name=start[1] or "", days=int(start[2] or 1))
    return WORDS.get(command) or ORDERS.read(text)


def instructions(towns: Sequence[str]) -> str:
    """While no town is running."""
    return PROMPT.render(tools=describe(ORDERS.tools), towns=towns, residents=[], interviewed="")


async def interpret(
    request: Request, model: Model, towns: Sequence[str], town: Town | None
) -> Call:
    """The model's reading of any other message. Raises CallFailed."""
    residents = list(town.residents) if town else []
    last_reply = request.history[-1].answer if request.history else ""
    prompt = PROMPT.render(
        tools=describe(ORDERS.tools),
        towns=towns,
        residents=residents[:MAX_SHOWN],
        places=list(town.places)[:MAX_SHOWN] if town else [],
        interviewed=next((name for name in residents if last_reply.startswith(f"**{name}:**")), ""),
    )
    messages = [turn("system", prompt), turn("user", request.text[:MAX_MESSAGE_LENGTH])]
    return await ORDERS.propose(model, messages, request.budget)
