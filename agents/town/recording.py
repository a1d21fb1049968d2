"""A run as a file of JSON lines: the town and its seed, and then each answer as it is given."""

import json
from collections import deque
from pathlib import Path
from typing import TextIO

from pydantic import BaseModel, ValidationError

from agents.town.answer_shapes import Answer
from agents.town.migrations import without_dropped_key
from agents.town.responder import Responder
from agents.town.scene import Scene
from agents.town.workflow import Step
from parley.errors import SetupError
from parley.settings import read_text


class Header(BaseModel):
    file: str
    source: str
    seed: int
    ticks: int


class Entry(BaseModel):
    asked: str
    answers: list[Answer]


def _asked(scene: Scene, step: Step) -> str:
    return f"tick {scene.town.tick}, {scene.actor or 'narrator'}, {step.prompt}"


class Recorder:
    def __init__(self, responder: Responder, file: TextIO, header: Header) -> None:
        self._responder = responder
        self._file = file
        print(json.dumps(header.model_dump()), file=file, flush=True)

    async def answer(self, scene: Scene, step: Step) -> list[Answer]:
        answers = await self._responder.answer(scene, step)
        entry = Entry(asked=_asked(scene, step), answers=answers)
        print(json.dumps(entry.model_dump()), file=self._file, flush=True)
        return answers


class Replay:
    """Answers from a recording. When that ends, it asks `fallback`, if one is set."""

    def __init__(self, path: Path) -> None:
        self.fallback: Responder | None = None
        self._path = path
        self._entries: deque[Entry] = deque()
        first, *lines = read_text(path).strip().split("\n")
        number = 1
        try:
            self.header = Header.model_validate_json(first)
            self.header.source = without_dropped_key(self.header.source)
            for line in lines:
                number += 1
                self._entries.append(Entry.model_validate_json(line))
        except ValidationError:
            raise SetupError(f"{path}, line {number}: this was not written by --record") from None

    async def answer(self, scene: Scene, step: Step) -> list[Answer]:
        asked = _asked(scene, step)
        if not self._entries:
            if self.fallback:
                return await self.fallback.answer(scene, step)
            raise SetupError(f"{self._path} ends before {asked}. Add --record to go on from there.")
        entry = self._entries.popleft()
        if entry.asked != asked or any(each.keys() != step.answer.keys() for each in entry.answers):
            raise SetupError(f"{self._path} is of another run: its answer does not fit {asked}")
        return entry.answers
