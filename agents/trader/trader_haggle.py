"""A haggle with another trader, by written-out calls and for a bounded number of rounds."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from agents.trader import bargaining, tools
from agents.trader.context import TradeContext
from agents.trader.prices import Terms
from agents.trader.turns import TurnRunner
from agents.world import Offer, Refusal, World
from parley.errors import CallFailed


@dataclass(frozen=True)
class HaggleReport:
    lines: list[str]
    deal: Offer | None = None
    has_failed: bool = False


async def haggle(
    turns: TurnRunner,
    context: TradeContext,
    rounds: int,
    opening: Offer,
    alternatives: Sequence[Terms],
) -> HaggleReport:
    """Haggles until there is a deal, or the rounds or the alternatives run out.

    `opening` is already on the ledger. The other trader's moves are read from the ledger, and not
    from its replies.
    """
    other, untried = context.customer.account, list(alternatives)
    offer: Offer | None = opening
    lines: list[str] = []
    has_failed = False
    for round in range(1, rounds + 1):
        while not offer and untried:
            offer = await turns.change(partial(_open, context, untried.pop(0)), Offer | None)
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
            partial(_response, context, offer), tuple[bool, Offer | None]
        )
        if is_accepted:
            return HaggleReport(lines, offer)
        if has_failed:
            break
        lines.append(str(counter) if counter else f"{other} declines")
        offer = None
        for verdict in await turns.answer_offer(replace(context, may_offer=round < rounds)):
            if verdict.action == "accept":
                return HaggleReport(lines, verdict.offer)
            if verdict.action == "offer":
                offer = verdict.offer
            elif verdict.action == "decline":
                lines.append(verdict.details)
    await turns.change(lambda world: bargaining.give_up(world, context), str)
    return HaggleReport(lines, has_failed=has_failed)


def _open(context: TradeContext, terms: Terms, world: World) -> Offer | None:
    with suppress(Refusal):
        return bargaining.quote(world, context, terms)
    return None


def _response(context: TradeContext, offer: Offer, world: World) -> tuple[bool, Offer | None]:
    return offer.id in world.accepted, context.pending(world)
