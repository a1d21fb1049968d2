"""Reads the messages that need no model: calls, a few listed words, and flags."""

import re
from dataclasses import dataclass

from agents.trader import tools
from agents.trader.options import MODES, Mode
from agents.world import Refusal
from agents.world.goods import singular
from parley.errors import CallFailed
from react.toolbox import Call, Toolbox

TOOLBOX: Toolbox[Call] = Toolbox(
    tools.Offer, tools.Counter, tools.Accept, tools.Decline, tools.Buy, tools.Sell, tools.Prices
)
REASONING_FLAGS = re.compile(r"--reasoning|show your reasoning[:,.]?", re.I)
MODE_FLAG = re.compile(r"\bmode=(\w+)", re.I)


class AcceptLatest(Call):
    """Accepts the standing offer, if it is the one that the sender last saw."""


class DeclineLatest(Call):
    """Ends the haggle."""


class Bid(Call):
    """Terms that bind the sender only once they are confirmed."""

    give: str
    want: str


WORDS: dict[str, Call] = {
    "accept": AcceptLatest(),
    "deal": AcceptLatest(),
    "decline": DeclineLatest(),
    "no deal": DeclineLatest(),
}

# The texts of buttons that older versions posted. Their counter-offers name no offer and so would
# never expire, which is why they count only as bids.
OLD_BUTTONS: dict[str, type[Call]] = {
    r"accept offer (?P<offer>\d{1,15})": tools.Accept,
    r"decline offer (?P<offer>\d{1,15})": tools.Decline,
    r"I offer (?P<give>{goods}) for (?P<want>{goods})": Bid,
    r"I want to buy (?P<goods>{goods})": tools.Buy,
    r"I want to sell (?P<goods>{goods})": tools.Sell,
}


@dataclass(frozen=True)
class Message:
    words: str  # without the flags
    call: Call | None  # None if a model has to read the words
    mode: Mode | None
    shows_reasoning: bool


def read_message(text: str, items: list[str]) -> Message:
    """Parses a message.

    Raises Refusal for a faulty call or flag. `items` are the goods that the trader deals in.
    """
    mode = None
    named = MODE_FLAG.search(text)
    if named and not (mode := next((mode for mode in MODES if mode == named[1].lower()), None)):
        raise Refusal(f"the prompt modes are {', '.join(MODES)}")
    words, flags = REASONING_FLAGS.subn("", MODE_FLAG.sub("", text))
    words = words.strip(" ,\n") or text
    try:
        call = WORDS.get(words.lower().rstrip(".!")) or _old_button(words, items)
        return Message(words, call or TOOLBOX.read(words), mode, bool(flags))
    except CallFailed as failure:
        raise Refusal(str(failure).rstrip(".")) from None


def _old_button(text: str, items: list[str]) -> Call | None:
    names = {re.escape(name) for item in items for name in (item, singular(item))}
    goods = rf"\d+(?:\.\d\d)? (?:{'|'.join([*names, 'euros?'])})"
    for form, kind in OLD_BUTTONS.items():
        if found := re.fullmatch(form.replace("{goods}", goods), text):
            return kind.model_validate(found.groupdict())
    return None
