"""Stands in for the reranker's process, so that a test needs no download."""

from parley.memory.client import OnDemandWorker


def score_by(monkeypatch, score):
    """`score` takes the question and a passage. It holds for agents that start after this call."""

    class Scripted(OnDemandWorker):
        async def ask(self, pairs, seconds):
            return [score(pairs["question"], text) for text in pairs["texts"]]

    monkeypatch.setattr("parley.passages.reranker.OnDemandWorker", Scripted)
