"""What has been said in a session, and why it ended."""

from enum import StrEnum
from typing import Any, Literal

from pydantic import BaseModel

from agents.society.message_format import read_instruction, read_solution

Side = Literal["user", "assistant"]


class Ending(StrEnum):
    TASK_DONE = "task_done"
    ROUND_LIMIT = "round_limit"
    TOKEN_LIMIT = "token_limit"
    OTHER_LIMIT = "other_limit"  # time, calls or money
    STOPPED = "stopped"
    FAILED = "failed"  # the model or the other bot did not answer
    # Failures of the conversation. The side is corrected once before a failure ends the session.
    ROLE_FLIP = "role_flip"
    INSTRUCTION_ECHOED = "instruction_echoed"
    EMPTY_PROMISE = "empty_promise"
    NO_INSTRUCTION = "no_instruction"
    THANKS_LOOP = "thanks_loop"
    REPETITION = "repetition"


class Round(BaseModel):
    """The user's message and the assistant's reply, both with their labels."""

    user: str
    assistant: str

    @property
    def instruction(self) -> str:
        return read_instruction(self.user).text

    @property
    def input(self) -> str:
        return read_instruction(self.user).input

    @property
    def solution(self) -> str:
        return read_solution(self.assistant)


class Note(BaseModel):
    """What a person said to steer the session."""

    round: int  # the number of the round that follows the note, from 1
    text: str


class Fault(BaseModel):
    """A message that a guard turned down. It is in no round, and so not in the result."""

    round: int
    side: Side
    kind: Ending
    said: str


class Record(BaseModel):
    original_task: str
    task: str
    user_role: str = ""
    assistant_role: str = ""
    most_rounds: int = 1
    plan: str = ""
    rounds: list[Round] = []
    notes: list[Note] = []
    faults: list[Fault] = []
    overruled: list[int] = []  # rounds that went against a note, and are left out of the result
    to_redo: list[int] = []  # the rounds that were overruled since the latest round
    unanswered: str = ""  # the user's latest message, until there is a solution to it
    ending: Ending | None = None
    detail: str = ""  # which limit, or what failed
    tokens: int = 0

    @property
    def next_round(self) -> int:
        return len(self.rounds) + 1

    @property
    def standing(self) -> dict[int, Round]:
        """The rounds that no note has overruled, by their numbers."""
        return {n: round for n, round in enumerate(self.rounds, 1) if n not in self.overruled}

    @property
    def result(self) -> str:
        """The accepted solutions under their instructions.

        No model writes this, so it holds only what was said, and a stopped session has one too.
        """
        return "\n\n".join(
            f"**{number}. {' '.join(round.instruction.split())}**\n{round.solution}"
            for number, round in enumerate(self.standing.values(), 1)
        )

    def overrule(self, round: int) -> None:
        self.overruled.append(round)
        self.to_redo.append(round)

    def notes_before(self, round: int) -> list[str]:
        return [note.text for note in self.notes if note.round == round]

    def to_json(self) -> dict[str, Any]:
        internal = {"most_rounds", "to_redo", "unanswered", "ending"}
        plain = self.model_dump(mode="json", exclude=internal)
        rounds = [
            {"instruction": round.instruction, "input": round.input, "solution": round.solution}
            for round in self.rounds
        ]
        return plain | {"rounds": rounds, "termination_reason": self.ending, "result": self.result}
