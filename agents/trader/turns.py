"""One request's turns in the world: look, think, and have the calls judged."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from pydantic import TypeAdapter

from agents.trader.calls import Proposal
from agents.trader.dealing import has_choice
from agents.trader.mind import Mind
from agents.trader.perception import perceive
from agents.trader.referee import Verdict, answer_by_rule, judge
from agents.trader.scene import Notice, Scene
from agents.trader.seat import Seat
from agents.world import World, Worlds
from parley.agent import Request
from parley.errors import ModelError
from parley.model import Model

log = logging.getLogger(__name__)

T = TypeVar("T")

ATTEMPTS = 2
NO_CALL = Notice(type="invalid-action-name", details="your last answer held no call")
_ANYTHING: TypeAdapter[Any] = TypeAdapter(Any)


@dataclass
class Turns:
    request: Request
    server_id: int
    worlds: Worlds
    model: Model
    mind: Mind
    reasoning: list[str] = field(default_factory=list)
    outage: ModelError | None = None

    async def change(self, rule: Callable[[World], T], result: Any) -> T:
        """Exactly once, however often the request is resumed. `result` is the rule's type."""
        kept = await self.worlds.change(
            self.server_id,
            lambda world: _ANYTHING.dump_python(rule(world), mode="json"),
            self.request.journal,
        )
        adapter: TypeAdapter[T] = TypeAdapter(result)
        return adapter.validate_python(kept)

    async def hear(self, seat: Seat, context: dict[str, Any]) -> list[Verdict]:
        """Has the model read the seat's words and act. A refusal goes back to it once."""
        if replies := await self._hear_reply(seat):
            return replies
        verdicts: list[Verdict] = []
        notices: list[Notice] = []
        for _ in range(ATTEMPTS):
            done = [verdict for verdict in verdicts if verdict.status == "done"]
            so_far = {"doneThisTurn": [verdict.details for verdict in done]} if done else {}
            state = await self.change(
                lambda world: perceive(world, seat, is_new_subject=True).as_json(), dict[str, Any]
            )
            scene = Scene.model_validate(state | context | so_far | {"system": notices})
            verdicts += (latest := await self._play(seat, scene, done))
            if self.outage and not verdicts:
                raise self.outage
            notices = [_notice(v) for v in latest if _is_models_fault(v)] if latest else [NO_CALL]
            if not notices or any(map(_is_answer, latest)):
                break
        return verdicts

    async def answer(self, seat: Seat) -> list[Verdict]:
        """Answers another trader's offer: by the model if there is a choice, and else by rule."""

        def look(world: World) -> dict[str, Any] | None:
            return perceive(world, seat).as_json() if has_choice(world, seat) else None

        verdicts = []
        if state := await self.change(look, dict[str, Any] | None):
            verdicts = await self._play(seat, Scene.model_validate(state))
        return verdicts + await self.change(lambda w: answer_by_rule(w, seat), list[Verdict])

    async def _hear_reply(self, seat: Seat) -> list[Verdict]:
        """Empty unless the trader's own offer stands, and the seat's words are a reply to it."""

        def look(world: World) -> dict[str, Any] | None:
            return perceive(world, seat).as_json() if seat.own_offer(world) else None

        if not (state := await self.change(look, dict[str, Any] | None)):
            return []
        verdicts = await self._play(seat, Scene.model_validate(state))
        if self.outage:
            raise self.outage
        return [each for each in verdicts if each.is_reading and not _is_models_fault(each)]

    async def _play(self, seat: Seat, scene: Scene, done: Sequence[Verdict] = ()) -> list[Verdict]:
        try:
            proposal, _ = await self.mind.think(self.model, scene, self.request.budget)
        except ModelError as error:
            log.warning("The model is unavailable: %s", error)
            # No calls are judged in this turn's place in the journal, as a failure is not replayed.
            self.outage, proposal = error, Proposal([])
        self.reasoning.append(proposal.reasoning)
        handled = [verdict.call for verdict in done if verdict.action in ("take", "drop")]
        calls = [call for call in proposal.calls if call not in handled]
        return await self.change(lambda world: judge(world, seat, scene, calls), list[Verdict])


def _is_answer(verdict: Verdict) -> bool:
    return verdict.status == "done" and bool(verdict.said or verdict.offer or verdict.is_reading)


def _is_models_fault(verdict: Verdict) -> bool:
    """It is not, if the customer asked for what cannot be done."""
    return bool(verdict.trouble) and not (verdict.is_reading and verdict.trouble == "conflict")


def _notice(verdict: Verdict) -> Notice:
    assert verdict.trouble
    return Notice(type=verdict.trouble, during=str(verdict.call)[:300], details=verdict.details)
