"""How saved answers and gaps read in a message. What people asked stays plain text."""

import re
from collections.abc import Sequence

from agents.librarian.saved_answers import SavedAnswer
from parley.agent import File, Reply, Request
from parley.store.gaps import Gap

LONGEST_IN_A_RECEIPT = 350  # characters
MOST_LINKS = 2
MOST_OTHER_WORDINGS = 2
LABELLED = re.compile(r"^-# (?:[\w-]+: )?Saved answer (\d{1,15}), by ", re.MULTILINE)


def plain(text: str, longest: int = 150) -> str:
    """On one line, with no markup and no live link."""
    text = " ".join(text.split())
    text = text if len(text) <= longest else text[: longest - 1] + "…"
    return re.sub(r"[*_~|`\[\]\\]", r"\\\g<0>", text).replace("://", ":\u200b//")


def label(answer: SavedAnswer) -> str:
    return f"Saved answer {answer.id}, {plain(answer.credit)}"


def saved_for_all(id: int) -> str:
    return f"Saved as answer {id}. Everyone in this server who asks now gets it."


def given(answer: SavedAnswer, request: Request) -> Reply:
    """A caller's model may reword it, so a caller also gets the text to show as it is."""
    if not request.asker.agent:
        return Reply(answer.text, receipts=[label(answer)], takes_votes=True)
    if len(answer.text) <= LONGEST_IN_A_RECEIPT and "\n" not in answer.text:
        return Reply(answer.text, receipts=[f"{label(answer)}: {answer.text}"])
    file = File(f"saved-answer-{answer.id}.md", answer.text.encode())
    return Reply(answer.text, files=[file], receipts=[f"{label(answer)}: see {file.name}"])


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def tally(gap: Gap) -> str:
    down = gap.count - gap.unanswered
    causes = [f"{gap.unanswered:,} not answered"] * bool(gap.unanswered)
    causes += [f"{down:,} voted down"] * bool(down)
    return f"{', '.join(causes)}, from {counted(gap.people, 'person', 'people')}"


def other_wordings(gap: Gap) -> list[str]:
    wordings = {each.question.casefold(): each.question for each in gap.askings}
    wordings.pop(gap.question.casefold(), None)
    return list(wordings.values())[:MOST_OTHER_WORDINGS]


def gap_lines(found: Sequence[Gap], first: int = 1) -> list[str]:
    lines = []
    for number, gap in enumerate(found, first):
        links = " ".join(each.link for each in gap.askings[:MOST_LINKS])
        lines += [f"**{number}. {plain(gap.question)}**", f"-# {tally(gap)}: {links}"]
        lines += [f"-# Also asked as: {plain(each, 80)}" for each in other_wordings(gap)]
        lines += [f"-# A voter's reason: {plain(each)}" for each in gap.reasons]
    return lines
