"""A scene for `parley ask --scene`: a file with one message, command or click on each line."""

from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictInt, ValidationError

from parley.errors import SetupError
from parley.settings import read_text
from playground.drafts import LARGEST_FILE, MOST_FILES
from playground.messages import Upload

KEYS = {
    "message": ("text", "reply_to", "files"),
    "command": ("options", "files", "form"),
    "menu": ("on", "form"),
    "click": ("on", "form"),
}


class _Written(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    author: str = Field(alias="from", min_length=1, max_length=32)
    text: str = ""
    reply_to: StrictInt | None = None
    files: list[str] = Field(default=[], max_length=MOST_FILES)
    moderator: StrictBool = False
    command: str = ""
    options: dict[str, StrictBool | StrictInt | str] = {}
    menu: str = ""
    click: str = ""
    on: StrictInt | None = None
    form: dict[str, str] | None = None


@dataclass(frozen=True)
class Line:
    number: int  # in the file, from 1
    author: str
    text: str
    reply_to: int | None
    uploads: list[Upload]
    is_moderator: bool  # which its author then is throughout
    command: str
    options: dict[str, object]  # of the command
    menu: str  # a command in the Apps menu of a message
    click: str  # a button's label
    on: int | None  # the line whose message or answer a menu or a click is for. Else the latest
    form: dict[str, str] | None  # what to write in the form that opens

    @property
    def action(self) -> str:
        """As people would name it. Empty for a message."""
        return f"/{self.command}" if self.command else self.menu or self.click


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
        said = written.author, written.text, written.reply_to, uploads, written.moderator
        # A command's file is named among its options, and listed in its files.
        files = dict(zip(written.files, uploads, strict=True))
        options: dict[str, object] = {
            key: files.get(str(each), each) for key, each in written.options.items()
        }
        done = written.command.lstrip("/"), options, written.menu, written.click
        lines[number] = Line(number, *said, *done, written.on, written.form)
    if not lines:
        raise SetupError(f"{path} has no messages.")
    return list(lines.values())


def _check(written: _Written, earlier: dict[int, Line], bots: list[str]) -> None:
    if written.author.lower() in bots:
        raise ValueError(f'from: "{written.author}" is a bot, and each line is by a person')
    actions = [key for key in ("command", "menu", "click") if getattr(written, key)]
    if not (actions or written.text or written.files):
        raise ValueError("a message needs a text or files")
    kind = actions[0] if actions else "message"
    for key in sorted(written.model_fields_set - {"author", "moderator", kind, *KEYS[kind]}):
        raise ValueError(f"{key}: a {kind} cannot have that")
    if written.reply_to is not None and (
        written.reply_to not in earlier or earlier[written.reply_to].action
    ):
        raise ValueError(f"reply_to: there is no message on an earlier line {written.reply_to}")
    if written.on is not None and written.on not in earlier:
        raise ValueError(f"on: there is no earlier line {written.on}")


def _upload(name: str, folder: Path) -> Upload:
    """A file is looked for beside the scene, and then in the working folder."""
    path = folder / name if (folder / name).exists() else Path(name)
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise ValueError(f"files: {name} is over Discord's {LARGEST_FILE // 2**20} MiB")
        return path.name, path.read_bytes()
    except OSError as error:
        raise ValueError(f"files: {name}: {error.strerror}") from None
