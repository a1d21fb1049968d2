"""A role-playing session: the user instructs and the assistant solves, until there is an ending."""

import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Protocol

import yaml

from agents.society.brief import LONGEST_ROLE, Brief
from agents.society.cast import Cast
from agents.society.guards import assistant_fault, user_fault, words
from agents.society.player import SPECIFIED_WORDS
from agents.society.record import Ending, Fault, Note, Record, Round, Side
from agents.society.turns import is_verdict, read_instruction, read_solution, write_instruction
from parley.budget import Budget
from parley.errors import STOPPED, CallFailed, LimitReached, ModelError

CORRECTIONS = yaml.safe_load(Path(__file__).with_name("corrections.yaml").read_bytes())
OPTIONS = 3  # that the critic picks among
LONGEST_EMPTY_TALK = 200  # characters; a longer solution is not worth a call to check it
STAND_INS = ("Client", "Expert")  # for roles that the model failed to name


class Room(Protocol):
    """Where a session takes place: a thread in Discord, or a program."""

    async def solve(self, record: Record, message: str) -> str:
        """The assistant's reply to the user's message."""

    async def notes(self) -> list[str]:
        """What people have said to steer since this was last asked."""

    async def choose(self, options: Sequence[str]) -> int | None:
        """The index of the message that the person picks."""


class _Ended(Exception):
    def __init__(self, ending: Ending) -> None:
        self.ending = ending


class Session:
    def __init__(
        self, brief: Brief, cast: Cast, room: Room, budget: Budget, guards: bool = True
    ) -> None:
        self.record = new_record(brief)
        self._brief = brief
        self._cast = cast
        self._room = room
        self._budget = budget
        self._guards = guards

    async def open(self) -> None:
        """Settles the roles, the task and the plan."""
        record, specifier = self.record, self._cast["specifier"]
        async with self._until_ended():
            if not (record.user_role and record.assistant_role):
                user, assistant = map(_role, await specifier.choose_roles(record))
                record.user_role = record.user_role or user or STAND_INS[0]
                record.assistant_role = record.assistant_role or assistant or STAND_INS[1]
            if self._brief.specify:
                record.task = within_words(await specifier.specify(record)) or record.task
            if self._brief.planner:
                record.plan = await self._cast["planner"].plan(record)

    async def step(self) -> None:
        """Adds a round to the record, or an ending, or both."""
        record = self.record
        async with self._until_ended():
            await self._hear_notes()
            record.unanswered = await self._instruction()
            # A person who spoke while the verdict was being written still gets their say.
            while is_verdict(record.unanswered) and await self._hear_notes():
                record.unanswered = await self._instruction()
            if is_verdict(record.unanswered):
                raise _Ended(Ending.TASK_DONE)
            solution = await self._solution(record.unanswered)
            record.rounds.append(Round(user=record.unanswered, assistant=solution))
            record.unanswered, record.to_redo = "", []
            if len(record.rounds) == record.most_rounds:
                await self._hear_notes()  # too late to be followed, but not to overrule
                raise _Ended(Ending.ROUND_LIMIT)

    async def _hear_notes(self) -> bool:
        """Takes in what people have said, and drops each solution that it overrules."""
        record, notes = self.record, await self._room.notes()
        record.notes += [Note(round=record.next_round, text=text) for text in notes]
        for number, round in record.standing.items() if notes else ():
            if await self._cast["user"].conflicts(record, round.solution, notes):
                record.overrule(number)
        return bool(notes)

    async def _instruction(self) -> str:
        correction = ""
        while True:
            said = await self._cast["user"].instruct(self.record, correction)
            if not (fault := self._user_fault(said)):
                break
            correction = self._correct("user", fault, said)
        if self._brief.critic:
            said = await self._pick(await self._options(said))
        return said if is_verdict(said) else write_instruction(said)

    async def _solution(self, instruction: str) -> str:
        message = instruction
        while True:
            said = await self._room.solve(self.record, message)
            if not (fault := await self._assistant_fault(said, instruction)):
                return said
            message = f"Note: {self._correct('assistant', fault, said)}\n{instruction}"

    async def _assistant_fault(self, said: str, asked: str) -> Ending | None:
        if not self._guards:
            return None
        fault = assistant_fault(said, asked, list(self.record.standing.values()))
        if fault or len(solution := read_solution(said)) > LONGEST_EMPTY_TALK:
            return fault
        instruction = read_instruction(asked).text
        return await self._cast["user"].empty_talk(self.record, instruction, solution)

    def _user_fault(self, said: str) -> Ending | None:
        if not self._guards or is_verdict(said):
            return None
        # After a person's note, it is right to ask for the same thing again.
        since = max((note.round for note in self.record.notes), default=1)
        return user_fault(said, [each for n, each in self.record.standing.items() if n >= since])

    def _correct(self, side: Side, kind: Ending, said: str) -> str:
        """What to tell that side. Each is told once of each failure, and once in each round."""
        record = self.record
        theirs = [fault for fault in record.faults if fault.side == side]
        record.faults.append(Fault(round=record.next_round, side=side, kind=kind, said=said))
        if any(fault.kind == kind or fault.round == record.next_round for fault in theirs):
            raise _Ended(kind)
        return str(CORRECTIONS[side][kind])

    async def _options(self, first: str) -> list[str]:
        options = [first]
        for _ in range(OPTIONS - 1):
            said = await self._cast["user"].instruct(self.record, others=options)
            if not self._user_fault(said) and words(said) not in map(words, options):
                options.append(said)
        return options

    async def _pick(self, options: list[str]) -> str:
        """With no choice made, the user's first thought stands."""
        if len(options) == 1:
            return options[0]
        if self._brief.critic == "person":
            return options[await self._room.choose(options) or 0]
        return options[await self._cast["critic"].judge(self.record, options) or 0]

    @asynccontextmanager
    async def _until_ended(self) -> AsyncIterator[None]:
        record = self.record
        try:
            async with self._budget.watch():
                yield
        except _Ended as ended:
            record.ending = ended.ending
        except LimitReached as limit:
            if str(limit) == STOPPED:
                record.ending = Ending.STOPPED
            else:
                is_tokens = " tokens" in str(limit)
                record.ending = Ending.TOKEN_LIMIT if is_tokens else Ending.OTHER_LIMIT
                record.detail = str(limit)
        except (ModelError, CallFailed) as failure:
            record.ending, record.detail = Ending.FAILED, str(failure).rstrip(".")


def new_record(brief: Brief) -> Record:
    return Record(
        original_task=brief.task,
        task=brief.task,
        user_role=brief.user_role.strip(),
        assistant_role=brief.assistant_role.strip(),
        most_rounds=brief.rounds,
    )


def within_words(task: str) -> str:
    """A specified task, cut after the last sentence that fits."""
    kept = " ".join(task.split()[:SPECIFIED_WORDS])
    sentences = re.match(r".*[.!?](?= |$)", kept)
    return sentences[0] if sentences and task.split()[SPECIFIED_WORDS:] else kept


def _role(name: str) -> str:
    return " ".join(name.split()).strip(" .*")[:LONGEST_ROLE]
