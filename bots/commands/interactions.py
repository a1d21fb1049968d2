"""Answers slash commands and clicks."""

import asyncio
import json
import logging
import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, cast

import discord

from bots.api import FAILURES, Channel, permissions
from bots.commands import slash
from bots.commands.team import ALLOWED_WHERE_SERVED, ALWAYS_ALLOWED
from bots.context import BotContext
from bots.inbound.access import NOT_HERE, is_strangers_server, own_refusal
from bots.inbound.identities import asker_of, place_of
from bots.mentions import defuse
from bots.outbound import buttons, rendering
from bots.outbound.sending import send, uploads, view_of
from bots.outbound.splitting import shorten
from bots.runs.handing_over import HandingOver
from bots.runs.runner import Runner
from bots.speaker import Speaker
from parley.agent import Reply
from parley.commands import Command, Handover, Invocation
from parley.errors import STOPPED, StoreError
from parley.people import Asker, Place
from parley.roster import Options, nearest
from parley.store.runs import Run
from react.tools import title

log = logging.getLogger(__name__)

OVER = "That request is over."


class Interactions:
    def __init__(
        self, commands: Sequence[Command], options: Options, context: BotContext, runner: Runner
    ) -> None:
        self.commands = {command.name: command for command in commands}
        self._options = options
        self._context = context
        self._store = context.store
        self._runner = runner
        self._handing_over = HandingOver(context, runner.calls.peers)

    async def handle(self, interaction: discord.Interaction) -> None:
        if interaction.type == discord.InteractionType.autocomplete:
            await self._complete(interaction)
            return
        data = cast(Mapping[str, Any], interaction.data)
        is_click = interaction.type == discord.InteractionType.component
        name, arguments = ("", {}) if is_click else slash.invoked(interaction)
        is_public = name in self.commands and self.commands[name].public
        try:
            await interaction.response.defer(ephemeral=not is_public, thinking=not is_click)
        except discord.HTTPException:
            return  # another copy of this bot was quicker
        asker = asker_of(interaction.user, interaction.permissions if interaction.guild else None)
        target, controls = None, []
        outcome: Reply | Handover | None
        try:
            channel = await self._context.channel(cast(int, interaction.channel_id))
            place = place_of(channel)
            if is_click:
                outcome = await self._click(data["custom_id"], asker, place)
            elif data.get("type") == slash.ON_A_MESSAGE:
                sent = data["resolved"]["messages"][data["target_id"]]
                target = discord.Message(state=channel._state, channel=channel, data=sent)
                outcome = await self._refusal(asker, place) or Handover(target.jump_url)
            elif name in self.commands and (question := self.commands[name].confirmation):
                outcome, controls = Reply(question), [buttons.running(asker.id, "Yes", name)]
            else:
                names = _channel_names(interaction.guild)
                outcome = await self._run(name, Invocation(arguments, asker, place, names))
        except discord.Forbidden:
            outcome = Reply("I cannot see this channel.")
        except StoreError as outage:
            log.warning("/%s failed: %s", name, outage)
            outcome = Reply("I cannot reach my store just now. Please try again in a minute.")
        except Exception:
            log.exception("/%s failed", name)
            outcome = Reply("Something went wrong on my side. It is in my log.")
        if isinstance(outcome, Handover):
            await self._hand_over(interaction, outcome, asker, place, target)
        elif outcome:
            await _follow_up(self._context.speaker, interaction, outcome, is_public, controls)

    async def _run(self, name: str, invocation: Invocation) -> Reply | Handover:
        asker, place = invocation.asker, invocation.place
        if not (command := self.commands.get(name)):
            return Reply("The agent that has that command is offline, or no longer has it.")
        if not (place.server_id or command.in_dms):
            return Reply("That command works only in a server.")
        if command.moderators_only and not asker.is_moderator:
            return Reply("Only a moderator can do that.")
        if (family := slash.family(command)) in ALLOWED_WHERE_SERVED:
            if await is_strangers_server(self._context, place.server_id, self._options):
                return Reply(NOT_HERE)
        elif family not in ALWAYS_ALLOWED and (no := await self._refusal(asker, place)):
            return no
        return await command.run(invocation)

    async def _refusal(self, asker: Asker, place: Place) -> Reply | None:
        config = await self._store.servers.config(place.server_id)
        why = await own_refusal(self._context, asker, place, self._options, config)
        return Reply(why) if why else None

    async def _click(self, id: str, clicker: Asker, place: Place) -> Reply | Handover | None:
        verb, subject, detail = buttons.read(id)
        if verb in ("say", "run") and subject != str(clicker.id):
            return Reply("That button is for someone else.")
        if verb == "say":
            return Handover(detail)
        if verb == "run":
            name, _, given = detail.partition("|")
            return await self._run(name, Invocation(json.loads(given or "{}"), clicker, place))
        choice = await self._store.choices.find(subject) if verb == "choose" else None
        chain = await self._store.chains.get(choice[0] if choice else subject)
        if not chain or chain.ended:
            return Reply(OVER)
        if clicker.id != chain.person.id and not clicker.is_moderator:
            return Reply(f"Only {chain.person.name}, who asked, or a moderator can do that.")
        if verb == "stop":
            await self._store.chains.end([chain.id], STOPPED)
        elif not await self._store.choices.settle(subject, int(detail)):
            return Reply("That has been decided already.")
        return None

    async def _hand_over(
        self,
        interaction: discord.Interaction,
        handover: Handover,
        asker: Asker,
        place: Place,
        target: discord.Message | None,
    ) -> None:
        """Posts the text as a normal message.

        Replies to an interaction's response have no content.
        """
        speaker, channel = self._context.speaker, await self._context.channel(place.channel_id)
        bot, follow_up = handover.agent or speaker.name, partial(_follow_up, speaker, interaction)
        if bot != speaker.name and (why := await self._obstacle(bot, channel)):
            await follow_up(Reply(why))
            return
        who = discord.utils.escape_markdown(asker.name) + f", to {title(bot)}" * (
            bot != speaker.name
        )
        words = _clicked_label(interaction) or handover.text
        shown = rendering.Post(shorten(defuse(f"**{who}:** {words}"), 1900))
        try:
            message = await send(speaker, channel, shown, secrets.token_hex(8))
        except FAILURES:
            may_post = permissions(channel).send_messages
            why = "Discord refused that." if may_post else "I may not post here."
            await follow_up(Reply(why))
            return
        run = Run.of_command(bot, message.id, asker.id, place, handover.text)
        if bot == speaker.name:
            work = self._runner.take(message, run, asker, target)
        else:
            work = self._handing_over.give(run)
        if interaction.type == discord.InteractionType.component:
            await work
        else:
            await asyncio.gather(work, follow_up(Reply("On it.")))

    async def _obstacle(self, name: str, channel: Channel) -> str | None:
        team = {bot.name: bot for bot in await self._store.directory.listings()}
        if name not in team:
            return f"There is no such agent. {nearest(name, list(team))}"
        return await self._handing_over.obstacle(team[name], channel)

    async def _complete(self, interaction: discord.Interaction) -> None:
        with suppress(*FAILURES):  # the person has typed on, or another copy was quicker
            is_refused = await is_strangers_server(
                self._context, interaction.guild_id, self._options
            )
            values = [] if is_refused else await slash.completions(interaction, self.commands)
            choices = [discord.app_commands.Choice(name=each, value=each) for each in values]
            await interaction.response.autocomplete(choices)


