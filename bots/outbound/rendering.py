"""What calls, results and answers look like as messages."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import discord

from bots.mentions import defuse
from bots.outbound.buttons import Control
from bots.outbound.splitting import LONGEST_MESSAGE, length, shorten, split
from bots.speaker import Speaker
from parley.agent import File, Reply
from parley.errors import CallFailed
from parley.replies import LARGEST_FILE, TOO_LARGE
from react.tools import title

OVERFLOW = "message.txt"  # the name that Discord's own app gives to a text that is too long
LARGEST_TEXT = 100_000  # bytes that a bot will read from such a file
LARGEST_UPLOAD = 24 * 2**20  # Discord takes 25 MiB in a request, with its text and a formula
MOST_FILES = 10
MOST_PARTS = 8
CALL_LABEL = re.compile(r"(?:^|\n-# )call ([0-9a-f]{12})$")
NOTHING = "(no text)"
HANDED_OVER = "On it."  # the response to a command that goes on as a request


@dataclass(frozen=True)
class Post:
    content: str
    files: Sequence[File] = ()
    embed: discord.Embed | None = None
    controls: Sequence[Control] = ()
    poll: discord.Poll | None = None


def room_of(speaker: Speaker) -> int:
    """The longest text that fits in one of its messages."""
    return LONGEST_MESSAGE - length(speaker.label)


def call(
    callee: Speaker, text: str, thought: str, id: str, may: discord.Permissions, room: int
) -> Post:
    """The message that calls another bot. Raises CallFailed if the text cannot be sent whole."""
    mention = callee.address
    label = "" if may.embed_links else f"\n-# call {id}"
    body = _whole(text, room - len(mention + label), may)
    if not may.embed_links:
        return replace(body, content=mention + body.content + label)
    step = {"Thoughts": thought, "Action": title(callee.name), "ActionInput": text}
    shown = {key: shorten(value, 400) for key, value in step.items()}
    code = json.dumps(shown, indent=2, ensure_ascii=False).replace("`", "\\u0060")
    description = f"{shorten(thought, 1000)}\n```json\n{shorten(code, 2500)}\n```".strip()
    embed = discord.Embed(description=defuse(description), colour=discord.Colour.blurple())
    return Post(mention + body.content, body.files, embed.set_footer(text=f"call {id}"))


def with_call_files(call: Post, files: Sequence[File], may: discord.Permissions) -> Post:
    """Raises CallFailed, since the callee would answer wrongly without one of them."""
    _, kept = _with_files("", files, may)
    if len(kept) < len(files):
        why = (
            "are too large or too many" if may.attach_files else "need the Attach Files permission"
        )
        raise CallFailed(f"The files for that call {why}.")
    return replace(call, files=[*call.files, *kept])


def footer(message: discord.Message) -> str | None:
    """The footer of the embed that a bot wrote, which holds a call's id."""
    return next((embed.footer.text for embed in message.embeds if embed.type == "rich"), None)


def postable(reply: Reply) -> Reply:
    """The reply without what Discord would never take, so that none of that is stored either."""
    if len(reply.text) > LARGEST_FILE or len(reply.text.encode()) > LARGEST_FILE:
        return Reply(TOO_LARGE, "failed")
    text, kept = _with_files(reply.text, reply.files, discord.Permissions(attach_files=True))
    return reply if len(kept) == len(reply.files) else replace(reply, text=text, files=kept)


def result(reply: Reply, may: discord.Permissions, room: int) -> Post:
    """Always one message, so that the caller knows when it has everything."""
    text, files = _with_files(reply.text, _files_of(reply), may)
    try:
        body = _whole(text, room, may)
    except CallFailed as failure:
        return Post(f"I cannot send my result. {failure}")
    return Post(body.content, [*body.files, *files])


def answer(reply: Reply, may: discord.Permissions, room: int = LONGEST_MESSAGE) -> list[Post]:
    return for_people(reply.text, _files_of(reply), may, room)


def for_people(text: str, files: Sequence[File], may: discord.Permissions, room: int) -> list[Post]:
    text, files = _with_files(text, files, may, LARGEST_UPLOAD - len(text.encode()))
    if may.attach_files and len(text) > MOST_PARTS * LONGEST_MESSAGE:
        return [Post(_preview(text, room), [File(OVERFLOW, text.encode()), *files])]
    *earlier, last = split(defuse(text), room)
    return [*map(Post, earlier), Post(last, files)]


def _whole(text: str, room: int, may: discord.Permissions) -> Post:
    if length(content := defuse(text)) <= room:
        return Post(content)
    if len(data := text.encode()) > LARGEST_TEXT:
        raise CallFailed(f"The text is longer than {LARGEST_TEXT:,} bytes.")
    if not may.attach_files:
        raise CallFailed("The text is too long for a message, and I may not attach files here.")
    return Post(_preview(text, room), [File(OVERFLOW, data)])


def _preview(text: str, room: int) -> str:
    note = f"\n-# The whole text is in {OVERFLOW}."
    return "".join(split(defuse(text.strip()[: room * 2]), room - len(note))[:1]) + note


def _files_of(reply: Reply) -> list[File]:
    if not reply.transcript or not reply.transcript.get("Actions"):
        return list(reply.files)
    transcript = json.dumps(reply.transcript, indent=2, ensure_ascii=False)
    return [*reply.files, File("transcript.json", transcript.encode())]


def _with_files(
    text: str, files: Sequence[File], may: discord.Permissions, room: int = LARGEST_UPLOAD
) -> tuple[str, list[File]]:
    """The files that Discord will take, and the text with a note of any others."""
    kept: list[File] = []
    left_out = []
    for file in files:
        fits = len(file.data) <= min(LARGEST_FILE, room - sum(len(each.data) for each in kept))
        if may.attach_files and fits and len(kept) < MOST_FILES - 1:
            kept.append(File(f"the-{OVERFLOW}", file.data) if file.name == OVERFLOW else file)
        else:
            left_out.append(file.name)
    if left_out:
        why = "too large or too many" if may.attach_files else "I lack the Attach Files permission"
        text += f"\n-# Not attached ({why}): {', '.join(left_out)}"
    return text.strip() or NOTHING, kept
