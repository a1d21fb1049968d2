"""The sound moves of a turn, the best first. A small model picks one, and so can code."""

import re
from contextlib import suppress
from dataclasses import dataclass

from agents.trader.calls import Call
from agents.trader.perception import can_offer
from agents.trader.prices import Terms, asking, check_floor, gain, worth
from agents.trader.seat import HOME, Seat
from agents.trader.wording import LOT, goods_in
from agents.world import rules
from agents.world.goods import MONEY, Goods
from agents.world.refusal import Refusal
from agents.world.state import Offer, World, plain_name

MOST_QUOTES = 2
_TAKING = r"\b(pick|gather|harvest|take|collect|fetch)\b"


@dataclass(frozen=True)
class Choice:
    verb: str
    parameters: str
    calls: list[Call]  # the last may be given words to say


@dataclass(frozen=True)
class Menu:
    situation: str
    choices: list[Choice]
    is_due: bool = False  # whether a move is owed, so that code makes the first if no model does
    is_obvious: bool = False  # whether a model could do no better


def menu(world: World, seat: Seat) -> Menu:
    if offer := seat.pending(world):
        return _answers(world, seat, offer)
    holdings = world.ledger.holdings(seat.name)
    if (quotes := seat.quotes(world)) and seat.partner and seat.may_offer:
        offers = [_offering("offer", seat.partner.name, q) for q in quotes[:MOST_QUOTES]]
        return Menu("It is for you to name a price.", offers, is_due=True)
    talk = Choice("talk", "normal", [Call("talk", {"volume": _volume(seat.words)})])
    wares = " and ".join(item for item in holdings if item != MONEY) or "nothing"
    situation = f"You are at the {world.whereabouts(seat.name)}, and you sell {wares}."
    return Menu(situation, [*_chores(world, seat), talk])


def openings(world: World, seat: Seat) -> tuple[Terms, ...]:
    """Trades to try on another trader: first where one has much and the other has little."""
    assert seat.partner
    mine, theirs = map(world.ledger.holdings, (seat.name, seat.partner.account))
    found = []
    for item in seat.values:
        surplus = mine.get(item, 0) - theirs.get(item, 0)
        if item in mine:
            found.append((surplus, Terms.selling(Goods(item, min(LOT, mine[item])))))
        if item in theirs:
            found.append((-surplus, Terms.selling(Goods(item, min(LOT, theirs[item]))).reversed()))
    return tuple(terms for _, terms in sorted(found, key=lambda pair: -pair[0]))


def _answers(world: World, seat: Seat, offer: Offer) -> Menu:
    terms, other = Terms.of(offer, seat.name), offer.maker.name
    choices = []
    counter = asking(seat.values, world.ledger.holdings(seat.name), terms, offer.round + 1)
    is_sound = False
    with suppress(Refusal):
        check_floor(seat.values, terms)
        world.ledger.require(seat.name, terms.give)
        world.ledger.require(offer.maker.account, terms.want)
        is_sound = True
    is_enough = is_sound and (not counter or gain(seat.values, terms) >= gain(seat.values, counter))
    if counter and not is_enough and can_offer(world, seat):
        choices.append(_offering("counter", other, counter))
    if is_sound:
        choices.append(Choice("accept", "", [Call("accept", {"from": other})]))
    is_insult = 2 * worth(seat.values, terms.want) < worth(seat.values, terms.give)
    if is_insult or not choices:
        choices.append(Choice("decline", "", [Call("decline", {"from": other})]))
    judgement = "a profit" if is_sound else "a loss"
    situation = f"The offer is {terms.want} for your {terms.give}. That is {judgement}."
    return Menu(situation, choices, is_due=True, is_obvious=is_enough or not counter)


def _offering(verb: str, other: str, terms: Terms) -> Choice:
    arguments = {"to": other, "give": str(terms.give), "want": str(terms.want)}
    return Choice(verb, str(terms), [Call("offer", arguments)])


def _chores(world: World, seat: Seat) -> list[Choice]:
    """Only those that the words bring up, so that a greeting sends nobody to the forest."""
    words, chores = plain_name(seat.words), []
    try:
        named = goods_in(words, seat.values)
    except Refusal:
        return []
    if re.search(r"\brestock\b", words) or (named and re.search(_TAKING, words)):
        goods = named[0] if named else Goods("apples", 2 * LOT)
        take = Call("take", {"objectName": str(goods)})
        near = rules.within_reach(world, seat.name)
        if any(thing.item == goods.item and thing.owner in (None, seat.name) for thing in near):
            chores.append(Choice("take", str(goods), [take]))
        elif "forest" in world.places and goods.item in ("apples", "wood"):
            there, back = (Call("goTo", {"location": place}) for place in ("forest", HOME))
            return [Choice("fetch", str(goods), [there, take, back])]
    if named and re.search(r"\b(drop|put down)\b", words):
        chores.append(Choice("drop", str(named[0]), [Call("drop", {"objectName": str(named[0])})]))
    for place in world.places_in(""):
        if plain_name(place.name) in words and place.name != world.whereabouts(seat.name):
            chores.append(Choice("go", place.name, [Call("goTo", {"location": place.name})]))
    return chores


def _volume(words: str) -> str:
    return next((volume for volume in ("whisper", "shout") if volume in words.lower()), "normal")
