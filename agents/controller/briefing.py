"""All that the model is told besides the question."""

from collections.abc import Sequence
from dataclasses import dataclass

from agents.controller.reading_back import HISTORY
from agents.controller.remembering import REMEMBER
from parley.agent import Peer, Quote
from parley.passages.attachments import Material


@dataclass(frozen=True)
class Briefing:
    name: str
    persona: str
    peers: Sequence[Peer]  # all who may be asked, the shown ones first
    shown: Sequence[Peer]
    material: Material
    memories: Sequence[str]  # in the person's own words
    room: int  # bytes of files, or of one step's results, that the model is shown
    quoted: Sequence[Quote] = ()  # what the person pointed at
    recent: Sequence[Quote] = ()  # the channel's last few messages

    @property
    def maths(self) -> str | None:
        """The name of the agent that calculates."""
        return self.of_kind("wolfram")

    def of_kind(self, kind: str) -> str | None:
        return next((p.name for p in self.shown if p.kind == kind and not p.absence), None)

    @property
    def remembers(self) -> bool:
        return REMEMBER in self.shown

    @property
    def reads_back(self) -> bool:
        return HISTORY in self.shown

    @property
    def texts(self) -> list[str]:
        files = [text for _, text in [*self.material.whole, *self.material.excerpts]]
        messages = [quote.text for quote in [*self.quoted, *self.recent]]
        return [self.persona, *files, *messages, *self.memories]
