"""What an agent replies with. Agents import these names from `parley.agent`."""

import base64
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal

LARGEST_FILE = 10 * 2**20  # bytes that Discord takes, of a file or of a text that is sent as one
TOO_LARGE = "The result is larger than 10 MiB, so I cannot send it. Ask for less at once."
# A file of an answer that has this description stays with the conversation, as a person's does.
REVISION = "A new version of a file from this conversation."

Status = Literal["answered", "gave_up", "stopped", "failed"]
UNANSWERED = {"gave_up": "Gave up on this call.", "failed": "Failed on this call."}


@dataclass(frozen=True)
class File:
    """A file that an agent sends."""

    name: str
    data: bytes
    description: str = ""  # a picture's alt text

    def packed(self) -> list[str]:
        """As JSON, for the journal."""
        return [self.name, base64.b64encode(self.data).decode(), self.description]

    @staticmethod
    def unpacked(packed: Sequence[str]) -> "File":
        return File(packed[0], base64.b64decode(packed[1]), *packed[2:])


@dataclass(frozen=True)
class Button:
    """Under a reply. When the person clicks it, it is as if they had said `text` to the agent."""

    label: str
    text: str  # up to 70 characters, with any arguments
    # With these, `text` names one of the agent's commands. The click runs that command, posts
    # nothing in the channel, and is answered in private.
    arguments: Mapping[str, str | int | bool] | None = None


@dataclass(frozen=True)
class Reply:
    text: str
    status: Status = "answered"
    files: Sequence[File] = ()
    transcript: Mapping[str, Any] | None = None
    buttons: Sequence[Button] = ()
    # Short lines that code wrote, and never a model, on what was really done. They are shown in
    # small print, and an agent that asked shows them under its own answer.
    receipts: Sequence[str] = ()
    takes_votes: bool = field(default=False, compare=False)  # on whether it helped a person
    # The question, if the agent looked for an answer and has none. Moderators see it as a gap.
    unanswered: str = field(default="", compare=False)

    def for_a_caller(self) -> "Reply":
        """A result carries no status, so a call that came to nothing says so in a receipt."""
        if self.receipts or self.status not in UNANSWERED:
            return self
        return replace(self, receipts=[UNANSWERED[self.status]])

    def packed(self) -> dict[str, Any]:
        """As JSON, for the journal."""
        files = [file.packed() for file in self.files]
        return {**vars(self), "files": files, "buttons": list(map(asdict, self.buttons))}

    @staticmethod
    def unpacked(packed: Mapping[str, Any]) -> "Reply":
        files = list(map(File.unpacked, packed["files"]))
        buttons = [Button(**button) for button in packed["buttons"]]
        return replace(Reply(**packed), files=files, buttons=buttons)