def _clicked_label(interaction: discord.Interaction) -> str | None:
    """What the person saw on the button. The text that it sends may be a written-out call."""
    id = cast(Mapping[str, Any], interaction.data).get("custom_id")
    shown = buttons.under(interaction.message) if interaction.message else []
    return next((button.label for button in shown if button.custom_id == id), None)


def _channel_names(guild: discord.Guild | None) -> dict[int, str]:
    if not guild:
        return {}
    names = {channel.id: channel.name for channel in guild.channels}
    return names | {thread.id: thread.name for thread in guild.threads}


async def _follow_up(
    speaker: Speaker,
    interaction: discord.Interaction,
    reply: Reply,
    public: bool = False,
    controls: Sequence[buttons.Control] = (),
) -> None:
    posts = rendering.answer(
        reply, discord.Permissions(attach_files=True), rendering.room_of(speaker)
    )
    person_id = interaction.user.id
    controls = [*controls, *(buttons.of_reply(person_id, each) for each in reply.buttons)]
    try:
        for post in posts:
            view = view_of(controls) if controls and post is posts[-1] else discord.utils.MISSING
            await interaction.followup.send(
                speaker.label + post.content,
                files=uploads(post),
                view=view,
                ephemeral=not public,
                allowed_mentions=discord.AllowedMentions.none(),
            )
    except FAILURES as error:
        log.warning("A command's reply could not be posted: %s", error)
