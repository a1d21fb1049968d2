"""What a model's turn can lead to: calls, a final answer, or a mistake."""

from dataclasses import dataclass

from react.transcript import Action


@dataclass(frozen=True)
class Act:
    """Call these agents, all at once."""

    actions: list[Action]
    observation: str = ""  # on the previous step's results
    kind: str = ""  # as the model named it


@dataclass(frozen=True)
class Finish:
    answer: str  # empty if the model is to write it outside the JSON
    thought: str = ""
    observation: str = ""
    kind: str = ""  # of the answer that is still to be written


@dataclass(frozen=True)
class Mistake:
    """Nothing can be done with the model's output. It is told why, and tries again."""

    problem: str


Step = Act | Finish | Mistake
