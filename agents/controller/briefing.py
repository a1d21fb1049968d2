"""All that a model is told besides the question, in either style."""

from collections.abc import Sequence
from dataclasses import dataclass

from parley.agent import Peer
from react.attachments import Material
from react.relevance import Relevance


@dataclass(frozen=True)
class Briefing:
    persona: str
    peers: Sequence[Peer]  # all who may be asked, the shown ones first
    shown: Sequence[Peer]
    material: Material
    memories: Sequence[str]  # in the person's own words
    relevance: Relevance

    @property
    def texts(self) -> list[str]:
        return [*(text for _, text in self.material.documents), *self.memories]
