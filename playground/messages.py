"""Posting, editing, deleting and reacting, with the checks that Discord makes."""

import re
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

from playground import ogg
from playground.archive import Archive
from playground.drafts import LARGEST_FILE, MOST_FILES, AllowedMentions, Draft
from playground.errors import ApiError, invalid, unknown
from playground.guild import Guild
from playground.permissions import Permission
from playground.records import (
    Attachment,
    Channel,
    ChannelType,
    Event,
    Flag,
    Message,
    User,
    created_at,
)

NONCE_SECONDS = 120  # seconds
MOST_EPHEMERAL = 1000
MOST_PINS = 250  # in a channel
ANY_MENTION = AllowedMentions(parse=["users", "roles", "everyone"], replied_user=True)

Upload = tuple[str, bytes]


class Messages:
    def __init__(self, guild: Guild, archive: Archive) -> None:
        self._guild = guild
        self._archive = archive
        self.by_channel: defaultdict[int, dict[int, Message]] = defaultdict(dict)
        self._ephemeral: dict[int, Message] = {}
        self.automod: list[str] = []  # patterns that block a message in the server
        # Discord does not say whether a mention that pings nobody is still listed in `mentions`.
        self.list_suppressed_mentions = False

    def get(self, channel: Channel, id: int, viewer: User | None = None) -> Message:
        """Returns a message. An ephemeral one is found only if `viewer` is its recipient."""
        message = self.by_channel[channel.id].get(id) or (viewer and self._ephemeral.get(id))
        if not message or message.channel_id != channel.id:
            raise unknown("Message")
        if viewer and not message.is_shown_to(viewer):
            raise unknown("Message")
        return message

    def seen_by(self, viewer: User, channel: Channel) -> list[Message]:
        own = [m for m in self._ephemeral.values() if m.channel_id == channel.id]
        own = [message for message in own if message.is_shown_to(viewer)]
        return sorted([*self.by_channel[channel.id].values(), *own], key=lambda m: m.id)

    def author(self, message: Message) -> User:
        if message.username:
            return User(message.author_id, message.username, bot=True)
        return self._guild.users[message.author_id]

    def post(
        self, author: User, channel: Channel, draft: Draft, uploads: Sequence[Upload] = ()
    ) -> Message:
        self._check_may_post(author, channel, bool(uploads))
        if draft.enforce_nonce and (earlier := self._sent_before(author, channel, draft)):
            return earlier
        message = Message(self._guild.ids.next(), channel.id, author.id, nonce=draft.nonce)
        message.reply_to = self._reply_target(author, channel, draft)
        if draft.poll:
            self._guild.channel(author, channel.id, Permission.SEND_POLLS)
            message.poll = draft.poll.opened()
        message.flags = draft.flags & Flag.VOICE.value
        if message.flags and (draft.content or draft.embeds or len(uploads) != 1):
            raise ApiError(400, 50160, "Voice messages must have a single audio attachment")
        return self.publish(message, author, channel, draft, uploads)

    def open_post(
        self, author: User, thread: Channel, draft: Draft, uploads: Sequence[Upload]
    ) -> Message:
        """Adds a forum's new thread, once its first message has passed the checks."""
        message = Message(thread.id, thread.id, author.id)
        self._fill(message, author, thread, draft, uploads)
        return self._deliver(message, author, self._guild.add_channel(thread))

    def forward(self, user: User, original: Message, channel: Channel) -> Message:
        """The copy pings nobody, and stays as it is when the original is edited or deleted."""
        self._guild.channel(user, original.channel_id, Permission.READ_MESSAGE_HISTORY)
        self._check_may_post(user, channel, has_files=False)
        if original.poll:
            raise invalid("a poll cannot be forwarded")
        ids = self._guild.ids
        copy = Message(ids.next(), channel.id, user.id, original.content, original.embeds)
        copy.forward_of, copy.flags = [original.channel_id, original.id], Flag.HAS_SNAPSHOT.value
        for attachment in original.attachments:
            copy.attachments.append(replace(attachment, id=ids.next()))
            self._archive.copy_file(attachment.id, copy.attachments[-1].id)
        return self._deliver(copy, user, channel)

    def publish(
        self,
        message: Message,
        author: User,
        channel: Channel,
        draft: Draft,
        uploads: Sequence[Upload],
    ) -> Message:
        """Fills in and posts a new message. The caller has checked the author's permissions."""
        if not message.flags & Flag.LOADING:
            self._fill(message, author, channel, draft, uploads)
        return self._deliver(message, author, channel)

    def _deliver(self, message: Message, author: User, channel: Channel) -> Message:
        if message.is_ephemeral:
            self._ephemeral[message.id] = message
            if len(self._ephemeral) > MOST_EPHEMERAL:
                del self._ephemeral[next(iter(self._ephemeral))]
        else:
            if channel.is_thread:
                channel.members = list({*channel.members, author.id, *message.mentions})
                self._guild.unarchive(channel)
            self.by_channel[channel.id][message.id] = message
        self._guild.announce(Event("MESSAGE_CREATE", channel, message))
        return message

    def edit(
        self, user: User, channel: Channel, id: int, draft: Draft, uploads: Sequence[Upload] = ()
    ) -> Message:
        message = self.get(channel, id)
        if message.author_id != user.id:
            raise ApiError(403, 50005, "Cannot edit a message authored by another user")
        if message.forward_of:
            raise invalid("a forward cannot be edited")
        if message.poll:
            raise ApiError(400, 520003, "Cannot edit a poll message")
        if message.flags & Flag.VOICE:
            raise ApiError(400, 50162, "Voice messages cannot be edited")
        _refuse_archived(channel)
        return self.revise(message, user, channel, draft, uploads)

    def revise(
        self,
        message: Message,
        author: User,
        channel: Channel,
        draft: Draft,
        uploads: Sequence[Upload],
    ) -> Message:
        """Edits a message. Fields that the draft leaves out keep their values."""
        kept = {key: getattr(message, key) for key in ("content", "embeds", "components")}
        whole = Draft.model_validate(kept | draft.model_dump(exclude_unset=True))
        mentioned = message.mentions, message.role_mentions
        self._fill(message, author, channel, whole, uploads)
        if "content" not in draft.model_fields_set:
            message.mentions, message.role_mentions = mentioned
        message.edited_at = None if message.flags & Flag.LOADING else time.time()
        message.flags &= ~Flag.LOADING.value
        self._guild.announce(Event("MESSAGE_UPDATE", channel, message))
        return message

    def delete(self, user: User, channel: Channel, id: int) -> None:
        """Deletes a message. Deleting an ephemeral one means that its reader dismisses it."""
        message = self.get(channel, id, user)
        if message.author_id != user.id and not message.is_ephemeral:
            self._guild.channel(user, channel.id, Permission.MANAGE_MESSAGES)
        del (self._ephemeral if message.is_ephemeral else self.by_channel[channel.id])[id]
        self._guild.announce(Event("MESSAGE_DELETE", channel, message))

    def react(self, user: User, channel: Channel, id: int, emoji: str, add: bool) -> None:
        message = self.get(channel, id)
        _refuse_archived(channel)
        if emoji.isascii() or len(emoji) > 16:
            raise ApiError(400, 10014, "Unknown Emoji")
        if add and emoji not in message.reactions:
            self._guild.channel(user, channel.id, Permission.ADD_REACTIONS)
        reactors = message.reactions.get(emoji, [])
        if add == (user.id in reactors):
            return
        message.reactions[emoji] = [r for r in reactors if r != user.id] + [user.id] * add
        if not message.reactions[emoji]:
            del message.reactions[emoji]
        name = "MESSAGE_REACTION_ADD" if add else "MESSAGE_REACTION_REMOVE"
        self._guild.announce(Event(name, channel, message, user, emoji))

    def pin(self, user: User, channel: Channel, id: int, is_pinned: bool) -> None:
        self._guild.channel(user, channel.id, Permission.PIN_MESSAGES)
        message = self.get(channel, id)
        _refuse_archived(channel)
        if is_pinned == bool(message.pinned_at):
            return
        if is_pinned and len(self.pins(channel)) >= MOST_PINS:
            raise ApiError(400, 30003, f"Maximum number of pins reached ({MOST_PINS})")
        message.pinned_at = time.time() if is_pinned else None
        self._guild.announce(Event("MESSAGE_UPDATE", channel, message))
        self._guild.announce(Event("CHANNEL_PINS_UPDATE", channel))

    def pins(self, channel: Channel) -> list[Message]:
        """The last to be pinned comes first."""
        pinned = (each for each in self.by_channel[channel.id].values() if each.pinned_at)
        return sorted(pinned, key=lambda message: message.pinned_at or 0, reverse=True)

    def keep_file(self, name: str, data: bytes, seconds: float | None = None) -> Attachment:
        safe_name = re.sub(r"[^\w.-]|^\.", "_", name, flags=re.ASCII) or "unknown"
        attachment = Attachment(self._guild.ids.next(), safe_name, len(data), seconds)
        attachment.title = None if safe_name == name else PurePath(name).stem
        self._archive.keep_file(attachment.id, data)
        return attachment

    def check_open(self, channel: Channel) -> None:
        if channel.type == ChannelType.FORUM:
            raise ApiError(400, 50008, "Cannot send messages in a non-text channel")
        if channel.locked:
            raise ApiError(403, 160005, "Thread is locked")

    def _check_may_post(self, author: User, channel: Channel, has_files: bool) -> None:
        self.check_open(channel)
        in_thread = Permission.SEND_MESSAGES_IN_THREADS
        needing = in_thread if channel.is_thread else Permission.SEND_MESSAGES
        self._guild.channel(
            author, channel.id, needing | Permission.ATTACH_FILES if has_files else needing
        )

    def _sent_before(self, author: User, channel: Channel, draft: Draft) -> Message | None:
        for message in reversed(self.by_channel[channel.id].values()):
            if created_at(message.id) < time.time() - NONCE_SECONDS:
                break
            if draft.nonce and (message.author_id, message.nonce) == (author.id, draft.nonce):
                return message
        return None

    def _reply_target(self, author: User, channel: Channel, draft: Draft) -> int | None:
        if not (reference := draft.message_reference):
            return None
        if Permission.READ_MESSAGE_HISTORY not in self._guild.permissions(author, channel):
            raise ApiError(403, 160002, "Cannot reply without permission to read message history")
        if reference.channel_id not in (None, channel.id):
            raise invalid("cannot reply to a message in a different channel")
        if reference.message_id in self.by_channel[channel.id]:
            return reference.message_id
        if reference.fail_if_not_exists:
            raise invalid("message_reference: Unknown message")
        return None

    def _fill(
        self,
        message: Message,
        author: User,
        channel: Channel,
        draft: Draft,
        uploads: Sequence[Upload],
    ) -> None:
        text = (draft.content or "").strip()
        may_embed = Permission.EMBED_LINKS in self._guild.permissions(author, channel)
        embeds = (draft.embeds or []) if may_embed or message.webhook_id else []
        if not (
            text or embeds or uploads or draft.components or message.attachments or message.poll
        ):
            raise ApiError(400, 50006, "Cannot send an empty message")
        if len(uploads) + len(message.attachments) > MOST_FILES:
            raise invalid(f"a message must have {MOST_FILES} or fewer files")
        if any(len(data) > LARGEST_FILE for _, data in uploads):
            raise ApiError(413, 40005, "Request entity too large")
        if not channel.is_dm and any(re.search(rule, text) for rule in self.automod):
            raise ApiError(400, 200000, "Message was blocked by automatic moderation")
        message.content = text
        message.embeds = [{"type": "rich", **embed} for embed in embeds]
        message.components = draft.numbered_components()
        descriptions = {each.id: each.description for each in draft.attachments or []}
        for number, (name, data) in enumerate(uploads):
            seconds = ogg.duration(data) if message.flags & Flag.VOICE else None
            message.attachments.append(self.keep_file(name, data, seconds))
            message.attachments[-1].description = descriptions.get(number)
        self._find_mentions(message, author, channel, draft)

    def _find_mentions(
        self, message: Message, author: User, channel: Channel, draft: Draft
    ) -> None:
        granted, text = self._guild.permissions(author, channel), message.content
        allowed = draft.allowed_mentions or ANY_MENTION
        any_user = "users" in allowed.parse or self.list_suppressed_mentions
        users = [id for id in _ids("<@!?", text) if any_user or id in allowed.users]
        replied_to = self.by_channel[channel.id].get(message.reply_to or 0)
        if replied_to and allowed.replied_user:
            users.append(replied_to.author_id)
        message.mentions = [id for id in dict.fromkeys(users) if id in self._guild.users]
        message.role_mentions = [
            id
            for id in _ids("<@&", text)
            if id in self._guild.roles
            and ("roles" in allowed.parse or id in allowed.roles)
            and (self._guild.roles[id].mentionable or Permission.MENTION_EVERYONE in granted)
        ]
        message.mentions_everyone = (
            "everyone" in allowed.parse
            and Permission.MENTION_EVERYONE in granted
            and bool(re.search("@(everyone|here)", text))
        )


def _ids(opening: str, text: str) -> list[int]:
    return [int(id) for id in re.findall(opening + r"(\d{1,20})>", text)]


def _refuse_archived(channel: Channel) -> None:
    if channel.archived:
        raise ApiError(400, 50083, "Thread is archived")
