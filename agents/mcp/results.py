"""A tool's result, as the text and the files of a reply."""

import base64
import json
import mimetypes
from contextlib import suppress
from typing import TYPE_CHECKING

from parley.agent import File
from parley.errors import CallFailed
from parley.replies import LARGEST_FILE, TOO_LARGE
from parley.text import clean
from parley.tool_output import readable

if TYPE_CHECKING:
    from mcp.types import CallToolResult

LARGEST_RESULT = 3 * LARGEST_FILE  # bytes of files


def read_result(result: "CallToolResult") -> tuple[str, list[File]]:
    """Raises CallFailed for a text that could not be sent even as a file."""
    texts: list[str] = []
    files: list[File] = []

    def checked(text: str) -> str:
        if len(text) + sum(map(len, texts)) > LARGEST_FILE:
            raise CallFailed(TOO_LARGE)
        return text

    def attach(data: str, kind: str | None) -> None:
        room = min(LARGEST_FILE, LARGEST_RESULT - sum(len(file.data) for file in files))
        if len(data) * 3 // 4 - 2 > room:
            texts.append("(A file that came with this is too large to send.)")
            return
        ending = mimetypes.guess_extension(kind or "") or ".bin"
        try:
            files.append(File(f"result-{len(files) + 1}{ending}", base64.b64decode(data)))
        except ValueError:
            texts.append("(A file that came with this is damaged.)")

    for part in result.content:
        if part.type == "text":
            texts.append(readable(checked(part.text)))
        elif part.type == "image" or part.type == "audio":
            attach(part.data, part.mime_type)
        elif part.type == "resource_link":
            texts.append(f"{part.name}: {part.uri}")
        elif hasattr(part.resource, "blob"):
            attach(part.resource.blob, part.resource.mime_type)
        else:
            texts.append(checked(part.resource.text))
    said = [part.text for part in result.content if part.type == "text"]
    if (data := result.structured_content) is not None and not _repeats(data, said):
        texts.append(readable(checked(json.dumps(data, ensure_ascii=False))))
    return clean("\n".join(texts)).strip(), files


def _repeats(data: object, texts: list[str]) -> bool:
    """Servers should send the data as text too. What is no object gets wrapped in one."""
    if texts and data == {}:
        return True
    if isinstance(data, dict) and len(data) == 1 and _repeats(next(iter(data.values())), texts):
        return True
    if isinstance(data, list) and 0 < len(data) == len(texts):  # each item may have its own text
        return all(map(_is_written_as, data, texts)) or _is_written_as(data, texts[0])
    return any(_is_written_as(data, text) for text in texts)


def _is_written_as(data: object, text: str) -> bool:
    with suppress(ValueError, RecursionError):
        return bool(data == text or data == json.loads(text))
    return False
