"""What code passes on from other agents' results, since a model's copy of it cannot be trusted."""

from collections.abc import Sequence

from parley.agent import Peer
from react.citing import SOURCE
from react.transcript import Transcript

CITING_KINDS = ("librarian", "scout")


def sources_cited(transcript: Transcript, peers: Sequence[Peer]) -> list[str]:
    """The sources of the quotes that those agents checked, as notes."""
    citing = {peer.name for peer in peers if peer.kind in CITING_KINDS}
    results = [action.output for action in transcript.actions if action.agent in citing]
    lines = [line for result in results for line in result.split("\n") if line.startswith(SOURCE)]
    return [line.removeprefix("-# ") for line in dict.fromkeys(lines)]


def planners_reply(transcript: Transcript, peers: Sequence[Peer]) -> str | None:
    """If only Planner was asked, its own words say exactly what was set, and for when."""
    planners = {peer.name for peer in peers if peer.kind == "planner"}
    actions = transcript.actions
    if actions and all(action.agent in planners and action.output for action in actions):
        return "\n".join(action.output for action in actions)
    return None
