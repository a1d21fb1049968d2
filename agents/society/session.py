"""A role-playing session: the user instructs and the assistant solves, until there is an ending."""

import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Protocol

import yaml

from agents.society.config import LONGEST_ROLE, SessionConfig
from agents.society.guards import assistant_fault, user_fault, words
from agents.society.message_format import (
    is_task_done,
    read_instruction,
    read_solution,
    write_instruction,
)
from agents.society.model_pool import PlayersByPart
from agents.society.player import SPECIFIED_WORDS
from agents.society.record import Ending, Fault, Note, Record, Round, Side
from parley.budget import Budget
from parley.errors import STOPPED, CallFailed, LimitReached, ModelError

CORRECTIONS = yaml.safe_load(Path(__file__).with_name("corrections.yaml").read_bytes())
CRITIC_OPTIONS = 3  # how many instructions the critic picks from
LONGEST_CHECKED_SOLUTION = 200  # characters; a longer solution is not worth a call to check it
DEFAULT_ROLES = ("Client", "Expert")  # for roles that the model failed to name


class SessionHost(Protocol):
    """Connects a session to its assistant and its person, in Discord or in a program."""

    async def solve(self, record: Record, message: str) -> str:
        """Returns the assistant's reply to the user's message."""

    async def notes(self) -> list[str]:
        """Returns the notes that people have sent since the last call."""

    async def choose(self, options: Sequence[str]) -> int | None:
        """Returns the index of the option that the person picks, or None if they pick none."""


class _Ended(Exception):
    def __init__(self, ending: Ending) -> None:
        self.ending = ending


class Session:
    def __init__(
        self,
        config: SessionConfig,
        players: PlayersByPart,
        host: SessionHost,
        budget: Budget,
        guards: bool = True,
    ) -> None:
        self.record = new_record(config)
        self._config = config
        self._players = players
        self._host = host
        self._budget = budget
        self._guards = guards

    async def open(self) -> None:
        """Settles the roles, the task and the plan."""
        record, specifier = self.record, self._players["specifier"]
        async with self._recording_ending():
            if not (record.user_role and record.assistant_role):
                user, assistant = map(_role, await specifier.choose_roles(record))
                record.user_role = record.user_role or user or DEFAULT_ROLES[0]
                record.assistant_role = record.assistant_role or assistant or DEFAULT_ROLES[1]
            if self._config.specify:
                record.task = within_words(await specifier.specify(record)) or record.task
            if self._config.planner:
                record.plan = await self._players["planner"].plan(record)

    async def step(self) -> None:
        """Adds a round to the record, or an ending, or both."""
        record = self.record
        async with self._recording_ending():
            await self._apply_notes()
            record.unanswered = await self._instruction()
            # A note that arrived while the user was declaring the task done is still followed.
            while is_task_done(record.unanswered) and await self._apply_notes():
                record.unanswered = await self._instruction()
            if is_task_done(record.unanswered):
                raise _Ended(Ending.TASK_DONE)
            solution = await self._solution(record.unanswered)
            record.rounds.append(Round(user=record.unanswered, assistant=solution))
            record.unanswered, record.to_redo = "", []
            if len(record.rounds) == record.most_rounds:
                await self._apply_notes()  # a note can still overrule earlier rounds
                raise _Ended(Ending.ROUND_LIMIT)

    async def _apply_notes(self) -> bool:
        """Records new notes, and overrules each solution that conflicts with them.

        Returns whether there were any.
        """
        record, notes = self.record, await self._host.notes()
        record.notes += [Note(round=record.next_round, text=text) for text in notes]
        for number, round in record.standing.items() if notes else ():
            if await self._players["user"].conflicts(record, round.solution, notes):
                record.overrule(number)
        return bool(notes)

    async def _instruction(self) -> str:
        correction = ""
        while True:
            said = await self._players["user"].instruct(self.record, correction)
            if not (fault := self._user_fault(said)):
                break
            correction = self._correct("user", fault, said)
        if self._config.critic:
            said = await self._pick(await self._options(said))
        return said if is_task_done(said) else write_instruction(said)

    async def _solution(self, instruction: str) -> str:
        message = instruction
        while True:
            said = await self._host.solve(self.record, message)
            if not (fault := await self._assistant_fault(said, instruction)):
                return said
            message = f"Note: {self._correct('assistant', fault, said)}\n{instruction}"

    async def _assistant_fault(self, said: str, asked: str) -> Ending | None:
        if not self._guards:
            return None
        fault = assistant_fault(said, asked, list(self.record.standing.values()))
        if fault or len(solution := read_solution(said)) > LONGEST_CHECKED_SOLUTION:
            return fault
        instruction = read_instruction(asked).text
        return await self._players["user"].check_substance(self.record, instruction, solution)

    def _user_fault(self, said: str) -> Ending | None:
        if not self._guards or is_task_done(said):
            return None
        # After a person's note, it is right to ask for the same thing again.
        since = max((note.round for note in self.record.notes), default=1)
        return user_fault(said, [each for n, each in self.record.standing.items() if n >= since])

    def _correct(self, side: Side, kind: Ending, said: str) -> str:
        """Records a failure, and returns the correction to send to that side.

        The session ends instead if that side has already failed in this way, or in this round.
        """
        record = self.record
        theirs = [fault for fault in record.faults if fault.side == side]
        record.faults.append(Fault(round=record.next_round, side=side, kind=kind, said=said))
        if any(fault.kind == kind or fault.round == record.next_round for fault in theirs):
            raise _Ended(kind)
        return str(CORRECTIONS[side][kind])

    async def _options(self, first: str) -> list[str]:
        options = [first]
        for _ in range(CRITIC_OPTIONS - 1):
            said = await self._players["user"].instruct(self.record, others=options)
            if not self._user_fault(said) and words(said) not in map(words, options):
                options.append(said)
        return options

    async def _pick(self, options: list[str]) -> str:
        """Returns the option that the critic picks, or the first if it picks none."""
        if len(options) == 1:
            return options[0]
        if self._config.critic == "person":
            return options[await self._host.choose(options) or 0]
        return options[await self._players["critic"].judge(self.record, options) or 0]

    @asynccontextmanager
    async def _recording_ending(self) -> AsyncIterator[None]:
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


def new_record(config: SessionConfig) -> Record:
    return Record(
        original_task=config.task,
        task=config.task,
        user_role=config.user_role.strip(),
        assistant_role=config.assistant_role.strip(),
        most_rounds=config.rounds,
    )


def within_words(task: str) -> str:
    """Cuts a specified task to the word limit, at the end of a sentence if there is one."""
    kept = " ".join(task.split()[:SPECIFIED_WORDS])
    sentences = re.match(r".*[.!?](?= |$)", kept)
    return sentences[0] if sentences and task.split()[SPECIFIED_WORDS:] else kept


def _role(name: str) -> str:
    return " ".join(name.split()).strip(" .*")[:LONGEST_ROLE]
