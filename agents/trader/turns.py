"""Runs the turns of one request: builds a scene, asks the model, and has its calls judged."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from pydantic import TypeAdapter

from agents.trader.bargaining import has_choice
from agents.trader.context import TradeContext
from agents.trader.model_output import Proposal
from agents.trader.perception import perceive
from agents.trader.proposer import Proposer
from agents.trader.referee import Verdict, answer_by_rule, judge
from agents.trader.scene import Notice, Scene
from agents.world import World, Worlds
from parley.agent import Request
from parley.errors import ModelError
from parley.model import Model
from react.orders import ATTEMPTS

log = logging.getLogger(__name__)

T = TypeVar("T")

NO_CALL = Notice(type="invalid-action-name", details="your last answer held no call")
_ANY_ADAPTER: TypeAdapter[Any] = TypeAdapter(Any)


@dataclass
class TurnRunner:
    request: Request
    server_id: int
    worlds: Worlds
    model: Model
    proposer: Proposer
    reasoning: list[str] = field(default_factory=list)
    model_error: ModelError | None = None

    async def change(self, rule: Callable[[World], T], result: Any) -> T:
        """Applies a rule to the world exactly once, however often the request is resumed.

        `result` is the rule's return type, which is needed to read its value back from the journal.
        """
        stored = await self.worlds.change(
            self.server_id,
            lambda world: _ANY_ADAPTER.dump_python(rule(world), mode="json"),
            self.request.journal,
        )
        adapter: TypeAdapter[T] = TypeAdapter(result)
        return adapter.validate_python(stored)

    async def respond_to_words(
        self, context: TradeContext, history: dict[str, Any]
    ) -> list[Verdict]:
        """Has the model read the partner's words and act. After a mistake it gets one retry.

        `react.orders.propose` repeats a question that has had no effect. Here the calls before the
        mistake have changed the world, so the retry gets a new scene.
        """
        if replies := await self._read_reply_to_offer(context):
            return replies
        verdicts: list[Verdict] = []
        notices: list[Notice] = []
        for _ in range(ATTEMPTS):
            done = [verdict for verdict in verdicts if verdict.status == "done"]
            so_far = {"doneThisTurn": [verdict.details for verdict in done]} if done else {}
            state = await self.change(
                lambda world: perceive(world, context, is_new_subject=True).as_json(),
                dict[str, Any],
            )
            scene = Scene.model_validate(state | history | so_far | {"system": notices})
            verdicts += (latest := await self._take_turn(context, scene, done))
            if self.model_error and not verdicts:
                raise self.model_error
            notices = [_notice(v) for v in latest if _is_models_fault(v)] if latest else [NO_CALL]
            if not notices or any(map(_is_answer, latest)):
                break
        return verdicts

    async def answer_offer(self, context: TradeContext) -> list[Verdict]:
        """Answers another trader's offer: by the model if there is a choice, and else by rule."""

        def scene_state(world: World) -> dict[str, Any] | None:
            return perceive(world, context).as_json() if has_choice(world, context) else None

        verdicts = []
        if state := await self.change(scene_state, dict[str, Any] | None):
            verdicts = await self._take_turn(context, Scene.model_validate(state))
        return verdicts + await self.change(lambda w: answer_by_rule(w, context), list[Verdict])

    async def _read_reply_to_offer(self, context: TradeContext) -> list[Verdict]:
        """Reads the partner's words as a reply to the trader's standing offer.

        Returns nothing if there is no such offer, or if the words are about something else.
        """

        def scene_state(world: World) -> dict[str, Any] | None:
            return perceive(world, context).as_json() if context.own_offer(world) else None

        if not (state := await self.change(scene_state, dict[str, Any] | None)):
            return []
        verdicts = await self._take_turn(context, Scene.model_validate(state))
        if self.model_error:
            raise self.model_error
        return [each for each in verdicts if each.is_reading and not _is_models_fault(each)]

    async def _take_turn(
        self, context: TradeContext, scene: Scene, done: Sequence[Verdict] = ()
    ) -> list[Verdict]:
        try:
            proposal, _ = await self.proposer.propose(self.model, scene, self.request.budget)
        except ModelError as error:
            log.warning("The model is unavailable: %s", error)
            # The turn still takes its place in the journal, with no calls, since a failed model
            # call is not replayed.
            self.model_error, proposal = error, Proposal([])
        self.reasoning.append(proposal.reasoning)
        handled = [verdict.call for verdict in done if verdict.action in ("take", "drop")]
        calls = [call for call in proposal.calls if call not in handled]
        return await self.change(lambda world: judge(world, context, scene, calls), list[Verdict])


def _is_answer(verdict: Verdict) -> bool:
    return verdict.status == "done" and bool(verdict.said or verdict.offer or verdict.is_reading)


def _is_models_fault(verdict: Verdict) -> bool:
    """Whether the model made a mistake, as opposed to the customer asking for the impossible."""
    return bool(verdict.trouble) and not (verdict.is_reading and verdict.trouble == "conflict")


def _notice(verdict: Verdict) -> Notice:
    assert verdict.trouble
    return Notice(type=verdict.trouble, during=str(verdict.call)[:300], details=verdict.details)
