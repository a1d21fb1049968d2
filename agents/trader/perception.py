"""What a trader sees of the world. It is kept short, since a local model reads slowly."""

from collections import Counter
from pathlib import Path
from typing import Any

import yaml

from agents.trader.bargaining import terms_by_rule
from agents.trader.context import TradeContext
from agents.trader.prices import MARGINS, Terms, gain, price_list
from agents.trader.scene import Scene
from agents.world import rules
from agents.world.goods import MONEY, listed, quantity, shown
from agents.world.state import Offer, World

_ACTIONS = yaml.safe_load(Path(__file__).with_name("actions.yaml").read_bytes())
MOVES: list[dict[str, Any]] = _ACTIONS["when spoken to"]
REPLIES: list[dict[str, Any]] = _ACTIONS["when its own offer stands"]
ANSWERS: list[dict[str, Any]] = _ACTIONS["when an offer waits"]
MOST_OVERHEARD = 2
LONGEST_OVERHEARD = 120


def perceive(world: World, context: TradeContext, is_new_subject: bool = False) -> Scene:
    """Builds the scene for a turn, with the actions that fit the situation.

    With no words to read, the trader answers the partner's pending offer. While its own offer
    stands, it reads the words as a reply to that offer, unless `is_new_subject` is set.
    """
    if not context.words and (offer := context.pending(world)):
        contract = _contract(offer) | _evaluation(world, context, offer)
        state = {"agent": {"name": context.name}, "contracts": [contract], "actions": ANSWERS}
        return Scene.model_validate(state)
    own = context.own_offer(world)
    if own and context.words and not is_new_subject:
        state = {"agent": {"name": context.name}, "contracts": [_contract(own)], "actions": REPLIES}
        return Scene.model_validate(state | {"vicinity": {"audio": _audio(context)}})
    holdings = world.ledger.holdings(context.name)
    selling, _ = price_list(context.values, holdings)
    return Scene.model_validate(
        {
            "world": {"locations": [{"name": place.name} for place in world.places_in("")]},
            "agent": {
                "name": context.name,
                "location": world.whereabouts(context.name),
                "dealsIn": ", ".join(context.values),
                "sells": ", ".join(map(str, selling)),
                "has": listed(holdings),
            },
            "vicinity": _vicinity(world, context),
            "contracts": [_contract(own)] if own else [],
            "actions": MOVES,
        }
    )


def _audio(context: TradeContext) -> list[dict[str, str]]:
    return [{"from": context.customer.name, "content": context.words}] if context.words else []


def _contract(offer: Offer) -> dict[str, Any]:
    return {"other": offer.taker.name, "content": str(offer)}


def _evaluation(world: World, context: TradeContext, offer: Offer) -> dict[str, Any]:
    """Works out an offer's profit and a good counter-offer, so that the model does no sums.

    These are the only figures from the trader's values that a model sees, apart from the public
    prices.
    """
    terms = Terms.of(offer, context.name)
    profit = gain(context.values, terms)
    evaluation: dict[str, Any] = {
        "other": offer.maker.name,
        "round": f"{offer.round} of {len(MARGINS)}",
        "yourLoss" if profit < 0 else "yourProfit": quantity(MONEY, abs(profit)),
    }
    if (counter := terms_by_rule(world, context, terms, offer.round)) and counter != terms:
        evaluation["goodCounter"] = {"give": str(counter.give), "want": str(counter.want)}
    return evaluation


def _vicinity(world: World, context: TradeContext) -> dict[str, Any]:
    stocks: Counter[tuple[str, str | None]] = Counter()
    for thing in rules.within_reach(world, context.name):
        if thing.item:
            stocks[thing.item, thing.owner] += thing.stock(world.clock.now)
    customer = context.customer
    speaker = {"name": customer.name, "has": listed(world.ledger.holdings(customer.account))}
    vicinity = {
        "otherTraders": context.other_traders(world),
        "objects": [
            {"name": name, "amount": amount, "owner": owner or "nobody"}
            for (item, owner), stock in (+stocks).items()
            for name, amount in shown({item: stock}).items()
        ],
        "overheard": [
            f"{said.speaker}: {said.content[:LONGEST_OVERHEARD]}"
            for said in rules.heard(world, context.name)[-MOST_OVERHEARD:]
        ],
        "speaker": context.words and speaker,
        "audio": _audio(context),
    }
    return {name: part for name, part in vicinity.items() if part}
