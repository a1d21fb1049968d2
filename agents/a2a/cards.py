"""What the team is told of the other agent. A card's words go into a prompt, so they are few."""

from typing import TYPE_CHECKING

from parley.examples import Example

if TYPE_CHECKING:
    from a2a.types import AgentCard

LONGEST_DESCRIPTION, LONGEST_EXAMPLE = 400, 200  # characters
MOST_EXAMPLES = 3


def description_in(card: "AgentCard") -> str:
    skills = ", ".join(skill.name for skill in card.skills if skill.name)
    text = f"{card.description} Skills: {skills}." if skills else card.description
    return _one_line(text)[:LONGEST_DESCRIPTION]


def examples_in(card: "AgentCard") -> list[Example]:
    """The first of each skill, before the second of any."""
    ranked = [pair for skill in card.skills for pair in enumerate(skill.examples[:MOST_EXAMPLES])]
    lines = [_one_line(text) for _, text in sorted(ranked, key=lambda pair: pair[0])]
    fitting = dict.fromkeys(line for line in lines if 0 < len(line) <= LONGEST_EXAMPLE)
    return [Example(request=line) for line in fitting][:MOST_EXAMPLES]


def _one_line(text: str) -> str:
    return " ".join(text.replace("\0", "").split())
