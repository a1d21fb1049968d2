"""A haggle with another trader, by mentions and for a bounded number of rounds."""

from dataclasses import dataclass, replace

from agents.trader.choices import openings
from agents.trader.prices import Terms
from agents.trader.referee import Verdict
from agents.trader.replies import spoken
from agents.trader.seat import Seat
from agents.trader.turns import Turns
from agents.world import Offer, World, trade
from parley.errors import CallFailed


@dataclass(frozen=True)
class Report:
    lines: list[str]
    deal: Offer | None = None
    has_failed: bool = False


async def haggle(
    turns: Turns, seat: Seat, rounds: int, errand: str, opening: Verdict | None = None
) -> Report:
    """`opening` is an offer already made. What the other side did is read from the ledger."""
    assert seat.partner
    other = seat.partner.account
    lines: list[str] = []
    wishes = seat.wishes or await turns.change(lambda w: openings(w, seat), tuple[Terms, ...])
    has_talked = has_failed = False
    for round in range(rounds + 1):
        seat = replace(seat, wishes=wishes, may_offer=round < rounds, is_engaged=True)
        if opening and not round:
            verdicts = [opening]
        else:
            verdicts = await turns.take(seat, {"errand": errand})
        done = [verdict for verdict in verdicts if verdict.status == "done"]
        if closed := next((v.offer for v in done if v.action == "accept"), None):
            return Report(lines, closed)
        lines += [verdict.details for verdict in done if verdict.action != "talk"]
        if not done or not seat.may_offer:
            break
        last = done[-1]
        if last.action == "offer" and last.offer:
            words = f"{last.said}\nI offer {Terms.of(last.offer, seat.name)}.".strip()
            wishes = _others(wishes, Terms.of(last.offer, seat.name))
        elif last.action == "decline" and wishes:
            continue
        elif other in last.hearers and not has_talked:
            words, has_talked = last.said, True
        else:
            lines += [] if has_talked else spoken(last)
            break
        try:
            result = await turns.request.chat.ask(other, words)
        except CallFailed as failure:
            lines.append(str(failure))
            has_failed = True
            break
        is_accepted, counter = await _response(turns, seat, last.offer)
        if is_accepted:
            return Report(lines, last.offer)
        if counter or last.offer:
            lines.append(str(counter) if counter else f"{other} declines")
        if not counter and not (wishes and round + 1 < rounds):
            break
        seat = replace(seat, words=result.text.partition("\n")[0].removeprefix("> "))
    await turns.change(lambda world: trade.withdraw(world, seat.name, other), type(None))
    return Report(lines, has_failed=has_failed)


async def _response(turns: Turns, seat: Seat, offer: Offer | None) -> tuple[bool, Offer | None]:
    def look(world: World) -> tuple[bool, Offer | None]:
        return bool(offer and offer.id in world.accepted), seat.pending(world)

    return await turns.change(look, tuple[bool, Offer | None])


def _others(wishes: tuple[Terms, ...], tried: Terms) -> tuple[Terms, ...]:
    items = tried.give.item, tried.want.item
    return tuple(wish for wish in wishes if (wish.give.item, wish.want.item) != items)
