"""Takes one message to its reply: code or a model reads it, and then the farmer acts on it."""

import re
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from agents.louise import orders, reports, stages
from agents.louise.consent import confirmed
from agents.louise.intent import Intent
from agents.louise.markers import without_markers
from agents.louise.model_planner import ModelPlanner
from agents.louise.orders import LessonResult, OrderResult
from agents.louise.reports import Report
from agents.louise.runner import TaskRunner
from agents.louise.situation import SITUATION, Situation, read_situation
from agents.louise.storage import FarmData, FarmStore
from agents.louise.text_commands import read_command
from parley.agent import Reply, Request
from parley.approval import NotApproved
from parley.errors import CallFailed

MAX_MESSAGE_LENGTH = 2000
# Seconds; a sale must happen within a request, so that she can call the buyer.
SALE_TIMEOUT = 150
ONLY_TALK = "I did no work, and learnt nothing new."
NOTHING_TO_LEARN = "I found nothing in that which I can learn."


@dataclass(frozen=True)
class Farmer:
    """The objects and options that all of one farmer's conversations share."""

    kind: str
    farm_store: FarmStore
    planner: ModelPlanner
    runner: TaskRunner
    first_stage: int
    patience: float


class Conversation:
    def __init__(self, farmer: Farmer, request: Request, server_id: int) -> None:
        self._farmer = farmer
        self._name = farmer.farm_store.name
        self._request = request
        self._server_id = server_id
        self._change = partial(farmer.farm_store.change, server_id, journal=request.journal)

    async def reply(self) -> Reply:
        if len(self._request.text) > MAX_MESSAGE_LENGTH:
            return Reply(f"I can take in {MAX_MESSAGE_LENGTH:,} characters at a time.", "gave_up")
        if not (text := without_markers(self._request.text)):
            return Reply("I did not catch that. Tell me in words.", "gave_up")
        name = re.escape(self._name)
        text = re.sub(rf"^@?{name}[,:]? |,? @?{name}(?=[.!?]*$)", "", text, flags=re.I)
        situation = SITUATION.validate_python(await self._change(self._read_situation))
        written = read_command(text, situation)
        try:
            intent = written or await self._farmer.planner.read(text, self._request, situation)
            intent = await confirmed(self._request, intent, situation, is_written_out=bool(written))
        except NotApproved as answer:
            return Reply(str(answer), receipts=self._receipts("Nothing was done."))
        except CallFailed as failure:
            return Reply(str(failure), "gave_up")
        if intent.control:
            report = await self._run_control(intent.control, intent.number, situation)
        else:
            report = await self._apply_intent(text, intent, situation, is_from_model=not written)
        files = await reports.illustrate(self._farmer.farm_store, self._server_id, report)
        receipts = self._receipts(report.get("receipt", ""))
        return Reply(report["text"], report["status"], files, receipts=receipts)

    def _receipts(self, line: str) -> list[str]:
        """A person reads the same in the reply's text."""
        return [line] if line and self._request.asker.agent else []

    def _read_situation(self, data: FarmData) -> Any:
        data.knowledge.raise_stage(self._farmer.first_stage)
        return SITUATION.dump_python(read_situation(data, self._name), mode="json")

    async def _run_control(self, word: str, number: int | None, situation: Situation) -> Report:
        if word == "status":
            return {"text": reports.of_situation(situation), "status": "answered", "route": []}
        if word == "skills":
            return {
                "text": reports.of_skills(situation.skills, situation.stage),
                "status": "answered",
            }
        if word == "tasks":
            text = await self._change(
                lambda b: reports.of_queues(b.tasks.queue(), b.tasks.results())
            )
            return {"text": text, "status": "answered"}
        result = await self._change(
            lambda data: orders.control(data, self._name, self._request, word, number)
        )
        return await self._run_and_report(result, situation)

    async def _apply_intent(
        self, text: str, intent: Intent, situation: Situation, is_from_model: bool
    ) -> Report:
        learnt = await self._change(
            lambda data: orders.apply_lesson(data, intent, text, self._request, situation)
        )
        report: Report = {"text": "", "status": "answered", "route": []}
        if learnt["is_refused"]:
            report["status"] = "gave_up"
        elif intent.plan:
            report = await self._act(text, intent, situation, is_from_model)
        cannot_work = report["status"] == "gave_up" and learnt["stage"] >= stages.ONE_STEP
        # After a refusal, the model's words may promise the work or give thanks for the lesson.
        words = "" if cannot_work or learnt["is_refused"] else intent.words
        lines = [_objection(intent, situation, learnt) or words, *learnt["lines"], report["text"]]
        if not (learnt["lines"] or report["text"]) and learnt["stage"] == situation.stage:
            lines[0] = lines[0] or "I did not follow that. Could you say it another way?"
            lines.append(f"-# {ONLY_TALK}")
            report["receipt"] = ONLY_TALK
        if situation.stage < stages.FLUENT:
            lines.append(reports.of_stage(learnt["stage"]))
        report["text"] = "\n".join(filter(None, lines))
        return report

    async def _act(
        self, goal: str, intent: Intent, situation: Situation, is_from_model: bool
    ) -> Report:
        aside = ""
        if intent.partner and situation.stage == stages.FLUENT:
            plan, aside = await self._share(intent.plan, intent.partner)
            intent = replace(intent, plan=plan)
        result = await self._change(
            lambda data: orders.take_order(
                data, self._name, self._request, goal, intent, is_from_model
            )
        )
        report = await self._run_and_report(result, situation)
        report["text"] = f"{aside}\n{report['text']}".strip()
        return report

    async def _share(self, plan: str, partner: str) -> tuple[str, str]:
        """Asks the partner to take a share. Returns her own plan, and a sentence for the reply."""
        peers = await self._request.chat.peers()
        free = [peer.name for peer in peers if peer.kind == self._farmer.kind and not peer.absence]
        if partner not in free or self._request.asker.agent == partner:
            return plan, f"No farmer called {partner[:40]} is free, so I work alone."
        hers, his = await self._change(lambda data: orders.shares(data, plan, self._name, partner))
        if not his:
            return plan, "That is no job for two, so I do it alone."

        def his_tasks(data: FarmData) -> list[int]:
            tasks = data.tasks.queue() + data.tasks.results()
            return [task.number for task in tasks if task.farmer == partner]

        before = await self._change(his_tasks)
        try:
            await self._request.chat.ask(partner, his, "We split this job.")
        except CallFailed as failure:
            return plan, f"{str(failure).rstrip('.')}, so I work alone."
        if set(await self._change(his_tasks)) <= set(before):
            return plan, f"{partner.capitalize()} did not take a share, so I work alone."
        return hers, f"{partner.capitalize()} has a share of this: `{his[:300]}`"

    async def _run_and_report(self, result: OrderResult, situation: Situation) -> Report:
        if "report" in result:
            return result["report"]
        patience = self._farmer.patience
        if self._request.asker.agent in situation.farmers:
            patience = 0  # the farmer who asked is waiting to begin her own share
        elif result["sells"]:
            patience = max(patience, SALE_TIMEOUT)
        runner = self._farmer.runner
        return await runner.run_in_request(
            self._request, self._server_id, result["number"], patience
        )


def _objection(intent: Intent, situation: Situation, learnt: LessonResult) -> str:
    """What she says in place of the model's words, after a lesson that she did not take."""
    if intent.topic:
        return stages.objection(situation.stage, intent.topic)
    has_effect = learnt["lines"] or learnt["stage"] > situation.stage or intent.plan
    return NOTHING_TO_LEARN if intent.is_lesson and not has_effect else ""
