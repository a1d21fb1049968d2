"""What a model can be shown of a request's files. Sizes are checked before any download."""

import base64
import mimetypes
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePath

from parley.agent import Attachment, File
from parley.errors import CallFailed

LARGEST_TEXT = 200_000
LARGEST_PICTURE = 5_000_000
MOST_PICTURES = 4
MOST_FILES = 8  # passed on from results to an answer
LARGEST_LOAD = 10 * 2**20  # of those together

PICTURE_SIGNS = {
    "image/png": rb"\x89PNG",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/gif": rb"GIF8",
    "image/webp": rb"RIFF....WEBP",
}
# Source code has too many content types to list, so this lists the types that are not text.
NOT_TEXT = re.compile(r"^(audio|font|video/(?!mp2t))|pdf|zip|tar$|compressed|document|msword|\.ms-")


@dataclass
class Material:
    documents: list[tuple[str, str]] = field(default_factory=list)  # each name and text
    pictures: list[str] = field(default_factory=list)  # as data URLs
    notes: list[str] = field(default_factory=list)  # for the person, on what was left out


async def read_files(files: Sequence[Attachment], can_see: bool, room: int) -> Material:
    """`room` is how many bytes of text the model is shown in all."""
    material = Material()
    for file in files:
        kind = file.content_type or mimetypes.guess_type(file.name)[0] or ""
        try:
            if kind.startswith("image/") and "svg" not in kind:
                material.pictures.append(await _picture(file, can_see, len(material.pictures)))
                continue
            whole = (await _text(file, kind, room)).encode()
        except CallFailed as failure:
            material.notes.append(str(failure))
            continue
        text = whole[:room].decode(errors="ignore")
        if len(whole) > room:
            material.notes.append(f"I read only the first {len(text):,} characters of {file.name}.")
            text += "\n(The rest is cut off.)"
        material.documents.append((file.name, text))
        room -= len(whole)
    return material


async def _picture(file: Attachment, can_see: bool, count: int) -> str:
    if not can_see:
        raise CallFailed(f"My model cannot see pictures, so I did not look at {file.name}.")
    if file.size > LARGEST_PICTURE or count == MOST_PICTURES:
        limit = f"{MOST_PICTURES} pictures of up to {LARGEST_PICTURE // 10**6} MB"
        raise CallFailed(f"I did not look at {file.name}: I take {limit}.")
    data = await file.read()
    for kind, sign in PICTURE_SIGNS.items():
        if re.match(sign, data, re.DOTALL):
            return f"data:{kind};base64,{base64.b64encode(data).decode()}"
    raise CallFailed(f"I did not look at {file.name}: it is not a PNG, JPEG, GIF or WebP picture.")


async def _text(file: Attachment, kind: str, room: int) -> str:
    not_text = CallFailed(f"I did not read {file.name}: it is neither plain text nor a picture.")
    # Windows gives .csv files Excel's content type.
    if NOT_TEXT.search(kind) and not file.name.lower().endswith(".csv"):
        raise not_text
    if file.size > LARGEST_TEXT:
        raise CallFailed(f"I did not read {file.name}: it is over {LARGEST_TEXT:,} bytes.")
    if room <= 0:
        raise CallFailed(f"I did not read {file.name}: the files before it left no room.")
    data = await file.read()
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise CallFailed(
            f"I did not read {file.name}: it is not UTF-8 text. Save it again as UTF-8."
        ) from None
    if "\0" in text:
        raise not_text
    return re.sub(r"\r\n?", "\n", text).strip()


async def pass_on(attachments: Sequence[Attachment]) -> tuple[list[File], list[str]]:
    """The files that came with results, for the answer, and a note of any that stay behind."""
    files: dict[str, bytes] = {}
    left = []
    for each in attachments:
        if each.name == "transcript.json":  # the answer has one of its own
            continue
        if len(files) == MOST_FILES or sum(map(len, files.values())) + each.size > LARGEST_LOAD:
            left.append(each.name)
            continue
        path = PurePath(each.name)
        name = f"{path.stem}-{len(files) + 1}{path.suffix}" if each.name in files else each.name
        try:
            files[name] = await each.read()
        except CallFailed:
            left.append(each.name)
    notes = [f"Not attached here, but with my working: {', '.join(left)}"] if left else []
    return [File(*file) for file in files.items()], notes
