"""Takes a question apart for a small model, and narrows down whom each part could be for."""

from dataclasses import dataclass, field

from agents.controller import wording
from agents.controller.briefing import Briefing
from parley.agent import Peer
from react.relevance import profile

# The kinds that owners add. A sum about apples is not for the trader, but one about the time in
# Tokyo may be for a clock.
ADDED_KINDS = ("external", "mcp", "prompt", "python")
POSSIBLE, LIKELY, SURE = 0.2, 0.3, 0.5  # relevance
MOST_CANDIDATES = 3


@dataclass(frozen=True)
class Errand:
    text: str
    candidates: list[Peer] = field(default_factory=list)  # besides the maths agent, the best first
    relevance: float = 0  # of the first
    is_settled: bool = False  # whether the first is to be asked, whatever the model thinks


async def plan(question: str, briefing: Briefing) -> list[Errand]:
    """One errand, unless the parts of the question are for different agents."""
    others = [peer for peer in briefing.shown if not peer.absence and peer.kind != "wolfram"]
    if not others:
        return [Errand(question)]
    if len(parts := wording.parts_of(question)) > 1:
        errands = [await _errand(part, others, briefing) for part in parts]
        if len({e.candidates[0].name if e.relevance >= LIKELY else "" for e in errands}) > 1:
            return errands
    return [await _errand(question, others, briefing)]


async def _errand(text: str, others: list[Peer], briefing: Briefing) -> Errand:
    by_name = {peer.name: peer for peer in others}
    if found := wording.addressed(text, list(by_name)):
        return Errand(found[1], [by_name[found[0]]], 1, is_settled=True)
    least = -1.0
    if has_figures := wording.has_figures(text):
        is_story = wording.STORY.search(text)
        words = set() if is_story else set(text.lower().replace("?", " ").rstrip(".").split())
        others = [peer for peer in others if peer.kind in ADDED_KINDS or peer.name in words]
        least = SURE if is_story else POSSIBLE
        if not others or wording.is_bare_sum(text):
            return Errand(text)
    scores = await briefing.relevance.scores(text, list(map(profile, others)))
    ranked = sorted(zip(scores, others, strict=True), key=lambda pair: -pair[0])
    best = ranked[0][0]
    # One that is far behind the best would only be a chance for the model to go wrong.
    least = max(least, best - POSSIBLE)
    candidates = [peer for score, peer in ranked[:MOST_CANDIDATES] if score >= least]
    is_settled = best >= SURE and len(candidates) == 1 and not has_figures
    return Errand(text, candidates, best if candidates else 0, is_settled)
