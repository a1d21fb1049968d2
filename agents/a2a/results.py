"""What a task has produced, as the text and the files of a reply."""

import itertools
import json
import mimetypes
import re
from collections.abc import Iterable, Sequence

from a2a.types import Part, Task
from google.protobuf.json_format import MessageToDict

from agents.scout.fetching import Fetcher
from parley.agent import File
from parley.errors import CallFailed
from parley.passages.attachments import MOST_FILES
from parley.tool_output import readable

LONGEST_NAME = 100  # characters


def text_in(parts: Iterable[Part], between: str = "\n") -> str:
    """`between` joins neighbouring texts. In an artifact, they are the pieces of a stream."""
    blocks: list[str] = []
    for kind, alike in itertools.groupby(parts, lambda part: part.WhichOneof("content")):
        if kind == "text":
            blocks.append(between.join(part.text for part in alike))
        elif kind == "data":
            blocks += [readable(_as_json(part)) for part in alike]
    return "\n".join(blocks).strip()


def text_of(task: Task) -> str:
    """Its artifacts so far, and then what its status says."""
    texts = [text_in(each.parts, between="") for each in task.artifacts]
    texts.append(text_in(task.status.message.parts))
    return "\n\n".join(dict.fromkeys(filter(None, texts)))


async def read_task(task: Task, fetcher: Fetcher) -> tuple[str, list[File], list[str]]:
    """Its text, its files, and a line for each file that was left out."""
    parts = [*(part for each in task.artifacts for part in each.parts), *task.status.message.parts]
    return text_of(task), *await _files_in(parts, fetcher)


def _as_json(part: Part) -> str:
    """Protobuf has only floats, and would make seat 42 into seat 42.0."""

    def number(text: str) -> float:
        return int(text[:-2]) if text.endswith(".0") else float(text)

    data = json.loads(json.dumps(MessageToDict(part.data)), parse_float=number)
    return json.dumps(data, ensure_ascii=False)


async def _files_in(parts: Sequence[Part], fetcher: Fetcher) -> tuple[list[File], list[str]]:
    offered = [part for part in parts if part.WhichOneof("content") in ("raw", "url")]
    files: list[File] = []
    notes = [f"I took {MOST_FILES} of its {len(offered)} files."] * (len(offered) > MOST_FILES)
    for number, part in enumerate(offered[:MOST_FILES], 1):
        data, kind = part.raw, part.media_type
        if part.HasField("url"):
            try:
                download = await fetcher.fetch(part.url)
            except CallFailed as why:
                notes.append(f"I did not fetch its file number {number}: {why}.")
                continue
            data, kind = download.data, kind or download.content_type
        files.append(File(_name(part.filename, kind, number), data))
    return files, notes


def _name(given: str, media_type: str, number: int) -> str:
    name = re.sub(r"[^\w. -]", "_", re.split(r"[/\\]", given)[-1])[-LONGEST_NAME:].strip(". ")
    return name or f"result-{number}{mimetypes.guess_extension(media_type) or '.bin'}"
