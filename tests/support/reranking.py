"""Stands in for the reranker's process, so that a test needs no download."""

from parley.memory.client import OnDemandWorker


def score_by(monkeypatch, score, cosine=0.0, is_factual=True):
    """`score` takes the question and a passage. It holds for agents that start after this call."""

    class Scripted(OnDemandWorker):
        async def ask(self, pairs, seconds):
            scores = [score(pairs["question"], text) for text in pairs["texts"]]
            return {"scores": scores, "cosine": cosine, "is_factual": is_factual}

    monkeypatch.setattr("parley.passages.reranker.OnDemandWorker", Scripted)
