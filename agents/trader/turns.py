"""One request's turns in the world: look, think, and have the calls judged."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from pydantic import TypeAdapter

from agents.trader.calls import Call, Proposal
from agents.trader.choices import Menu, menu
from agents.trader.mind import Mind
from agents.trader.perception import perceive
from agents.trader.referee import Verdict, judge
from agents.trader.scene import Notice, Scene
from agents.trader.seat import Seat
from agents.world import World, Worlds
from parley.agent import Request
from parley.errors import ModelError
from parley.model import Model

log = logging.getLogger(__name__)

T = TypeVar("T")

ATTEMPTS = 2
NO_CALL = Notice(type="invalid-action-name", details="your last answer held no <tool_call>")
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

    async def change(self, rule: Callable[[World], T], result: type[T]) -> T:
        """Exactly once, however often the request is resumed."""
        kept = await self.worlds.change(
            self.server_id,
            lambda world: _ANYTHING.dump_python(rule(world), mode="json"),
            self.request.journal,
        )
        return TypeAdapter(result).validate_python(kept)

    async def take(self, seat: Seat, context: dict[str, Any]) -> list[Verdict]:
        """A refusal goes back to the model once. If it then still owes a move, code makes it."""
        verdicts: list[Verdict] = []
        notices: list[Notice] = []
        for _ in range(ATTEMPTS):
            done = [verdict for verdict in verdicts if verdict.status == "done"]
            so_far = {"doneThisTurn": [verdict.details for verdict in done]} if done else {}
            scene, moves = await self._look(seat, context | so_far, notices)
            if moves.is_obvious:
                break
            try:
                proposal, _ = await self.mind.think(self.model, scene, moves, self.request.budget)
            except ModelError as error:
                if not (moves.is_due or verdicts):
                    raise
                log.warning("Going by the price list: %s", error)
                self.outage = error
                # In this attempt's place in the journal, since a failure is not replayed.
                proposal = Proposal(moves.choices[0].calls if moves.is_due else [])
            self.reasoning.append(proposal.reasoning)
            handled = [verdict.call for verdict in done if verdict.action in ("take", "drop")]
            calls = [call for call in proposal.calls if call not in handled]
            verdicts += (latest := await self._play(seat, scene, calls))
            notices = [_notice(v) for v in latest if v.trouble] if latest else [NO_CALL]
            has_answered = any(v.said or v.offer for v in latest)
            if has_answered or not (notices or moves.is_due):
                return verdicts
            if self.mind.is_small:  # it would only say the same again
                break
        if moves.is_due:
            verdicts += await self._play(seat, scene, moves.choices[0].calls)
        return verdicts

    async def _look(
        self, seat: Seat, context: dict[str, Any], notices: list[Notice]
    ) -> tuple[Scene, Menu]:
        state, moves = await self.change(
            lambda world: (perceive(world, seat).as_json(), menu(world, seat)),
            tuple[dict[str, Any], Menu],
        )
        return Scene.model_validate(state | context | {"system": notices}), moves

    async def _play(self, seat: Seat, scene: Scene, calls: list[Call]) -> list[Verdict]:
        return await self.change(lambda world: judge(world, seat, scene, calls), list[Verdict])


def _notice(verdict: Verdict) -> Notice:
    assert verdict.trouble
    return Notice(type=verdict.trouble, during=str(verdict.call)[:300], details=verdict.details)
