"""Which of many agents or tools bear on a question, by meaning and by shared words."""

import re
from collections.abc import Sequence

from parley.agent import Request
from parley.memory import Memory
from parley.memory.words import keywords, match_words

WORDS_WEIGHT = 0.3  # beside a cosine. It lifts the rare names that an embedder does not know
MOST_CLAUSES = 3
LONGEST_QUERY = 1000
CLAUSE_END = re.compile(r"[?.!;]\s+|,? (?:and|then) ")


class Relevance:
    def __init__(self, memory: Memory, request: Request) -> None:
        self._memory = memory
        self._journal = request.journal

    async def scores(self, query: str, texts: Sequence[str]) -> list[float]:
        """About 0 for a text on another subject, and from 0.4 up for one on the same."""

        async def measure() -> list[float]:
            words = match_words(query[:LONGEST_QUERY], texts)
            if (cosines := await self._memory.similarities(query, texts)) is None:
                return words
            return [a + WORDS_WEIGHT * b for a, b in zip(cosines, words, strict=True)]

        return await self._journal.once("relevance", measure)

    async def best(self, query: str, texts: Sequence[str], count: int) -> list[int]:
        """Their indexes, the best first. Each clause of the question gets its share of them."""
        clauses = [part for part in CLAUSE_END.split(query) if len(keywords(part)) > 1]
        queries = [query, *clauses[-MOST_CLAUSES:]] if len(clauses) > 1 else [query]
        rankings = []
        for each in queries:
            scores = await self.scores(each, texts)
            rankings.append(sorted(range(len(texts)), key=scores.__getitem__, reverse=True))
        in_turn = (index for place in zip(*rankings, strict=True) for index in place)
        return list(dict.fromkeys(in_turn))[:count]
