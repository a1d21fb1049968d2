"""A request's files: attached, pointed at, pasted as code blocks, or from earlier."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import PurePath

from agents.analyst.calls import BLOCK, Mend
from parley.agent import Attachment, Exchange, File, Request
from parley.documents.reader import SAVE_AS
from parley.errors import CallFailed
from parley.passages.attachments import MOST_READ, held

LARGEST_LOAD = 100_000_000  # bytes, of all the files together
LONGEST_NAME = 60
PASTED = {"csv": "pasted.csv", "tsv": "pasted.tsv"}
PASTED_PROGRAM = "pasted.py"


@dataclass
class Files:
    data: dict[str, bytes] = field(default_factory=dict)  # by name
    new: list[str] = field(default_factory=list)  # those that are not from earlier
    pasted: list[str] = field(default_factory=list)  # those that are in the request's own text
    notes: list[str] = field(default_factory=list)

    def programs(self, only_new: bool = False) -> list[str]:
        return [name for name in (self.new if only_new else self.data) if is_program(name)]


def is_program(name: str) -> bool:
    return name.lower().endswith(".py")


async def gather(request: Request) -> Files:
    """A file that is sent again replaces the earlier one of its name."""
    own = list(_blocks(request.text))
    pointed = [each for q in reversed(request.quoted) for each in [*q.files, *_blocks(q.text)]]
    new = [*request.files, *own, *pointed]
    earlier = _earlier(request)
    files = Files()
    for each in [*new, *earlier]:
        name, is_new = safe_name(each.name), each in new
        if name == "transcript.json" or (name in files.data and not is_new):
            continue
        name = _unused(name, files)
        try:
            _check(each, files)
            files.data[name] = await each.read()
        except CallFailed as failure:
            files.notes.append(str(failure))
        else:
            files.new += [name] * is_new
            files.pasted += [name] * (each in own)
    return files


def _earlier(request: Request) -> list[Attachment]:
    """Of each name, the newest is first. Code that was pasted after a mend comes before that."""
    since = list(takewhile(lambda past: not _mends_pasted(past), reversed(request.history)))
    before = request.history[: len(request.history) - len(since)][::-1]
    return [
        *(each for past in since for each in _blocks(past.question)),
        *request.earlier_files,
        *(each for past in before for each in _blocks(past.question)),
    ]


def _mends_pasted(past: Exchange) -> bool:
    actions = past.transcript["Actions"] if past.transcript else []
    mends = (each["ActionInput"] for each in actions if each["Action"] == Mend.tool().name)
    return any(f'"{PASTED_PROGRAM}"' in arguments for arguments in mends)


def safe_name(name: str) -> str:
    """One that is a plain file's on every system."""
    path = PurePath(re.sub(r'[\x00-\x1f<>:"/\\|?*`]', "_", name).strip(". ") or "file")
    return path.stem[:LONGEST_NAME] + path.suffix[:10]


def _unused(name: str, files: Files) -> str:
    taken, path = {each.casefold() for each in files.data}, PurePath(name)
    names = (f"{path.stem}_{number}{path.suffix}" for number in range(2, len(taken) + 3))
    return next(each for each in (name, *names) if each.casefold() not in taken)


def _check(file: Attachment, files: Files) -> None:
    why = ""
    if SAVE_AS.get(ending := PurePath(file.name).suffix.lower()) == ".xlsx":
        why = f"I do not read {ending} files. Save it as .xlsx or CSV"
    elif len(files.data) == MOST_READ:
        why = f"I read up to {MOST_READ} files"
    elif sum(map(len, files.data.values())) + file.size > LARGEST_LOAD:
        why = f"I read up to {LARGEST_LOAD // 10**6} MB of files"
    if why:
        raise CallFailed(f"I did not read {file.name}: {why}.")


def _blocks(text: str) -> Iterator[Attachment]:
    for block in BLOCK.finditer(text):
        if (language := block["language"].lower()) != "sql":
            yield held(File(PASTED.get(language, PASTED_PROGRAM), block["code"].encode()))
