"""Keeps a small model from passages that do not bear on the question.

Such a model nearly always finds something to quote, even in a document on another subject. A
capable one declines by itself, and it understands wordings that the reranker does not.
"""

import re
from collections.abc import Sequence
from pathlib import PurePath

from parley.memory.client import OnDemandWorker
from parley.memory.words import stems
from parley.model import Model
from parley.passages.citations import Excerpt
from parley.settings import Settings

MOST_SCORED = 6  # the search's best, which are about as many as a small model is shown
LEAST_SCORE = -4.0
NAMING_SHARE = 0.25  # of a question's keywords
PATIENCE = 60  # seconds, which at first use include a download
HEADING = re.compile(r'section "(.*)"')


class Reranker:
    def __init__(self, settings: Settings, model: Model) -> None:
        self._worker = None
        if settings.reranker_model and model.has_aids:
            loss = "RERANKER_MODEL: the model gets the passages as the search found them."
            module = "parley.passages.reranker_worker"
            self._worker = OnDemandWorker(module, settings.reranker_model, loss=loss)

    async def sift(self, question: str, excerpts: Sequence[Excerpt]) -> list[Excerpt]:
        """The best first. If none bears on the question, only those of a document that it names.

        Where the reranker cannot tell, they stay as they are, and the model decides.
        """
        best = excerpts[:MOST_SCORED]
        if not (best and (scores := await self._scores(question, best))):
            return list(excerpts)
        if max(scores) < LEAST_SCORE:
            # A request for a summary scores no better than one on another subject.
            return [each for each in excerpts if is_named(each, question)]
        order = sorted(range(len(best)), key=scores.__getitem__, reverse=True)
        return [*(best[index] for index in order), *excerpts[MOST_SCORED:]]

    async def close(self) -> None:
        if self._worker:
            await self._worker.close()

    async def _scores(self, question: str, excerpts: Sequence[Excerpt]) -> list[float] | None:
        texts = [f"{_subject(each)}\n{each.text}" for each in excerpts]
        pairs = {"question": question, "texts": texts}
        return await self._worker.ask(pairs, PATIENCE) if self._worker else None


def is_named(excerpt: Excerpt, question: str) -> bool:
    """Whether the question has its file's whole name, or is largely words of its name and heading.

    One shared word is not enough: a question on Josh Norman does not name `Normans.md`.
    """
    if PurePath(excerpt.title).name.casefold() in question.casefold():
        return True
    heading = found[1] if (found := HEADING.search(excerpt.place)) else ""
    asked = stems(question)
    shared = asked & stems(f"{_subject(excerpt)} {heading}")
    return bool(shared) and len(shared) >= NAMING_SHARE * len(asked)


def _subject(excerpt: Excerpt) -> str:
    return PurePath(excerpt.title).stem.replace("_", " ")
