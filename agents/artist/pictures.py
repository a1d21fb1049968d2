"""The pictures that come with a request, and the kinds of picture that a provider takes."""

import mimetypes
import re
from collections.abc import Sequence

from parley.agent import Attachment, File, Request
from parley.errors import CallFailed
from parley.passages.attachments import PICTURE_SIGNS
from parley.replies import LARGEST_FILE

MOST_PICTURES = 4
ENDINGS = {"image/png": "png", "image/jpeg": "jpg", "image/webp": "webp"}


def pictures_in(request: Request) -> list[Attachment]:
    """Those that are attached, and then those of the last message pointed at that has any."""
    pointed_at = (list(filter(_is_picture, quote.files)) for quote in reversed(request.quoted))
    return [*filter(_is_picture, request.files), *next(filter(None, pointed_at), [])]


def type_of(data: bytes) -> str | None:
    """By its first bytes, since a name is often wrong."""
    return next((kind for kind in ENDINGS if re.match(PICTURE_SIGNS[kind], data, re.DOTALL)), None)


async def read_pictures(pictures: Sequence[Attachment]) -> list[File]:
    """Raises CallFailed, before anything is paid for."""
    if not pictures:
        raise CallFailed("Attach the picture to change, or reply to the message that has it.")
    if len(pictures) > MOST_PICTURES or max(each.size for each in pictures) > LARGEST_FILE:
        raise CallFailed(f"I take up to {MOST_PICTURES} pictures, of up to 10 MiB each.")
    files = [File(each.name, await each.read(), each.description) for each in pictures]
    for file in files:
        if not type_of(file.data):
            raise CallFailed(f"I cannot change {file.name}: it is not a PNG, JPEG or WebP picture.")
    return files


def _is_picture(file: Attachment) -> bool:
    kind = file.content_type or mimetypes.guess_type(file.name)[0] or ""
    return kind.startswith("image/") or file.name.lower().endswith(".webp")  # unknown before 3.13
