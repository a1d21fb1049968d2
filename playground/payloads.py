"""Records in the JSON shapes of Discord's API, as one user is allowed to see them."""

import mimetypes
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from playground.drafts import LARGEST_FILE
from playground.guild import Guild
from playground.messages import Messages
from playground.records import (
    Attachment,
    Channel,
    ChannelType,
    Event,
    Flag,
    Interaction,
    InteractionType,
    Json,
    Message,
    Poll,
    Role,
    ScheduledEvent,
    User,
    Webhook,
    created_at,
)

# What `mimetypes` says of these differs from one machine to the next.
MEDIA_TYPES = {"ogg": "audio/ogg", "m4a": "audio/mp4", "flac": "audio/flac", "webp": "image/webp"}
FLAT_WAVEFORM = "gICA"  # three samples at half height, in base64


def timestamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat()


def content_type(filename: str) -> str:
    known = MEDIA_TYPES.get(filename.rpartition(".")[2].lower())
    return known or mimetypes.guess_type(filename)[0] or "application/octet-stream"


def user(user: User) -> Json:
    return {
        "id": str(user.id),
        "username": user.name,
        "discriminator": "0",
        "bot": user.bot,
        "flags": 0,
        "public_flags": 0,
        **dict.fromkeys(["avatar", "global_name", "primary_guild"]),
    }


def role(role: Role) -> Json:
    return {
        "id": str(role.id),
        "name": role.name,
        "permissions": str(int(role.permissions)),
        "position": int(role.id != Guild.id),
        "managed": bool(role.bot_id),
        "colors": {"primary_color": 0, "secondary_color": None, "tertiary_color": None},
        **{"color": 0, "flags": 0, "hoist": False, "mentionable": role.mentionable},
        **dict.fromkeys(["icon", "unicode_emoji"]),
        **({"tags": {"bot_id": str(role.bot_id)}} if role.bot_id else {}),
    }


def webhook(hook: Webhook, viewer: User) -> Json:
    """Only the application that made a webhook is told its token."""
    return {
        "id": str(hook.id),
        "type": 1,
        "name": hook.name,
        "avatar": None,
        "guild_id": str(Guild.id),
        "channel_id": str(hook.channel_id),
        "application_id": str(hook.creator.id),
        "user": user(hook.creator),
        **({"token": hook.token} if hook.creator.id == viewer.id else {}),
    }


def poll(poll: Poll, viewer: User) -> Json:
    """An answer that has no votes has no count."""
    answers = enumerate(poll.answers, 1)
    counts = [
        {"id": id, "count": len(voters), "me_voted": viewer.id in voters}
        for id, voters in enumerate(poll.voters, 1)
        if voters
    ]
    return {
        "question": {"text": poll.question},
        "answers": [{"answer_id": id, "poll_media": {"text": text}} for id, text in answers],
        "expiry": timestamp(poll.closes_at),
        "allow_multiselect": poll.is_multiple,
        "layout_type": 1,
        "results": {"answer_counts": counts, "is_finalized": poll.is_counted},
    }


def scheduled_event(event: ScheduledEvent) -> Json:
    """One that is not in a voice channel becomes active by itself."""
    is_active = not event.channel_id and event.starts_at <= datetime.now(UTC).timestamp()
    return {
        "id": str(event.id),
        "guild_id": str(Guild.id),
        "creator_id": str(event.creator_id),
        "name": event.name,
        "description": event.description or None,
        "scheduled_start_time": timestamp(event.starts_at),
        "scheduled_end_time": event.ends_at and timestamp(event.ends_at),
        "status": 2 if is_active else 1,
        "entity_type": 2 if event.channel_id else 3,
        "channel_id": event.channel_id and str(event.channel_id),
        "entity_metadata": None if event.channel_id else {"location": event.location},
        **{"privacy_level": 2, "guild_scheduled_event_exceptions": []},
        **dict.fromkeys(["image", "entity_id", "recurrence_rule"]),
    }


