"""What code passes on from other agents' results, since a model's copy of it cannot be trusted."""

from collections.abc import Sequence

from parley.agent import Peer
from parley.memory.words import stems
from parley.passages.citations import SOURCE
from react.transcript import Transcript

CITING_KINDS = ("librarian", "scout")


def sources_cited(transcript: Transcript, peers: Sequence[Peer]) -> list[str]:
    """The sources of the quotes that those agents checked, as notes."""
    citing = {peer.name for peer in peers if peer.kind in CITING_KINDS}
    results = [action.output for action in transcript.actions if action.agent in citing]
    lines = [line for result in results for line in result.split("\n") if line.startswith(SOURCE)]
    return [line.removeprefix("-# ") for line in dict.fromkeys(lines)]


def planners_replies(transcript: Transcript, peers: Sequence[Peer]) -> list[str]:
    """Its own words say exactly what was set, and for when."""
    planners = {peer.name for peer in peers if peer.kind == "planner"}
    return [each.output for each in transcript.actions if each.agent in planners and each.output]


def planner_got_it_all(question: str, transcript: Transcript, peers: Sequence[Peer]) -> bool:
    """Whether every keyword of the request went to Planner, which leaves none for another step."""
    actions, wanted = transcript.actions, stems(question)
    passed_on = stems(" ".join(action.input for action in actions))
    is_only_planner = 0 < len(actions) == len(planners_replies(transcript, peers))
    return is_only_planner and wanted <= passed_on
