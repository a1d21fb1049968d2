"""A use of a command or a button, from the person's side to the bot's last follow-up."""

import asyncio
import secrets
import time
from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import Any

from playground import commands, forms
from playground.drafts import LARGEST_FILE, Draft
from playground.errors import ApiError, invalid, unknown
from playground.guild import Guild
from playground.messages import Messages, Upload
from playground.records import (
    Attachment,
    Channel,
    Event,
    Flag,
    Interaction,
    InteractionType,
    Json,
    Message,
    User,
    created_at,
)

TOKEN_SECONDS = 15 * 60  # seconds


class Callback(IntEnum):
    MESSAGE = 4
    DEFERRED_MESSAGE = 5
    DEFERRED_UPDATE = 6
    UPDATE = 7
    SUGGESTIONS = 8
    FORM = 9


class Interactions:
    def __init__(self, guild: Guild, messages: Messages) -> None:
        self._guild = guild
        self._messages = messages
        self.by_token: dict[str, Interaction] = {}
        self._with_forms: dict[int, Interaction] = {}  # by the person who has the form open
        self.deadline = 3.0  # seconds in which a bot must acknowledge

    def command(
        self,
        person: User,
        channel: Channel,
        name: str,
        arguments: Mapping[str, Any],
        bot_id: int | None = None,
    ) -> Interaction:
        """A file is given as an Upload."""
        bot, command = self._find(person, channel, name, bot_id)
        uploads = {key: each for key, each in arguments.items() if isinstance(each, tuple)}
        if any(len(data) > LARGEST_FILE for _, data in uploads.values()):
            raise ApiError(413, 40005, "Request entity too large")
        files = {key: self._messages.keep_file(*each) for key, each in uploads.items()}
        data = commands.invocation(self._guild, command, {**arguments, **files})
        return self._begin(bot, person, channel, data, name, files=[*files.values()])

    async def suggestions(
        self,
        person: User,
        channel: Channel,
        name: str,
        option: str,
        typed: str,
        bot_id: int | None = None,
    ) -> list[int | str]:
        """What the bot offers to a person who is typing in one of a command's options."""
        bot, command = self._find(person, channel, name, bot_id)
        data, kind = commands.completion(command, option, typed), InteractionType.COMPLETION
        await self.acknowledgement(begun := self._begin(bot, person, channel, data, kind=kind))
        return begun.suggestions

    def _find(
        self, person: User, channel: Channel, name: str, bot_id: int | None
    ) -> tuple[User, Json]:
        self._guild.channel(person, channel.id)
        for command in commands.offered(self._guild, person, channel):
            bot = self._guild.users[int(command["application_id"])]
            if command["name"] == name and bot_id in (None, bot.id):
                return bot, command
        raise commands.unavailable(name)

    def message_command(
        self, person: User, channel: Channel, message_id: int, name: str
    ) -> Interaction:
        self._guild.channel(person, channel.id)
        target = self._messages.get(channel, message_id, person)
        for command in commands.offered(self._guild, person, channel, commands.ON_A_MESSAGE):
            if command["name"] == name:
                bot = self._guild.users[int(command["application_id"])]
                data = {key: command[key] for key in ("id", "name", "type")}
                return self._begin(bot, person, channel, data, command=name, target=target)
        raise commands.unavailable(name)

    def click(self, person: User, channel: Channel, message_id: int, custom_id: str) -> Interaction:
        self._guild.channel(person, channel.id)
        message = self._messages.get(channel, message_id, person)
        if not any(b.get("custom_id") == custom_id for b in message.buttons if not b["disabled"]):
            raise invalid("the message has no such button")
        data = {"custom_id": custom_id, "component_type": 2}
        bot = self._guild.user(message.author_id)
        self._guild.check_is_member(bot)
        return self._begin(bot, person, channel, data, clicked=message, kind=InteractionType.CLICK)

    def submit(self, person: User, values: Mapping[str, str]) -> Interaction:
        """Sends the form that a bot last opened for the person."""
        if not ((opener := self._with_forms.get(person.id)) and opener.form):
            raise invalid("no form is open")
        data = forms.submission(opener.form, values)
        del self._with_forms[person.id]
        begun = opener.bot, person, opener.channel, data, opener.command, opener.clicked
        return self._begin(*begun, kind=InteractionType.FORM)

    async def acknowledgement(self, interaction: Interaction) -> None:
        try:
            await asyncio.wait_for(interaction.acknowledged.wait(), self.deadline)
        except TimeoutError:
            raise ApiError(504, 0, "The application did not respond") from None

    def acknowledge(
        self, interaction: Interaction, how: Callback, data: Json, uploads: Sequence[Upload]
    ) -> None:
        if interaction.acknowledged.is_set():
            raise ApiError(400, 40060, "Interaction has already been acknowledged.")
        if time.time() > created_at(interaction.id) + self.deadline:
            raise unknown("Interaction")
        if (how == Callback.SUGGESTIONS) != (interaction.type == InteractionType.COMPLETION):
            raise invalid("a completion is answered with choices, and nothing else is")
        if how == Callback.FORM and interaction.type == InteractionType.FORM:
            raise invalid("a form cannot be answered with another")
        form = forms.Form.model_validate(data).model_dump() if how == Callback.FORM else None
        draft = Draft.model_validate({} if form else data)
        if how == Callback.SUGGESTIONS:
            choices = commands.Suggestions.model_validate(data).choices
            interaction.suggestions = [choice.value for choice in choices]
        elif how == Callback.FORM:
            interaction.form = form
            self._with_forms[interaction.person.id] = interaction
            interaction.answered.set()
        elif how in (Callback.MESSAGE, Callback.DEFERRED_MESSAGE):
            is_loading = how == Callback.DEFERRED_MESSAGE
            interaction.original = self._post(interaction, draft, uploads, is_loading)
        elif not interaction.clicked:
            raise invalid("only a click can be answered by updating its message")
        else:
            interaction.original = interaction.clicked
            if how == Callback.UPDATE:
                self.edit_original(interaction, draft, uploads)
        interaction.acknowledged.set()

    def follow_up(
        self, interaction: Interaction, draft: Draft, uploads: Sequence[Upload]
    ) -> Message:
        """Posts a follow-up message.

        The first after a deferral replaces "is thinking", and is ephemeral exactly if that was.
        """
        if not interaction.original:
            raise unknown("Webhook")
        if interaction.original.flags & Flag.LOADING:
            return self.edit_original(interaction, draft, uploads)
        return self._post(interaction, draft, uploads)

    def edit_original(
        self, interaction: Interaction, draft: Draft, uploads: Sequence[Upload]
    ) -> Message:
        if not interaction.original:
            raise unknown("Webhook")
        channel = interaction.channel
        message = self._messages.get(channel, interaction.original.id, interaction.person)
        was_loading = message.flags & Flag.LOADING
        self._messages.revise(message, interaction.bot, channel, draft, uploads)
        if was_loading:
            interaction.add_response(message)
        return message

    def _post(
        self,
        interaction: Interaction,
        draft: Draft,
        uploads: Sequence[Upload],
        is_loading: bool = False,
    ) -> Message:
        """Posts a response, for which the bot needs no permission in the channel."""
        bot, channel = interaction.bot, interaction.channel
        if channel.id not in self._guild.channels:
            raise unknown("Channel")
        message = Message(self._guild.ids.next(), channel.id, bot.id, webhook_id=bot.id)
        message.flags = draft.flags & Flag.EPHEMERAL.value | Flag.LOADING.value * is_loading
        message.cause = {
            "id": interaction.id,
            "person_id": interaction.person.id,
            "command": interaction.command,
            "clicked_id": interaction.clicked and interaction.clicked.id,
        }
        self._messages.publish(message, bot, channel, draft, uploads)
        if not is_loading:
            interaction.add_response(message)
        return message

    def _begin(
        self,
        bot: User,
        person: User,
        channel: Channel,
        data: Json,
        command: str = "",
        clicked: Message | None = None,
        target: Message | None = None,
        files: Sequence[Attachment] = (),
        kind: InteractionType = InteractionType.COMMAND,
    ) -> Interaction:
        for old in list(self.by_token.values()):
            if created_at(old.id) > time.time() - TOKEN_SECONDS:
                break
            del self.by_token[old.token]
        id, token = self._guild.ids.next(), secrets.token_urlsafe(48)
        interaction = Interaction(id, token, kind, bot, person, channel, data, command, clicked)
        interaction.target, interaction.files = target, list(files)
        self.by_token[token] = interaction
        self._guild.announce(Event("INTERACTION_CREATE", channel, interaction=interaction))
        return interaction
