"""A scene for `parley ask --scene`: a file with one message on each line, as JSON."""

from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, StrictInt, ValidationError

from parley.errors import SetupError
from parley.settings import read_text
from playground.drafts import LARGEST_FILE, MOST_FILES
from playground.messages import Upload


class _Written(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    author: str = Field(alias="from", min_length=1, max_length=32)
    text: str = ""
    reply_to: StrictInt | None = None
    files: list[str] = Field(default=[], max_length=MOST_FILES)


@dataclass(frozen=True)
class Line:
    number: int  # in the file, from 1
    author: str
    text: str
    reply_to: int | None
    uploads: list[Upload]


def read_scene(path: Path, bots: list[str]) -> list[Line]:
    """Checks every line before any is played. Raises SetupError."""
    lines: dict[int, Line] = {}
    for number, text in enumerate(read_text(path).split("\n"), 1):
        if not text.strip():
            continue
        try:
            written = _Written.model_validate_json(text)
            _check(written, lines, bots)
            uploads = [_upload(name, path.parent) for name in written.files]
        except ValidationError as invalid:
            problem = invalid.errors()[0]
            where = "".join(f"{key}: " for key in problem["loc"][:1])
            raise SetupError(f"{path}, line {number}: {where}{problem['msg']}") from None
        except ValueError as fault:
            raise SetupError(f"{path}, line {number}: {fault}") from None
        lines[number] = Line(number, written.author, written.text, written.reply_to, uploads)
    if not lines:
        raise SetupError(f"{path} has no messages.")
    return list(lines.values())


def _check(written: _Written, earlier: dict[int, Line], bots: list[str]) -> None:
    if written.author.lower() in bots:
        raise ValueError(f'from: "{written.author}" is a bot, and each line is by a person')
    if not (written.text or written.files):
        raise ValueError("a message needs a text or files")
    if written.reply_to is not None and written.reply_to not in earlier:
        raise ValueError(f"reply_to: there is no message on an earlier line {written.reply_to}")


def _upload(name: str, folder: Path) -> Upload:
    """A file is looked for beside the scene, and then in the working folder."""
    path = folder / name if (folder / name).exists() else Path(name)
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise ValueError(f"files: {name} is over Discord's {LARGEST_FILE // 2**20} MiB")
        return path.name, path.read_bytes()
    except OSError as error:
        raise ValueError(f"files: {name}: {error.strerror}") from None
