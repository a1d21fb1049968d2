"""A haggle with another trader, by written-out calls and for a bounded number of rounds."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from agents.trader import dealing, tools
from agents.trader.prices import Terms
from agents.trader.seat import Seat
from agents.trader.turns import Turns
from agents.world import Offer, Refusal, World
from parley.errors import CallFailed


@dataclass(frozen=True)
class Report:
    lines: list[str]
    deal: Offer | None = None
    has_failed: bool = False


async def haggle(
    turns: Turns, seat: Seat, rounds: int, opening: Offer, alternatives: Sequence[Terms]
) -> Report:
    """`opening` is on the ledger, and what the other side did is read from there."""
    other, untried = seat.customer.account, list(alternatives)
    offer: Offer | None = opening
    lines: list[str] = []
    has_failed = False
    for round in range(1, rounds + 1):
        while not offer and untried:
            offer = await turns.change(partial(_open, seat, untried.pop(0)), Offer | None)
        if not offer:
            break
        lines.append(str(offer))
        call = tools.Offer(give=str(offer.give), want=str(offer.want), id=offer.id)
        try:
            await turns.request.chat.ask(other, call.written_out())
        except CallFailed as failure:
            lines.append(str(failure))
            has_failed = True
        is_accepted, counter = await turns.change(
            partial(_response, seat, offer), tuple[bool, Offer | None]
        )
        if is_accepted:
            return Report(lines, offer)
        if has_failed:
            break
        lines.append(str(counter) if counter else f"{other} declines")
        offer = None
        for verdict in await turns.answer(replace(seat, may_offer=round < rounds)):
            if verdict.action == "accept":
                return Report(lines, verdict.offer)
            if verdict.action == "offer":
                offer = verdict.offer
            elif verdict.action == "decline":
                lines.append(verdict.details)
    await turns.change(lambda world: dealing.give_up(world, seat), str)
    return Report(lines, has_failed=has_failed)


def _open(seat: Seat, terms: Terms, world: World) -> Offer | None:
    with suppress(Refusal):
        return dealing.quote(world, seat, terms)
    return None


def _response(seat: Seat, offer: Offer, world: World) -> tuple[bool, Offer | None]:
    return offer.id in world.accepted, seat.pending(world)