def application(bot: User, has_content_intent: bool) -> Json:
    flags = has_content_intent << 19  # the intent of an application that is not verified
    counts = ["guild_count", "user_install_count", "user_authorization_count"]
    return {
        "id": str(bot.id),
        "name": bot.name,
        "description": bot.about,
        "owner": user(Guild.owner),
        "verify_key": "0" * 64,
        **{
            "bot_public": bot.is_public,
            "bot_require_code_grant": False,
            "explicit_content_filter": 0,
        },
        **{"flags": flags, "flags_new": str(flags)},
        **{"redirect_uris": [], "eligible_oauth2_scopes": []},
        **({"privacy_policy_url": bot.privacy_policy_url} if bot.privacy_policy_url else {}),
        **{f"approximate_{count}": 1 for count in counts},
        **dict.fromkeys(["icon", "type", "team"]),
        **dict.fromkeys(["interactions_endpoint_url", "role_connections_verification_url"]),
    }


@dataclass(frozen=True)
class View:
    guild: Guild
    messages: Messages
    viewer: User
    origin: str  # the address by which the viewer reaches the playground
    reads_content: bool  # the Message Content intent

    def member(self, person: User) -> Json:
        return {
            "user": user(person),
            "roles": [str(role.id) for role in self.guild.roles_of(person)[1:]],
            "joined_at": timestamp(created_at(self.guild.id)),
            **{"flags": 0, "pending": False, "mute": False, "deaf": False},
            **dict.fromkeys(["avatar", "banner", "nick", "premium_since"]),
            "communication_disabled_until": None,
        }

    def whole_guild(self) -> Json:
        """Without the Members intent, a bot is told of no member but itself."""
        guild = self.guild
        channels = [c for c in guild.channels.values() if not c.is_dm and not c.archived]
        threads = [c for c in channels if c.is_thread and guild.can_see(self.viewer, c)]
        return {
            "id": str(guild.id),
            "name": guild.name,
            "owner_id": str(guild.owner.id),
            "unavailable": False,
            "member_count": len(guild.users),
            "members": [self.member(self.viewer)],
            "roles": [role(each) for each in guild.roles.values()],
            "channels": [self.channel(channel) for channel in channels if not channel.is_thread],
            "threads": [self.channel(thread) for thread in threads],
            "guild_scheduled_events": list(map(scheduled_event, guild.events_for(self.viewer))),
        }

    def channel(self, channel: Channel) -> Json:
        payload: Json = {"id": str(channel.id), "type": int(channel.type), "flags": 0}
        last = next(reversed(self.messages.by_channel[channel.id]), None)
        payload["last_message_id"] = last and str(last)
        if channel.is_dm:
            others = [self.guild.users[id] for id in channel.members if id != self.viewer.id]
            return payload | {"recipients": [user(other) for other in others]}
        payload |= {"guild_id": str(self.guild.id), "name": channel.name}
        if not channel.is_thread:
            overwrites = [
                {"id": str(o.id), "type": int(o.id in self.guild.users)}
                | {"allow": str(int(o.allow)), "deny": str(int(o.deny))}
                for o in channel.overwrites
            ]
            if channel.is_forum:
                payload["available_tags"] = [
                    vars(tag) | {"id": str(tag.id), "emoji_id": None, "emoji_name": None}
                    for tag in channel.tags
                ]
            if channel.type == ChannelType.VOICE:
                payload |= {"bitrate": 64_000, "user_limit": 0}
            return payload | {
                "position": 0,
                "topic": channel.topic,
                "permission_overwrites": overwrites,
            }
        count = len(self.messages.by_channel[channel.id])
        if (parent := self.guild.channels.get(channel.parent_id or 0)) and parent.is_forum:
            payload["applied_tags"] = [str(id) for id in channel.applied_tags]
        return payload | {
            "parent_id": str(channel.parent_id),
            "owner_id": str(channel.owner_id),
            "message_count": count,
            "total_message_sent": count,
            "member_count": len(channel.members),
            "thread_metadata": {
                "archived": channel.archived,
                "locked": channel.locked,
                "auto_archive_duration": 60,
                "archive_timestamp": timestamp(created_at(channel.id)),
            },
        }

    def message(self, message: Message, with_reference: bool = True) -> Json:
        channel = self.guild.channels[message.channel_id]
        concerned = self.viewer.id in (message.author_id, *message.mentions)
        readable = self.reads_content or channel.is_dm or concerned
        payload: Json = {
            "id": str(message.id),
            "channel_id": str(channel.id),
            "type": 19 if message.reply_to else 0,
            "author": user(self.messages.author(message)),
            "content": message.content if readable else "",
            "embeds": message.embeds if readable else [],
            "attachments": [self._attachment(a) for a in message.attachments if readable],
            "mentions": [user(self.guild.users[id]) for id in message.mentions],
            "mention_roles": [str(id) for id in message.role_mentions],
            "mention_everyone": message.mentions_everyone,
            "reactions": [self._reaction(*reaction) for reaction in message.reactions.items()],
            "timestamp": timestamp(created_at(message.id)),
            "edited_timestamp": message.edited_at and timestamp(message.edited_at),
            "components": message.components if readable else [],
            **{"flags": message.flags, "pinned": bool(message.pinned_at), "tts": False},
        }
        if message.poll and readable:
            payload["poll"] = poll(message.poll, self.viewer)
        if message.webhook_id:
            payload["webhook_id"] = str(message.webhook_id)
        if message.cause:
            payload |= self._response_to(message.cause, message)
        if message.id != channel.id and (thread := self.guild.channels.get(message.id)):
            payload |= {"thread": self.channel(thread), "flags": message.flags | Flag.HAS_THREAD}
        if message.forward_of:
            payload |= self._forward(payload, *message.forward_of)
        if message.reply_to:
            ids = {"message_id": str(message.reply_to), "channel_id": str(channel.id)}
            payload["message_reference"] = {"type": 0, **ids, **self.guild_id_field(channel)}
            if with_reference:
                target = self.messages.by_channel[channel.id].get(message.reply_to)
                payload["referenced_message"] = target and self.message(target, False)
        return payload

    def new_message(self, message: Message) -> Json:
        """Returns a message with its nonce, which Discord includes only on creation."""
        return self.message(message) | ({} if message.nonce is None else {"nonce": message.nonce})

    def interaction(self, interaction: Interaction) -> Json:
        channel, person = interaction.channel, interaction.person
        payload = {
            "id": str(interaction.id),
            "application_id": str(interaction.bot.id),
            "type": interaction.type,
            "token": interaction.token,
            "version": 1,
            "data": interaction.data,
            "channel_id": str(channel.id),
            "channel": self.channel(channel),
            "app_permissions": str(int(self.guild.permissions(interaction.bot, channel))),
            "attachment_size_limit": LARGEST_FILE,
            "authorizing_integration_owners": {"0": "0" if channel.is_dm else str(self.guild.id)},
            **{"context": int(channel.is_dm), "locale": "en-US", "entitlements": []},
            **({"message": self.message(interaction.clicked)} if interaction.clicked else {}),
        }
        if target := interaction.target:  # it comes whole, even without the intent
            whole = replace(self, reads_content=True).message(target, with_reference=False)
            resolved = {"resolved": {"messages": {str(target.id): whole}}}
            payload["data"] = interaction.data | {"target_id": str(target.id)} | resolved
        if files := {str(file.id): self._attachment(file) for file in interaction.files}:
            payload["data"] = interaction.data | {"resolved": {"attachments": files}}
        if channel.is_dm:
            return payload | {"user": user(person)}
        granted = {"permissions": str(int(self.guild.permissions(person, channel)))}
        return payload | self.guild_id_field(channel) | {"member": self.member(person) | granted}

    def _forward(self, payload: Json, channel_id: int, message_id: int) -> Json:
        """The contents move into a snapshot, which names no author."""
        emptied: Json = {"content": "", "embeds": [], "attachments": []}
        same = ("mentions", "mention_roles", "timestamp", "edited_timestamp", "components")
        snapshot = {key: payload[key] for key in (*emptied, *same)} | {"type": 0, "flags": 0}
        reference = {"type": 1, "channel_id": str(channel_id), "message_id": str(message_id)}
        return emptied | {
            "message_snapshots": [{"message": snapshot}],
            "message_reference": reference,
        }

    def _response_to(self, cause: Json, message: Message) -> Json:
        metadata: Json = {
            "id": str(cause["id"]),
            "user": user(self.guild.users[cause["person_id"]]),
            "authorizing_integration_owners": {"0": str(self.guild.id)},
        }
        if cause["command"]:
            metadata |= {"type": InteractionType.COMMAND, "name": cause["command"]}
        else:
            clicked = str(cause["clicked_id"])
            metadata |= {"type": InteractionType.CLICK, "interacted_message_id": clicked}
        return {
            "type": 20 if cause["command"] else 0,
            "application_id": str(message.author_id),
            "interaction_metadata": metadata,
        }

    def guild_id_field(self, channel: Channel) -> Json:
        return {} if channel.is_dm else {"guild_id": str(self.guild.id)}

    def _attachment(self, attachment: Attachment) -> Json:
        url = f"{self.origin}/attachments/{attachment.id}/{attachment.filename}"
        voice = {"duration_secs": attachment.seconds, "waveform": FLAT_WAVEFORM}
        return {
            "id": str(attachment.id),
            "filename": attachment.filename,
            "size": attachment.size,
            "content_type": content_type(attachment.filename),
            "url": url,
            "proxy_url": url,
            **({"title": attachment.title} if attachment.title else {}),
            **({"description": attachment.description} if attachment.description else {}),
            **({} if attachment.seconds is None else voice),
        }

    def _reaction(self, emoji: str, reactors: list[int]) -> Json:
        return {
            "emoji": {"id": None, "name": emoji},
            "count": len(reactors),
            "count_details": {"burst": 0, "normal": len(reactors)},
            "me": self.viewer.id in reactors,
            "me_burst": False,
            "burst_colors": [],
        }

    def scheduled_event(self, event: ScheduledEvent, subscriber: User | None) -> Json:
        """The data of a gateway event about it, or about a person's interest in it."""
        if not subscriber:
            return scheduled_event(event)
        ids = {"guild_scheduled_event_id": event.id, "user_id": subscriber.id, "guild_id": Guild.id}
        return {key: str(id) for key, id in ids.items()}

    def event(self, event: Event, channel: Channel) -> Json:
        """The data of a gateway event."""
        name, message, actor = event.name, event.message, event.user
        data = {"channel_id": str(channel.id), **self.guild_id_field(channel)}
        if name == "CHANNEL_PINS_UPDATE":
            last = next((each.pinned_at for each in self.messages.pins(channel)), None)
            return data | {"last_pin_timestamp": last and timestamp(last)}
        if name.startswith(("CHANNEL", "THREAD")):
            return self.channel(channel) | ({"newly_created": True} if "CREATE" in name else {})
        if message and name in ("MESSAGE_CREATE", "MESSAGE_UPDATE"):
            data |= self.new_message(message) if "CREATE" in name else self.message(message)
            author = self.guild.users.get(message.author_id)  # a webhook is no member
            return data | ({"member": self.member(author)} if author and not channel.is_dm else {})
        if message and not actor:
            return data | {"id": str(message.id)}
        data["user_id"] = str(actor and actor.id)
        if message and event.answer_id:
            return data | {"message_id": str(message.id), "answer_id": event.answer_id}
        if message:
            reaction = {"emoji": {"id": None, "name": event.emoji}, "burst": False, "type": 0}
            return data | {"message_id": str(message.id)} | reaction
        return data | {"timestamp": int(datetime.now(UTC).timestamp())}
