"""The record of a run. Code owns it: a model adds thoughts, but never a tool's output."""

from dataclasses import dataclass, field
from typing import Any

from react.tools import Tool


@dataclass
class Action:
    thoughts: str
    tool: Tool
    input: str  # of a tool with typed arguments, those as JSON
    output: str = ""  # the tool's reply, and nothing else
    observation: str = ""  # the model's comment on that reply
    failure: str = ""  # why there is no reply
    is_faulty: bool = False  # whether the reply is an error that a corrected call can avoid

    @property
    def gist(self) -> tuple[str, str]:
        """Equal for two actions that ask the same thing of the same tool."""
        # Typed arguments are already in one form, and may hold code in which spaces matter.
        return self.tool.name, "".join(self.input.split()) if self.tool.takes_text else self.input

    def to_json(self) -> dict[str, str]:
        return {
            "Thoughts": self.thoughts,
            "Action": self.tool.name,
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
