"""The record of a run. Code owns it: a model adds thoughts, but never a tool's output."""

import re
from dataclasses import dataclass, field
from typing import Any


@dataclass
class Action:
    thoughts: str
    agent: str
    input: str
    output: str = ""  # the callee's reply, and nothing else
    observation: str = ""  # the model's comment on that reply
    failure: str = ""  # why there is no reply
    needs: dict[str, "Action"] = field(default_factory=dict)  # by their numbers in the input

    @property
    def gist(self) -> tuple[str, str]:
        """Equal for two actions that ask the same thing of the same agent."""
        return self.agent, "".join(self.input.split())

    @property
    def result(self) -> str:
        """The value on the output's `Result:` line, if it has one."""
        found = re.search(r"^Result: (.+)", self.output, re.MULTILINE)
        return found[1] if found else ""

    def to_json(self) -> dict[str, str]:
        return {
            "Thoughts": self.thoughts,
            "Action": title(self.agent),
            "ActionInput": self.input,
            "ActionOutput": self.output,
            "Observation": self.observation or self.failure,
        }


@dataclass
class Transcript:
    question: str
    actions: list[Action] = field(default_factory=list)
    final_thought: str = ""
    final_answer: str = ""

    def to_json(self) -> dict[str, Any]:
        return {
            "Question": self.question,
            "Actions": [action.to_json() for action in self.actions],
            "FinalThought": self.final_thought,
            "FinalAnswer": self.final_answer,
        }


def title(agent: str) -> str:
    """An agent's name as people and models see it."""
    return agent.capitalize()
