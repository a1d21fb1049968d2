"""Fixed prompts on disk, as the engine has read them. The methods block, and raise OSError.

Each is the engine's own file, NAME.state, and NAME.json with its tokens and that file's checksum.
The second is written last, so a prompt whose saving was interrupted is not found.
"""

import hashlib
import json
import secrets
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from parley.local.engine_client import Tokens
from parley.local.slots import shared

MOST_BYTES = 2 * 10**9  # the default team's prompts take 0.8 GB


@dataclass
class SavedPrompt:
    name: str
    tokens: Tokens
    checksum: str
    is_checked: bool = False
    is_new: bool = False  # saved by this run of the engine

    @property
    def file(self) -> str:
        return f"{self.name}.state"


class SavedPrompts:
    def __init__(self, folder: Path, identity: str) -> None:
        """`identity` stands for the model and the engine. Nothing of another's is found."""
        self._folder = folder
        self._prefix = _digest(identity)
        self._prompts: list[SavedPrompt] = []
        for note in folder.glob(f"{self._prefix}-*.json"):
            with suppress(OSError, ValueError, LookupError, TypeError):
                fields = json.loads(note.read_bytes())
                if note.stem == self._name_of(tokens := tuple(fields["tokens"])):
                    self._prompts.append(SavedPrompt(note.stem, tokens, fields["checksum"]))

    def closest_to(self, prompt: Tokens) -> tuple[SavedPrompt | None, int]:
        """With the number of tokens that it spares. This one does not touch the disk."""
        found = [(saved, shared(saved.tokens, prompt)) for saved in self._prompts]
        return max(found, key=lambda each: each[1], default=(None, 0))

    def check(self, saved: SavedPrompt) -> None:
        """Before each use, which also keeps it from being the next to make room."""
        path = self._folder / saved.file
        if not (saved.is_checked or _checksum(path) == saved.checksum):
            raise OSError(f"{path} is damaged")
        saved.is_checked = True
        path.touch()

    def new_file(self) -> str:
        """For the engine to save into. Another Parley may be saving the same prompt."""
        return f"{secrets.token_hex(8)}.part"

    def add(self, file: str, tokens: Tokens) -> None:
        name, path = self._name_of(tokens), self._folder / file
        saved = SavedPrompt(name, tokens, _checksum(path), is_checked=True, is_new=True)
        path = path.replace(self._folder / saved.file)
        note = {"tokens": tokens, "checksum": saved.checksum}
        path.with_suffix(".json").write_text(json.dumps(note), "utf-8")
        self._prompts = [*self._prompts, saved]
        self._make_room()

    def remove(self, file: str) -> None:
        self._prompts = [saved for saved in self._prompts if saved.file != file]
        for path in ((self._folder / file).with_suffix(".json"), self._folder / file):
            with suppress(OSError):
                path.unlink()

    def _make_room(self) -> None:
        """What was used longest ago goes first, whichever model it is for."""
        files = {path: path.stat() for path in self._folder.iterdir() if path.suffix != ".json"}
        size = 0
        for path in sorted(files, key=lambda path: -files[path].st_mtime):
            if (size := size + files[path].st_size) > MOST_BYTES:
                self.remove(path.name)

    def _name_of(self, tokens: Tokens) -> str:
        return f"{self._prefix}-{_digest(json.dumps(tokens))}"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
