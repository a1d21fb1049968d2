"""Posting, editing, deleting and reacting, with the checks that Discord makes."""

import re
import time
from collections import defaultdict
from collections.abc import Sequence

from playground.archive import Archive
from playground.drafts import LARGEST_FILE, MOST_FILES, AllowedMentions, Draft
from playground.errors import ApiError, invalid, unknown
from playground.guild import Guild
from playground.permissions import Permission
from playground.records import Attachment, Channel, ChannelType, Event, Message, User, created_at

NONCE_MEMORY = 120  # seconds
ANY_MENTION = AllowedMentions(parse=["users", "roles", "everyone"], replied_user=True)

Upload = tuple[str, bytes]


class Messages:
    def __init__(self, guild: Guild, archive: Archive) -> None:
        self._guild = guild
        self._archive = archive
        self.by_channel: defaultdict[int, dict[int, Message]] = defaultdict(dict)
        # Discord does not say whether a mention that pings nobody is still listed in `mentions`.
        self.list_suppressed_mentions = False

    def get(self, channel: Channel, id: int) -> Message:
        if not (message := self.by_channel[channel.id].get(id)):
            raise unknown("Message")
        return message

    def post(
        self, author: User, channel: Channel, draft: Draft, uploads: Sequence[Upload] = ()
    ) -> Message:
        self._check_post(author, channel, draft, uploads)
        if draft.enforce_nonce and (earlier := self._sent_before(author, channel, draft)):
            return earlier
        message = Message(self._guild.ids.next(), channel.id, author.id, nonce=draft.nonce)
        message.reply_to = self._reply_target(author, channel, draft)
        self._fill(message, author, channel, draft)
        if not (message.content or message.embeds or uploads):
            raise ApiError(400, 50006, "Cannot send an empty message")
        for name, data in uploads:
            safe_name = re.sub(r"[^\w.-]|^\.", "_", name, flags=re.ASCII) or "unknown"
            message.attachments.append(Attachment(self._guild.ids.next(), safe_name, len(data)))
            self._archive.keep_file(message.attachments[-1].id, data)
        if channel.is_thread:
            channel.members = list({*channel.members, author.id, *message.mentions})
            if channel.archived:
                channel.archived = False
                self._guild.update_channel(channel)
        self.by_channel[channel.id][message.id] = message
        self._guild.announce(Event("MESSAGE_CREATE", channel, message))
        return message

    def edit(self, user: User, channel: Channel, id: int, draft: Draft) -> Message:
        message = self.get(channel, id)
        if message.author_id != user.id:
            raise ApiError(403, 50005, "Cannot edit a message authored by another user")
        _refuse_archived(channel)
        kept = {"content": message.content, "embeds": message.embeds}
        changes = {key: value for key, value in kept.items() if key not in draft.model_fields_set}
        self._fill(message, user, channel, draft.model_copy(update=changes))
        message.edited_at = time.time()
        self._guild.announce(Event("MESSAGE_UPDATE", channel, message))
        return message

    def delete(self, user: User, channel: Channel, id: int) -> None:
        message = self.get(channel, id)
        if message.author_id != user.id:
            self._guild.channel(user, channel.id, Permission.MANAGE_MESSAGES)
        del self.by_channel[channel.id][id]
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

    def _check_post(
        self, author: User, channel: Channel, draft: Draft, uploads: Sequence[Upload]
    ) -> None:
        if channel.type == ChannelType.FORUM:
            raise ApiError(400, 50008, "Cannot send messages in a non-text channel")
        if channel.locked:
            raise ApiError(403, 160005, "Thread is locked")
        in_thread = Permission.SEND_MESSAGES_IN_THREADS
        needing = in_thread if channel.is_thread else Permission.SEND_MESSAGES
        self._guild.channel(
            author, channel.id, needing | Permission.ATTACH_FILES if uploads else needing
        )
        if len(uploads) > MOST_FILES:
            raise invalid(f"a message must have {MOST_FILES} or fewer files")
        if any(len(data) > LARGEST_FILE for _, data in uploads):
            raise ApiError(413, 40005, "Request entity too large")

    def _sent_before(self, author: User, channel: Channel, draft: Draft) -> Message | None:
        for message in reversed(self.by_channel[channel.id].values()):
            if created_at(message.id) < time.time() - NONCE_MEMORY:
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

    def _fill(self, message: Message, author: User, channel: Channel, draft: Draft) -> None:
        granted = self._guild.permissions(author, channel)
        message.content = text = (draft.content or "").strip()
        embeds = draft.embeds if Permission.EMBED_LINKS in granted else None
        message.embeds = [{"type": "rich", **embed} for embed in embeds or []]

        allowed = draft.allowed_mentions or ANY_MENTION
        any_user = "users" in allowed.parse or self.list_suppressed_mentions
        users = [id for id in _ids("<@!?", text) if any_user or id in allowed.users]
        replied_to = self.by_channel[channel.id].get(message.reply_to or 0)
        if replied_to and allowed.replied_user:
            users.append(replied_to.author_id)
        message.mentions = [id for id in dict.fromkeys(users) if id in self._guild.users]
        roles = {role.id for role in self._guild.bot_roles.values()}
        message.role_mentions = [
            id
            for id in _ids("<@&", text)
            if id in roles and ("roles" in allowed.parse or id in allowed.roles)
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
