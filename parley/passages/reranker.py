"""Keeps a small model from passages that do not bear on the question.

Such a model nearly always finds something to quote, even in a document on another subject. A
capable one declines by itself, and it understands wordings that the reranker does not.
"""

from collections.abc import Sequence
from pathlib import PurePath
from typing import TypedDict

from parley.memory.client import OnDemandWorker
from parley.model import Model
from parley.passages.citations import Excerpt
from parley.settings import Settings

MOST_SCORED = 6  # the search's best, which are about as many as a small model is shown
LEAST_SCORE = -4.0
LEAST_COSINE = 0.35
PATIENCE = 60  # seconds, which at first use include a download


class Measures(TypedDict):
    scores: list[float]  # the reranker's, for each passage
    cosine: float | None  # of the question and the nearest passage. None without the embedder
    is_factual: bool  # nearer in meaning to a quiz's questions than to everyday requests


class Reranker:
    def __init__(self, settings: Settings, model: Model) -> None:
        self._worker = None
        if settings.reranker_model and model.has_aids:
            loss = "RERANKER_MODEL: the model gets the passages as the search found them."
            module = "parley.passages.reranker_worker"
            models = settings.reranker_model, settings.embedding_model
            self._worker = OnDemandWorker(module, *models, loss=loss)

    async def sift(self, question: str, excerpts: Sequence[Excerpt]) -> list[Excerpt]:
        """The best first, or none if none bears on the question.

        Where the reranker cannot tell, they stay as they are, and the model decides.
        """
        best = excerpts[:MOST_SCORED]
        if not (best and (measures := await self._measure(question, best))):
            return list(excerpts)
        scores, cosine = measures["scores"], measures["cosine"]
        if max(scores) >= LEAST_SCORE:
            order = sorted(range(len(best)), key=scores.__getitem__, reverse=True)
            return [*(best[index] for index in order), *excerpts[MOST_SCORED:]]
        # Both models rate "can i take my sandwich in" beside "No food by the pool" as low as they
        # do another subject, and a summary too. Their no can be trusted only on a question of fact.
        is_unrelated = measures["is_factual"] and cosine is not None and cosine < LEAST_COSINE
        return [] if is_unrelated else list(excerpts)

    async def close(self) -> None:
        if self._worker:
            await self._worker.close()

    async def _measure(self, question: str, excerpts: Sequence[Excerpt]) -> Measures | None:
        texts = [f"{_subject(each)}\n{each.text}" for each in excerpts]
        pairs = {"question": question, "texts": texts}
        return await self._worker.ask(pairs, PATIENCE) if self._worker else None


def _subject(excerpt: Excerpt) -> str:
    return PurePath(excerpt.title).stem.replace("_", " ")
