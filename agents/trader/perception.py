"""What a trader sees of the world, in the state format."""

from collections import Counter
from pathlib import Path
from typing import Any

import yaml

from agents.trader.prices import MARGINS
from agents.trader.scene import RANGES, Scene
from agents.trader.seat import Seat
from agents.world import rules
from agents.world.goods import shown
from agents.world.grid import distance
from agents.world.state import Location, World

ACTIONS: list[dict[str, Any]] = yaml.safe_load(
    Path(__file__).with_name("actions.yaml").read_bytes()
)
MOST_NEIGHBOURS = 8
MOST_SOUNDS = 4


def perceive(world: World, seat: Seat) -> Scene:
    agent: dict[str, Any] = {
        "name": seat.name,
        "location": world.whereabouts(seat.name),
        "ownership": _ownership(world, seat.name),
        "values": {item: cents / 100 for item, cents in seat.values.items()},
    }
    if quotes := seat.quotes(world):
        agent["goodOffers"] = [f"give {q.give}, want {q.want}" for q in quotes]
    contracts = []
    if seat.partner and (offer := seat.standing(world)):
        minutes = round((offer.expires - world.clock.real) / 60)
        contracts.append(
            {
                "other": seat.partner.name,
                "expires": f"in {minutes} minutes",
                "content": str(offer),
                "round": f"{min(offer.round, len(MARGINS))} of {len(MARGINS)}",
            }
        )
    return Scene.model_validate(
        {
            "world": {
                "datetime": str(world.clock),
                "locations": [_site(world, seat, place) for place in world.places_in("")],
            },
            "vicinity": _vicinity(world, seat),
            "agent": agent,
            "contracts": contracts,
            "actions": _actions(world, seat),
        }
    )


def can_offer(world: World, seat: Seat) -> bool:
    pending = seat.pending(world)
    return seat.may_offer and not (pending and pending.round >= len(MARGINS))


def _actions(world: World, seat: Seat) -> list[dict[str, Any]]:
    """An offer must be answered, so there is no bare talk while one waits."""
    is_asked = bool(seat.pending(world))
    available = {
        "talk": not is_asked,
        "offer": can_offer(world, seat),
        "accept": is_asked,
        "decline": is_asked,
    }
    return [action | {"available": available.get(action["name"], True)} for action in ACTIONS]


def _site(world: World, seat: Seat, place: Location) -> dict[str, Any]:
    away = place.area.steps_from(world.inhabitant(seat.name).tile)
    reach = next((name for name, steps in RANGES.items() if away <= steps), "none")
    return {"name": place.name, "usage": place.usage, "distance": away, "range": reach}


def _vicinity(world: World, seat: Seat) -> dict[str, Any]:
    stocks: Counter[tuple[str, str | None]] = Counter()
    for thing in rules.within_reach(world, seat.name):
        if thing.item:
            stocks[thing.item, thing.owner] += thing.stock(world.clock.now)
    objects = [
        {"name": name, "amount": amount, "owner": owner or "nobody"}
        for (item, owner), stock in (+stocks).items()
        for name, amount in shown({item: stock}).items()
    ]
    here, partner = world.inhabitant(seat.name).tile, seat.partner
    near = world.near(seat.name, rules.EARSHOT["normal"])[:MOST_NEIGHBOURS]
    others = {other.name: (other.name, distance(here, other.tile)) for other in near}
    if partner:
        known = world.inhabitants.get(partner.account)
        others[partner.account] = partner.name, distance(here, known.tile) if known else 1
    agents = [
        {"name": name, "distance": away, "ownership": _ownership(world, account)}
        for account, (name, away) in others.items()
    ]
    audio = [
        {"from": said.speaker, "content": said.content}
        for said in rules.heard(world, seat.name)[-MOST_SOUNDS:]
        if said.content not in seat.words
    ]
    if partner and seat.words:
        audio.append({"to": seat.name, "from": partner.name, "content": seat.words})
    return {"objects": objects, "agents": agents, "audio": audio}


def _ownership(world: World, account: str) -> list[dict[str, Any]]:
    held = shown(world.ledger.holdings(account))
    return [{"name": name, "amount": amount} for name, amount in held.items()]
