"""Checks each call of a model's turn against the rules, applies it, and gives a verdict."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from agents.trader import bargaining
from agents.trader.context import TradeContext
from agents.trader.model_output import Call
from agents.trader.perception import ANSWERS
from agents.trader.prices import LOT, Terms, check_floor
from agents.trader.scene import Action, ErrorType, Scene
from agents.world import rules, trade
from agents.world.goods import MONEY, Goods, item_named, read_goods
from agents.world.refusal import Refusal
from agents.world.state import Offer, Party, World, plain_name

# These calls report what the customer meant. The most that one can cause is an offer by the trader.
READINGS = ("customerbuys", "customersells", "answersoffer", "asksforpricelist")
NEEDS_REPLY = ("talk", "offer", "haggle", *READINGS)
MOST_CALLS = 8


@dataclass(frozen=True)
class Verdict:
    call: Call
    status: Literal["done", "refused", "dropped"]
    details: str  # written by code, from what the world says
    action: str = ""  # the action's canonical name
    trouble: ErrorType | None = None
    said: str = ""
    volume: str = "normal"
    offer: Offer | None = None  # the offer that was made, accepted or declined
    alternatives: tuple[Terms, ...] = ()  # to try on another trader, should it decline
    note: str = ""  # why the offer is for fewer goods than were asked

    @property
    def is_reading(self) -> bool:
        return _key(self.call.name) in READINGS


class _InvalidCall(Refusal):
    """A call that the model got wrong, with the error type that is reported back to it."""

    def __init__(self, trouble: ErrorType, reason: str) -> None:
        super().__init__(reason)
        self.trouble = trouble


def judge(
    world: World, context: TradeContext, scene: Scene, calls: Sequence[Call]
) -> list[Verdict]:
    """Applies the calls that are allowed. `scene` is what the model saw when it wrote them."""
    verdicts, ending = [], ""
    for number, call in enumerate(calls):
        if number == MOST_CALLS:
            ending = ending or f"a turn has at most {MOST_CALLS} actions"
        if ending:
            verdicts.append(Verdict(call, "dropped", ending))
            continue
        try:
            verdicts.append(_CallExecutor(world, context, scene, call).execute())
        except Refusal as refusal:
            trouble: ErrorType = (
                refusal.trouble if isinstance(refusal, _InvalidCall) else "conflict"
            )
            verdicts.append(Verdict(call, "refused", str(refusal), trouble=trouble))
        # A refused call ends the turn too, since the later calls assume that it got a reply.
        if _key(call.name) in NEEDS_REPLY:
            ending = f"the turn ended at {_key(call.name)}, which needs a reply"
        elif not call.name:
            ending = "the turn ended at a call that could not be read"
    return verdicts


def answer_by_rule(world: World, context: TradeContext) -> list[Verdict]:
    """Answers the partner's pending offer, if there is one, without a model."""
    if not (offer := context.pending(world)):
        return []
    theirs = Terms.of(offer, context.name)
    if not (terms := bargaining.terms_by_rule(world, context, theirs, offer.round)):
        call = Call("decline")
    elif terms == theirs:
        call = Call("accept")
    else:
        call = Call("offer", {"give": str(terms.give), "want": str(terms.want)})
    [verdict] = judge(world, context, Scene.model_validate({"actions": ANSWERS}), [call])
    if verdict.action == "offer" and verdict.offer:
        verdict = replace(verdict, note=bargaining.why_fewer(world, context, theirs, verdict.offer))
    return [verdict]


