"""Reads the messages that need no model: calls, a few listed words, and flags."""

import re
from dataclasses import dataclass

from agents.trader import tools
from agents.trader.options import MODES, Mode
from agents.world import Refusal
from parley.errors import CallFailed
from react.orders import Call, Toolbox

TOOLBOX: Toolbox[Call] = Toolbox(
    *(tools.Offer, tools.OfferLot, tools.Counter, tools.Accept, tools.Decline),
    *(tools.Buy, tools.Sell, tools.Prices),
)
REASONING_FLAGS = re.compile(r"--reasoning|show your reasoning[:,.]?", re.I)
MODE_FLAG = re.compile(r"\bmode=(\w+)", re.I)


class AcceptLatest(Call):
    """Accepts the standing offer, if it is the one that the sender last saw."""


class DeclineLatest(Call):
    """Ends the haggle."""


WORDS: dict[str, Call] = {
    "accept": AcceptLatest(),
    "deal": AcceptLatest(),
    "decline": DeclineLatest(),
    "no deal": DeclineLatest(),
}


@dataclass(frozen=True)
class Message:
    words: str  # without the flags
    call: Call | None  # None if a model has to read the words
    mode: Mode | None
    shows_reasoning: bool


def read_message(text: str) -> Message:
    """Parses a message. Raises Refusal for a faulty call or flag."""
    mode = None
    named = MODE_FLAG.search(text)
    if named and not (mode := next((mode for mode in MODES if mode == named[1].lower()), None)):
        raise Refusal(f"the prompt modes are {', '.join(MODES)}")
    words, flags = REASONING_FLAGS.subn("", MODE_FLAG.sub("", text))
    words = words.strip(" ,\n") or text
    try:
        call = WORDS.get(words.lower().rstrip(".!"))
        return Message(words, call or TOOLBOX.read(words), mode, bool(flags))
    except CallFailed as failure:
        raise Refusal(str(failure).rstrip(".")) from None


def offer_named_in(text: str) -> int | None:
    """The id of the offer that a written-out call answers."""
    try:
        call = TOOLBOX.read(text)
    except CallFailed:
        return None
    return call.offer if isinstance(call, tools.Accept | tools.Counter | tools.Decline) else None
