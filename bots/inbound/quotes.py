"""Other messages as an agent sees them, and what to say when Discord hides them."""

import discord

from bots import mentions
from bots.context import BotContext
from bots.inbound import contents
from parley.agent import Quote

TRANSCRIPT = "transcript.json"
HOW_TO_GIVE_THE_INTENT = (
    "To mend this for good, my owner turns on the Message Content intent in the Developer Portal, "
    "and sets DISCORD_MESSAGE_CONTENT=true."
)


def quote_of(message: discord.Message, asker_id: int) -> Quote | None:
    """None if it is empty, as it is when Discord hides it. A forward gives what was forwarded."""
    lines, files = [], []
    parts: list[discord.Message | discord.MessageSnapshot] = [message, *message.message_snapshots]
    for part in parts:
        lines += [part.content, *map(_embed_text, part.embeds)]
        lines += [f"(sticker: {sticker.name})" for sticker in part.stickers]
        files += [contents.attached(file) for file in part.attachments]
    if poll := message.poll:
        lines += [poll.question, *(f"- {each.text}: {each.vote_count}" for each in poll.answers)]
    if message.author.bot:
        files = [file for file in files if file.name != TRANSCRIPT]
    text = contents.with_names(mentions.restore("\n".join(filter(None, lines))), message)
    if not (text or files):
        return None
    author, is_askers = message.author.display_name, message.author.id == asker_id
    if message.message_snapshots:  # Discord does not say who wrote the original
        author = f"someone, forwarded by {author}"
    link, sent_at = message.jump_url, message.created_at
    return Quote(author, text, link, sent_at, files, is_askers, message.author.id)


def replied_to(message: discord.Message) -> int | None:
    """A forward and a crosspost also have a reference, but theirs may be to any channel."""
    is_reply = message.type == discord.MessageType.reply
    return message.reference.message_id if is_reply and message.reference else None


async def with_advice(notice: str, context: BotContext, server_id: int | None) -> str:
    """Each server is told once how the owner can give the intent."""
    is_first = await context.store.servers.is_first_time(f"no intent in {server_id}")
    return f"{notice} {HOW_TO_GIVE_THE_INTENT}" if is_first else notice


def _embed_text(embed: discord.Embed) -> str:
    fields = [f"{field.name}: {field.value}" for field in embed.fields]
    parts = [embed.author.name, embed.title, embed.description, *fields, embed.footer.text]
    return "\n".join(filter(None, parts))
