"""What a message does before the trader has a turn: a plain offer or answer goes on the ledger."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from agents.trader.options import MODES, Mode
from agents.trader.prices import Terms, asking
from agents.trader.seat import Seat, is_trader
from agents.trader.wording import Answer, Bid, Browsing, Wish, read_words, wish_in
from agents.world import trade
from agents.world.goods import MONEY, Goods, quantity
from agents.world.refusal import Refusal
from agents.world.state import Offer, Party, World
from parley.people import Asker

_MODE = re.compile(
    r"[\[(]?(?:(?:--)?(?:prompt[-_ ])?mode[=: ] ?|(?:use|using|with|in) )?"
    r"\b(\w+_chain|(?:simple|(?:deep[ -])?guided)[ -]chain)\b(?: mode)?[\])]?[:,]?",
    re.I,
)
_REASONING = re.compile(
    r"(?:and )?(?:(?:show|explain|with)(?: me)?(?: your| the)? (?:reasoning|thinking|thoughts)"
    r"|--reasoning|think (?:aloud|out loud))[:,.]?",
    re.I,
)
_DEALING = r"trade|haggle|bargain|negotiate|barter|deal|business|sell|buy|offer|swap|purchase|get"


@dataclass(frozen=True)
class Directions:
    """What a request says about how it is to be answered."""

    words: str
    mode: Mode | None
    shows_reasoning: bool


@dataclass(frozen=True)
class Heard:
    partner: Party
    needs_turn: bool = False
    wishes: tuple[Terms, ...] = ()
    errand_to: str | None = None  # another trader to go and haggle with
    deal: Offer | None = None
    remark: str = ""  # by code
    is_refused: bool = False
    is_engaged: bool = False


def read_directions(text: str) -> Directions:
    mode = None
    if named := _MODE.search(text):
        spelt = re.sub("[ -]", "_", named[1].lower())
        if not (mode := next((mode for mode in MODES if mode == spelt), None)):
            raise Refusal(f"the prompt modes are {', '.join(MODES)}")
    words, asked = _REASONING.subn("", _MODE.sub("", text))
    return Directions(words.strip(" ,\n") or text, mode, bool(asked))


def hear(world: World, seat: Seat, asker: Asker, person: Asker, fellows: Sequence[str]) -> Heard:
    """An agent with nothing of its own, such as the controller, acts for the person."""
    has_own = asker.agent and (
        asker.agent in world.inhabitants or world.ledger.holdings(asker.agent)
    )
    partner = trade.party_of(world, asker if has_own else person)
    if is_trader(world, asker.agent):
        # Its offers are on the ledger, past its floor. Its model's words must not bind it.
        return Heard(partner, needs_turn=True, is_engaged=True)
    try:
        return _hear(world, replace(seat, partner=partner), partner, fellows)
    except Refusal as refusal:
        return Heard(partner, remark=f"That cannot be done: {refusal}.", is_refused=True)


def _hear(world: World, seat: Seat, partner: Party, fellows: Sequence[str]) -> Heard:
    stock = world.ledger.holdings(seat.name)
    items = {*seat.values, *stock, *world.ledger.holdings(partner.account)} - {MONEY}
    if other := _errand_to(seat.words, fellows):
        wish = wish_in(seat.words, items, stock)
        return Heard(partner, wishes=(wish,) if wish else (), errand_to=other)
    standing = seat.standing(world)
    table = Terms.of(standing, partner.account) if standing else None
    # A relayed request names the trader: "ask the trader to sell me 5 apples".
    addressed = rf"^(?:(?:ask|tell) (?:the )?)?@?{re.escape(seat.name)}\b(?:[,:]| to)? ?"
    match read_words(re.sub(addressed, "", seat.words, flags=re.I), items, stock, table):
        case Answer(_, None) if not standing and "accept" not in seat.words.lower():
            pass  # a "yes" or "no" to something that was only said
        case Answer(True, id):
            return Heard(partner, deal=trade.accept(world, partner, seat.party, id))
        case Answer(False, id):
            if id is not None:
                trade.awaiting(world, partner, seat.party, id)
            trade.withdraw(world, seat.name, partner.account)
            return Heard(partner, remark="No deal, then.")
        case Bid(terms) if terms == table and not seat.pending(world):
            return Heard(partner, deal=trade.accept(world, partner, seat.party))
        case Bid(terms):
            _check_dealings(seat, stock, terms.reversed())
            trade.offer(world, partner, seat.party, terms.give, terms.want)
            return Heard(partner, needs_turn=True, is_engaged=True)
        case Wish(terms):
            if held := world.ledger.amount(partner.account, terms.give.item):
                terms = replace(terms, give=Goods(terms.give.item, min(held, terms.give.amount)))
            _check_dealings(seat, stock, terms.reversed())
            if seat.pending(world):
                trade.withdraw(world, seat.name, partner.account)
            return Heard(partner, needs_turn=True, wishes=(terms.reversed(),))
        case Browsing():
            return Heard(partner)
    return Heard(partner, needs_turn=True)


def _check_dealings(seat: Seat, stock: dict[str, int], terms: Terms) -> None:
    for goods in (terms.give, terms.want):
        if goods.item != MONEY and goods.item not in seat.values:
            raise Refusal(f"{seat.name} does not deal in {goods.item}")
    if not asking(seat.values, stock, terms, 1):
        held = quantity(terms.give.item, stock.get(terms.give.item, 0))
        raise Refusal(f"{seat.name} has {held}")


def _errand_to(words: str, fellows: Sequence[str]) -> str | None:
    """As in "haggle with maria" or "sell maria 5 apples", but not "I can buy from maria"."""
    if re.search(r"\bi(?:'\w+)? (?!(?:want|would like|like|need) (?:you|to see))", words, re.I):
        return None
    for name in fellows:
        other = rf"@?{re.escape(name)}\b(?!')"
        forms = (
            rf"\b(?:{_DEALING})\b[^!?]*\b(?:with|to|from) {other}|\b(?:sell|offer) {other}"
            rf"|\b(?:to|ask|and|find|see) {other}.*\b(?:{_DEALING})\b|\bask {other} for"
        )
        if re.search(forms, words, re.I):
            return name
    return None
