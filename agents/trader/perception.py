"""What a trader sees of the world. It is kept short, since a local model reads slowly."""

from collections import Counter
from pathlib import Path
from typing import Any

import yaml

from agents.trader.dealing import agreeable
from agents.trader.prices import MARGINS, Terms, gain, price_list
from agents.trader.scene import Scene
from agents.trader.seat import Seat
from agents.world import rules
from agents.world.goods import MONEY, listed, quantity, shown
from agents.world.state import Offer, World

_ACTIONS = yaml.safe_load(Path(__file__).with_name("actions.yaml").read_bytes())
MOVES: list[dict[str, Any]] = _ACTIONS["when spoken to"]
REPLIES: list[dict[str, Any]] = _ACTIONS["when its own offer stands"]
ANSWERS: list[dict[str, Any]] = _ACTIONS["when an offer waits"]
MOST_OVERHEARD = 2
LONGEST_OVERHEARD = 120


def perceive(world: World, seat: Seat, is_new_subject: bool = False) -> Scene:
    """The trader answers the offer that waits, or reads the seat's words.

    While its own offer stands, it reads them as a reply to that, unless they are on a new subject.
    """
    if not seat.words and (offer := seat.pending(world)):
        contract = _contract(offer) | _appraisal(world, seat, offer)
        state = {"agent": {"name": seat.name}, "contracts": [contract], "actions": ANSWERS}
        return Scene.model_validate(state)
    own = seat.own_offer(world)
    if own and seat.words and not is_new_subject:
        state = {"agent": {"name": seat.name}, "contracts": [_contract(own)], "actions": REPLIES}
        return Scene.model_validate(state | {"vicinity": {"audio": _audio(seat)}})
    holdings = world.ledger.holdings(seat.name)
    selling, _ = price_list(seat.values, holdings)
    return Scene.model_validate(
        {
            "world": {"locations": [{"name": place.name} for place in world.places_in("")]},
            "agent": {
                "name": seat.name,
                "location": world.whereabouts(seat.name),
                "dealsIn": ", ".join(seat.values),
                "sells": ", ".join(map(str, selling)),
                "has": listed(holdings),
            },
            "vicinity": _vicinity(world, seat),
            "contracts": [_contract(own)] if own else [],
            "actions": MOVES,
        }
    )


def _audio(seat: Seat) -> list[dict[str, str]]:
    return [{"from": seat.customer.name, "content": seat.words}] if seat.words else []


def _contract(offer: Offer) -> dict[str, Any]:
    return {"other": offer.taker.name, "content": str(offer)}


def _appraisal(world: World, seat: Seat, offer: Offer) -> dict[str, Any]:
    """Code does the sums. Only here does a model learn anything of the trader's values."""
    terms = Terms.of(offer, seat.name)
    profit = gain(seat.values, terms)
    appraisal: dict[str, Any] = {
        "other": offer.maker.name,
        "round": f"{offer.round} of {len(MARGINS)}",
        "yourLoss" if profit < 0 else "yourProfit": quantity(MONEY, abs(profit)),
    }
    if (counter := agreeable(world, seat, terms, offer.round)) and counter != terms:
        appraisal["goodCounter"] = {"give": str(counter.give), "want": str(counter.want)}
    return appraisal


def _vicinity(world: World, seat: Seat) -> dict[str, Any]:
    stocks: Counter[tuple[str, str | None]] = Counter()
    for thing in rules.within_reach(world, seat.name):
        if thing.item:
            stocks[thing.item, thing.owner] += thing.stock(world.clock.now)
    vicinity = {
        "traders": seat.other_traders(world),
        "objects": [
            {"name": name, "amount": amount, "owner": owner or "nobody"}
            for (item, owner), stock in (+stocks).items()
            for name, amount in shown({item: stock}).items()
        ],
        "overheard": [
            f"{said.speaker}: {said.content[:LONGEST_OVERHEARD]}"
            for said in rules.heard(world, seat.name)[-MOST_OVERHEARD:]
        ],
        "audio": _audio(seat),
    }
    return {name: part for name, part in vicinity.items() if part}
