"""Finds the saved answer to a question. The model only chooses, so the answer stays as written."""

import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from agents.librarian.saved_answers import SavedAnswer, SavedAnswers
from parley.agent import Request
from parley.budget import Budget
from parley.completions import Question, strict_object, turn
from parley.errors import CallFailed
from parley.memory.client import OnDemandWorker
from parley.model import Model
from parley.model.json_objects import object_with
from parley.model.tokens import shortened
from parley.prompts import load_prompt

INSTRUCTIONS = load_prompt(__file__, "choosing.jinja").render()
SEARCH_IS_DOWN = "My search is not working just now. Try again in a minute."
QUESTIONS_SHOWN = 3  # of each answer
SHARE = 12  # of the model's room, for each text that it is shown
LONGEST_REPLY = 200  # tokens


class Chosen(BaseModel):
    number: int = Field(alias="Number")


class Chooser:
    def __init__(self, worker: OnDemandWorker, model: Model) -> None:
        self._worker = worker
        self._model = model

    async def find(
        self, saved: SavedAnswers, question: str, request: Request, is_for_all: bool = False
    ) -> SavedAnswer | None:
        """Among those that may be given where the request was made, or only those for everyone."""

        async def look() -> tuple[bool, list[dict[str, Any]]]:
            if not (readerships := await saved.readerships()):
                return False, []
            channels = None if is_for_all else request.channels
            open_ones = [
                id for id in readerships if id and channels and await channels.may_quote(id)
            ]
            exact = [a for a in await saved.to(question) if a.private_to in (None, *open_ones)]
            found = exact or await self.nearest(saved, question, open_ones)
            return bool(exact), list(map(asdict, found))

        is_exact, found = await request.journal.once("saved answers", look)
        shown = [SavedAnswer(**each) for each in found]
        return shown[0] if is_exact else await choose(shown, question, self._model, request.budget)

    async def by_model(
        self, saved: SavedAnswers, question: str, budget: Budget, without: str | None
    ) -> SavedAnswer | None:
        """What the model chooses for everyone, even if the question is saved word for word."""
        shown = await self.nearest(saved, question, without=without)
        return await choose(shown, question, self._model, budget)

    async def nearest(
        self,
        saved: SavedAnswers,
        question: str,
        channel_ids: Sequence[int] = (),
        without: str | None = None,
    ) -> list[SavedAnswer]:
        """At most five, each with only its nearest questions."""
        search = {"text": question, "server_id": saved.server_id, "channel_ids": channel_ids}
        search |= {"is_choosy": self._model.has_aids, "without": without}
        if (ranked := await self._worker.ask({"saved": search}, None)) is None:
            raise CallFailed(SEARCH_IS_DOWN)
        questions = dict(ranked)
        found = await saved.among(list(questions))
        return [replace(each, questions=questions[each.id][:QUESTIONS_SHOWN]) for each in found]


async def choose(
    shown: Sequence[SavedAnswer], question: str, model: Model, budget: Budget | None
) -> SavedAnswer | None:
    if not shown:
        return None
    longest = model.room // SHARE
    entries = [
        {"Number": number, "For": [shortened(text, longest) for text in each.questions]}
        | {"Answer": shortened(each.text, longest)}
        for number, each in enumerate(shown, 1)
    ]
    lines = [*(json.dumps(e, ensure_ascii=False) for e in entries), f"New question: {question}"]
    messages = [turn("system", INSTRUCTIONS), Question("\n".join(lines), question)]
    schema = strict_object({"Number": {"type": "integer", "enum": [*range(len(shown) + 1)]}})
    said = await model.complete(messages, budget, max_tokens=LONGEST_REPLY, schema=schema)
    try:
        number = Chosen.model_validate(object_with(said.text, "Number")).number
    except ValidationError:
        return None
    return dict(enumerate(shown, 1)).get(number)
