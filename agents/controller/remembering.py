"""The tool with which the model keeps a fact about the person."""

from parley.agent import Peer, Request
from parley.errors import CallFailed
from parley.memory import Memory

REMEMBER = Peer("remember", "tool", "Keeps a fact about the person. Copy their words.")
LONGEST_FACT = 400  # characters


class Remembering:
    """Only the person's own words are kept, so neither a model nor a tool can plant a memory."""

    def __init__(self, memory: Memory, request: Request) -> None:
        self.kept: list[str] = []
        self._memory = memory
        self._request = request

    async def __call__(self, fact: str) -> str:
        said = self._request.text
        if fact.rstrip(".").casefold() not in said.casefold():
            fact = said
        if not fact.strip(".") or len(fact) > LONGEST_FACT:
            raise CallFailed(f"Copy at most {LONGEST_FACT} characters of the person's message.")
        if fact not in self.kept:
            self.kept.append(fact)
            await self._memory.remember(self._request, fact)
        return "Kept."
