"""From one message to its reply: read it, or have a model read it, and then act."""

import re
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from agents.louise import orders, reports, stages
from agents.louise.farmstead import Books, Farmstead
from agents.louise.intent import Intent
from agents.louise.labour import Labour
from agents.louise.markers import without_markers
from agents.louise.mind import Mind
from agents.louise.orders import Taken
from agents.louise.reports import Report
from agents.louise.situation import SITUATION, Situation, survey
from agents.louise.written import read_written
from parley.agent import Button, Reply, Request
from parley.errors import CallFailed

LONGEST_MESSAGE = 2000
SELLING_PATIENCE = 150  # seconds, since only a request can call the buyer


@dataclass(frozen=True)
class Farmer:
    """What all her conversations share."""

    kind: str
    farmstead: Farmstead
    mind: Mind
    labour: Labour
    first_stage: int
    patience: float


class Conversation:
    def __init__(self, farmer: Farmer, request: Request, server_id: int) -> None:
        self._farmer = farmer
        self._name = farmer.farmstead.name
        self._request = request
        self._server_id = server_id
        self._change = partial(farmer.farmstead.change, server_id, journal=request.journal)

    async def reply(self) -> Reply:
        if len(self._request.text) > LONGEST_MESSAGE:
            return Reply(f"I can take in {LONGEST_MESSAGE:,} characters at a time.", "gave_up")
        if not (text := without_markers(self._request.text)):
            return Reply("I did not catch that. Tell me in words.", "gave_up")
        name = re.escape(self._name)
        text = re.sub(rf"^@?{name}[,:]? |,? @?{name}(?=[.!?]*$)", "", text, flags=re.I)
        situation = SITUATION.validate_python(await self._change(self._survey))
        written = read_written(text, situation)
        try:
            intent = written or await self._farmer.mind.read(text, self._request, situation)
        except CallFailed as failure:
            return Reply(str(failure), "gave_up")
        if intent.may_forget:
            return _offer_to_forget(intent.may_forget, situation)
        if intent.control:
            report = await self._obey(intent.control, intent.number, situation)
        else:
            report = await self._consider(text, intent, situation, is_models=not written)
        files = await reports.illustrate(self._farmer.farmstead, self._server_id, report)
        return Reply(report["text"], report["status"], files)

    def _survey(self, books: Books) -> Any:
        books.knowledge.reach(self._farmer.first_stage)
        return SITUATION.dump_python(survey(books, self._name), mode="json")

    async def _obey(self, word: str, number: int | None, situation: Situation) -> Report:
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
        taken = await self._change(
            lambda books: orders.control(books, self._name, self._request, word, number)
        )
        return await self._see_through(taken, situation)

    async def _consider(
        self, text: str, intent: Intent, situation: Situation, is_models: bool
    ) -> Report:
        studied = await self._change(lambda books: orders.study(books, intent, text, self._request))
        report: Report = {"text": "", "status": "answered", "route": []}
        if studied["is_refused"]:
            report["status"] = "gave_up"
        elif intent.plan:
            report = await self._act(text, intent, situation, is_models)
        # Her own words may promise what was then refused.
        is_refused = report["status"] == "gave_up" and studied["stage"] >= stages.ONE_STEP
        lines = ["" if is_refused else intent.words, *studied["lines"], report["text"]]
        if not any(lines) and studied["stage"] == situation.stage:
            lines.append("I did not follow that. Could you say it another way?")
        if situation.stage < stages.FLUENT:
            lines.append(reports.of_stage(studied["stage"]))
        report["text"] = "\n".join(filter(None, lines))
        return report

    async def _act(
        self, goal: str, intent: Intent, situation: Situation, is_models: bool
    ) -> Report:
        aside = ""
        if intent.partner and situation.stage == stages.FLUENT:
            plan, aside = await self._share(intent.plan, intent.partner)
            intent = replace(intent, plan=plan)
        taken = await self._change(
            lambda books: orders.take_order(
                books, self._name, self._request, goal, intent, is_models
            )
        )
        report = await self._see_through(taken, situation)
        report["text"] = f"{aside}\n{report['text']}".strip()
        return report

    async def _share(self, plan: str, partner: str) -> tuple[str, str]:
        """Her own share of the plan, and what to say of his."""
        peers = await self._request.chat.peers()
        free = [peer.name for peer in peers if peer.kind == self._farmer.kind and not peer.absence]
        if partner not in free or self._request.asker.agent == partner:
            return plan, f"No farmer called {partner[:40]} is free, so I work alone."
        hers, his = await self._change(
            lambda books: orders.shares(books, plan, self._name, partner)
        )
        if not his:
            return plan, "That is no job for two, so I do it alone."

        def his_tasks(books: Books) -> list[int]:
            tasks = books.tasks.queue() + books.tasks.results()
            return [task.number for task in tasks if task.farmer == partner]

        before = await self._change(his_tasks)
        try:
            await self._request.chat.ask(partner, his, "We split this job.")
        except CallFailed as failure:
            return plan, f"{str(failure).rstrip('.')}, so I work alone."
        if set(await self._change(his_tasks)) <= set(before):
            return plan, f"{partner.capitalize()} did not take a share, so I work alone."
        return hers, f"{partner.capitalize()} has a share of this: `{his[:300]}`"

    async def _see_through(self, taken: Taken, situation: Situation) -> Report:
        if "report" in taken:
            return taken["report"]
        patience = self._farmer.patience
        if self._request.asker.agent in situation.farmers:
            patience = 0  # she is waiting to begin her own share
        elif taken["sells"]:
            patience = max(patience, SELLING_PATIENCE)
        labour = self._farmer.labour
        return await labour.attend(self._request, self._server_id, taken["number"], patience)


def _offer_to_forget(name: str, situation: Situation) -> Reply:
    """A model may misread a remark, and a skill that is forgotten is lost to the whole server."""
    if name not in situation.skills:
        return Reply(f'I know no skill called "{name[:40]}".', "gave_up")
    text = f"Shall I forget **{name}** for good? Then say `forget {name}`."
    return Reply(text, buttons=[Button("Forget it", f"forget skill {name}")])