class _CallExecutor:
    def __init__(self, world: World, context: TradeContext, scene: Scene, call: Call) -> None:
        self._world, self._seat, self._scene, self._call = world, context, scene, call
        self._action = _action_of(call, scene)
        self._arguments = _arguments_of(call, self._action)

    def execute(self) -> Verdict:
        world, name = self._world, self._seat.name
        match _key(self._action.name):
            case "talk":
                return self._talk()
            case "take":
                rules.take(world, name, goods := self._goods("objectName"))
                return self._done("take", f"{name} takes {goods}")
            case "drop":
                rules.drop(world, name, goods := self._goods("objectName"))
                return self._done("drop", f"{name} drops {goods}, and still owns what lies there")
            case "goto":
                return self._go()
            case "offer":
                return self._offer()
            case "accept" | "decline" as answer:
                return self._answer(answer)
            case "haggle":
                return self._haggle()
            case reading if reading in READINGS:
                return self._done(self._action.name, self._respond(reading))
        return Verdict(self._call, "dropped", "the call is valid, but the world has no rule for it")

    def _talk(self) -> Verdict:
        content, volume = self._text("content"), self._text("volume", "normal").lower()
        # A model's "Deal done!" could be mistaken for a real deal.
        if self._seat.own_offer(self._world):
            return Verdict(self._call, "dropped", "a trader does not chat while its offer stands")
        earlier = self._world.speech
        speech = rules.talk(self._world, self._seat.name, content, volume)
        if self._seat.is_private:
            self._world.speech = earlier
        hearers, partner = speech.hearers, self._seat.partner
        if partner and partner.account not in self._world.inhabitants:
            hearers = (partner.name, *hearers)
        details = f"heard by {', '.join(hearers) or 'nobody'}"
        return self._done("talk", details, said=speech.content, volume=volume)

    def _go(self) -> Verdict:
        wanted = self._text("location")
        known = [site.name for site in self._scene.world.locations]
        if plain_name(wanted) not in map(plain_name, known):
            reason = f'there is no location "{wanted[:40]}". There is: {", ".join(known) or "none"}'
            raise _InvalidCall("parameter-not-permitted", reason)
        rules.go_to(self._world, self._seat.name, wanted)
        arrived = self._world.whereabouts(self._seat.name)
        return self._done("goTo", f"{self._seat.name} goes to the {arrived}")

    def _offer(self) -> Verdict:
        other, terms = self._other("to"), Terms(self._goods("give"), self._goods("want"))
        context = replace(self._seat, partner=other)
        if terms.give == terms.want and terms.give.item != MONEY and self._seat.words:
            # The model has named the goods and no price, so the rule names one.
            return self._quote("offer", context, Terms.selling(terms.give))
        self._check_floor(terms)
        bargaining.check_customer_has(self._world, context, terms.want)
        if (pending := self._seat.pending(self._world)) and not bargaining.may_counter(
            self._seat, pending.round
        ):
            raise _InvalidCall("action-not-permitted", "this was the last round: accept or decline")
        made = trade.offer(self._world, self._seat.party, other, terms.give, terms.want)
        return self._done("offer", str(made), offer=made)

    def _answer(self, answer: str) -> Verdict:
        world, me, other = self._world, self._seat.party, self._other("from")
        offer = trade.awaiting(world, me, other)
        if answer == "decline":
            trade.decline(world, me, other)
            details = f"{me.name} declines {offer.give} for {offer.want}"
        else:
            self._check_floor(Terms.of(offer, me.account))
            trade.accept(world, me, other)
            details = describe_deal(offer)
        return self._done(answer, details, offer=offer)

    def _haggle(self) -> Verdict:
        other = self._other("with")
        if other.account not in self._seat.other_traders(self._world):
            raise _InvalidCall("parameter-not-permitted", f"{other.name} is not another trader")
        context = replace(self._seat, partner=other)
        aim, trades = (
            self._text("aim", "anything").lower(),
            bargaining.opening_trades(self._world, context),
        )
        if self._arguments.get("goods"):
            sale = Terms.selling(self._goods_or_lot("goods"))
            has_some = self._world.ledger.amount(context.name, sale.give.item)
            sells = aim == "sell" or (aim == "anything" and has_some)
            trades = [sale if sells else sale.reversed()]
        if not trades:
            raise Refusal(f"{context.name} has nothing to trade with {other.name}")
        return replace(self._quote("haggle", context, trades[0]), alternatives=tuple(trades[1:]))

    def _quote(self, action: str, context: TradeContext, terms: Terms) -> Verdict:
        made = bargaining.quote(self._world, context, terms)
        note = bargaining.why_fewer(self._world, context, terms, made)
        return self._done(action, str(made), offer=made, note=note)

    def _respond(self, reading: str) -> str:
        """Acts on what the customer meant, and returns a line for them, which may be empty.

        The reply adds the standing offer separately.
        """
        world, context = self._world, self._seat
        if reading == "asksforpricelist":
            return ""
        if reading == "answersoffer":
            return self._read_answer()
        item = item_named(self._text("item")[:40], context.values)
        terms = Terms.selling(self._read("amount", f"{self._number('amount') or LOT} {item}"))
        terms = terms if reading == "customerbuys" else terms.reversed()
        if bid := self._bid(terms):
            return bargaining.bid(world, context, bid)
        return bargaining.why_fewer(world, context, terms, bargaining.quote(world, context, terms))

    def _read_answer(self) -> str:
        """Acts on an answer to the trader's offer.

        A new price counts as a bid, whether the model took the answer for a yes or a no.
        """
        world, context = self._world, self._seat
        terms = Terms.of(trade.awaiting(world, context.customer, context.party), context.name)
        if (bid := self._bid(terms)) and bid != terms:
            return bargaining.bid(world, context, bid)
        answer = self._text("answer").lower()
        if answer == "yes":
            return 'That needs confirming: with the Accept button, or just the word "deal".'
        if answer == "no":
            return bargaining.give_up(world, context)
        if answer == "cheaper":
            made = bargaining.quote(world, context, terms)
            return bargaining.why_fewer(world, context, terms, made)
        return ""

    def _bid(self, terms: Terms) -> Terms | None:
        """The trade at the price that the customer named, if they named one."""
        if not (euros := self._number("euros")):
            return None
        is_per_piece = self._text("priceIs", "total").lower() == "per piece"
        times = terms.goods.amount if is_per_piece else 1
        return terms.at(Goods(MONEY, self._read("euros", f"{euros} euros").amount * times))

    def _check_floor(self, terms: Terms) -> None:
        try:
            check_floor(self._seat.values, terms)
        except Refusal as refusal:
            raise _InvalidCall("parameter-not-permitted", str(refusal)) from None

    def _other(self, parameter: str) -> Party:
        """Returns the party that the parameter names, which must be the partner or a trader."""
        partner = self._seat.partner
        name = plain_name(self._text(parameter, partner.name if partner else None).lstrip("@"))
        if partner and name == plain_name(partner.name):
            return partner
        for other in self._seat.other_traders(self._world):
            if plain_name(other) == name:
                return Party(other, other)
        raise _InvalidCall(
            "parameter-not-permitted", f'nobody called "{name[:40]}" is here to trade'
        )

    def _goods(self, parameter: str) -> Goods:
        return self._read(parameter, self._text(parameter))

    def _goods_or_lot(self, parameter: str) -> Goods:
        """Reads goods, and takes one lot of them if no quantity is named."""
        item = item_named(self._text(parameter), self._seat.values)
        return Goods(item, LOT) if item in self._seat.values else self._goods(parameter)

    def _read(self, parameter: str, text: str) -> Goods:
        near = [thing.item for thing in self._world.things if thing.item]
        known = [*self._seat.values, *self._world.ledger.holdings(self._seat.name), *near]
        try:
            return read_goods(text, known)
        except Refusal as refusal:
            raise _InvalidCall("parameter-not-permitted", f"{parameter}: {refusal}") from None

    def _number(self, parameter: str) -> float | None:
        value = self._arguments.get(parameter)
        if isinstance(value, bool) or not isinstance(value, int | float | None):
            raise _InvalidCall("parameter-not-permitted", f"{parameter} must be a number")
        return value

    def _text(self, parameter: str, default: str | None = None) -> str:
        value = self._arguments.get(_key(parameter), default)
        if value is None:
            raise _InvalidCall("invalid-parameter-name", f"{self._action.name} needs {parameter}")
        if not isinstance(value, str):
            raise _InvalidCall("parameter-not-permitted", f"{parameter} must be a string")
        return value

    def _done(self, action: str, details: str, **more: Any) -> Verdict:
        return Verdict(self._call, "done", details, action, **more)


