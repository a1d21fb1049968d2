"""Gets the text and the files out of a message."""

from pathlib import PurePath

import discord

from bots import mentions
from bots.api import FAILURES, with_retries
from bots.outbound.rendering import CALL_LABEL, LARGEST_TEXT, OVERFLOW, footer
from bots.speaker import Speaker, without_label
from parley.agent import Attachment
from parley.documents.document import Unreadable, decoded
from parley.errors import CallFailed


def call_id(message: discord.Message) -> str | None:
    """A call begins with a mention. A bot's other text cannot, since its mentions are inert."""
    found = CALL_LABEL.search(footer(message) or message.content)
    return found[1] if found and mentions.MENTION.match(without_label(message.content)) else None


async def question_in(message: discord.Message, speaker: Speaker) -> str:
    """What a person asks that agent, after the title if it opens a post. Raises CallFailed."""
    text = await text_in(message, speaker.user_id)
    text = mentions.named_agent(text, [speaker.name])[1] if speaker.is_shared else text
    if isinstance(thread := message.channel, discord.Thread) and thread.id == message.id:
        return f"{thread.name}\n{text}".strip()
    return text


async def text_in(message: discord.Message, bot_id: int) -> str:
    """What a person wrote, without the mentions that address the bots. Raises CallFailed."""
    bots = {user.id for user in message.mentions if user.bot}
    addressed = {bot_id, *bots.intersection(mentions.leading(message.content))}
    if message.guild and message.guild.self_role:
        addressed.add(message.guild.self_role.id)
    parts = [message.content, await _overflow(message) or ""]
    text = "\n".join(mentions.without(addressed, part) for part in parts).strip()
    return with_names(text, message)


def with_names(text: str, message: discord.Message) -> str:
    names = {user.id: user.display_name for user in message.mentions}
    if message.guild:
        names |= {role.id: role.name for role in message.role_mentions}
        names |= {channel.id: channel.name for channel in message.channel_mentions}
    return mentions.with_names(text, names)


async def input_in(call: discord.Message, callee: Speaker) -> str:
    text = call.content if footer(call) else CALL_LABEL.sub("", call.content)
    text = f"{without_label(text)} ".removeprefix(callee.address)[:-1]
    return await _overflow(call) or mentions.restore(text)


async def result_in(message: discord.Message, callee: Speaker) -> str:
    return await _overflow(message) or mentions.restore(callee.unlabelled(message.content))


def files_in(message: discord.Message) -> list[Attachment]:
    overflow = _overflow_file(message)
    return [attached(file) for file in message.attachments if file is not overflow]


def _overflow_file(message: discord.Message) -> discord.Attachment | None:
    """Discord makes one only of a whole text, so beside a text it is the person's own file."""
    if not message.author.bot and mentions.MENTION.sub("", message.content).strip():
        return None
    return next((file for file in message.attachments if file.filename == OVERFLOW), None)


async def _overflow(message: discord.Message) -> str | None:
    if not (file := _overflow_file(message)):
        return None
    if file.size > LARGEST_TEXT:
        raise CallFailed(f"That is too long: I read up to {LARGEST_TEXT:,} bytes of text.")
    try:
        return decoded(await attached(file).read())
    except Unreadable as why:
        raise CallFailed(f"I did not read {OVERFLOW}: {why}.") from None


def attached(attachment: discord.Attachment) -> Attachment:
    # Discord keeps only plain characters in a file's name, and the original stem in its title.
    name, ending = attachment.title or attachment.filename, PurePath(attachment.filename).suffix
    name = name if name.endswith(ending) else name + ending

    async def read() -> bytes:
        try:
            return await with_retries(attachment.read)
        except FAILURES:
            raise CallFailed(f"{name} could not be downloaded.") from None

    kind, alt_text = attachment.content_type or "", attachment.description or ""
    return Attachment(name, attachment.size, read, kind, alt_text)