def describe_deal(offer: Offer) -> str:
    maker, taker = offer.maker.name, offer.taker.name
    return f"{maker} gave {offer.give}, and {taker} gave {offer.want}"


def _action_of(call: Call, scene: Scene) -> Action:
    if not call.name:
        form = '{"name": ..., "arguments": {...}}'
        raise _InvalidCall("invalid-action-name", f"a call must be complete JSON, as in {form}")
    named = [action for action in scene.actions if _key(action.name) == _key(call.name)]
    if available := [action for action in named if action.available]:
        return available[0]
    listed = ", ".join(action.name for action in scene.actions if action.available) or "nothing"
    if named:
        raise _InvalidCall(
            "action-not-permitted", f"{call.name} is not available now. Use: {listed}"
        )
    raise _InvalidCall(
        "invalid-action-name", f'there is no action "{call.name[:40]}". Use: {listed}'
    )


def _arguments_of(call: Call, action: Action) -> dict[str, Any]:
    parameters = {_key(parameter.name): parameter for parameter in action.parameters}
    arguments = {}
    for name, value in call.arguments.items():
        if not (parameter := parameters.get(_key(name))):
            if name == "message":  # models often add their words to a call. They are not shown
                continue
            names = ", ".join(parameter.name for parameter in action.parameters) or "none"
            reason = f'{action.name} has no parameter "{name[:40]}". It has: {names}'
            raise _InvalidCall("invalid-parameter-name", reason)
        if value is None:
            continue
        options = list(map(str, parameter.options))
        if options and plain_name(str(value)) not in map(plain_name, options):
            raise _InvalidCall(
                "parameter-not-permitted", f"{name} must be one of {', '.join(options)}"
            )
        arguments[_key(name)] = value
    return arguments


def _key(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).lower()
