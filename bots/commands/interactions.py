"""Answers slash commands and clicks."""

import asyncio
import logging
import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, cast

import discord

from bots.api import FAILURES, Channel, permissions
from bots.commands import forms, invocations, slash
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
from parley.commands import Command, Form, Handover, Invocation
from parley.errors import STOPPED, StoreError
from parley.people import Asker, Place
from parley.roster import Options, nearest
from parley.store.runs import Run
from react.tools import title

log = logging.getLogger(__name__)

OVER = "That request is over."
SOMEONE_ELSES = "That button is for someone else."

Outcome = Reply | Handover | Form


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
        id = cast(Mapping[str, Any], interaction.data).get("custom_id")
        name, arguments = buttons.command_in(id) if id else slash.invoked(interaction)
        command = self.commands.get(name)
        is_public = bool(command and command.public and not id)
        # A form can only be the first response, so such a command runs before any other is given.
        is_late = bool(command and command.opens_form)
        if not (is_late or await _defer(interaction, is_public)):
            return
        asker = asker_of(interaction.user, interaction.permissions if interaction.guild else None)
        target, controls = None, []
        outcome: Outcome | None
        try:
            channel = await self._context.channel(cast(int, interaction.channel_id))
            place, target = place_of(channel), invocations.target_of(interaction, channel)
            if id and not name:
                outcome = await self._click(id, asker)
            elif id and buttons.read(id)[1] not in (str(asker.id), str(buttons.ANYONE)):
                outcome = Reply(SOMEONE_ELSES)
            elif target and not command and name.startswith("Ask "):
                outcome = await self._refusal(asker, place) or Handover(target.jump_url)
            elif command and command.confirmation and not id:
                outcome = Reply(command.confirmation)
                controls = [buttons.running(asker.id, "Yes", name)]
            else:
                given = Invocation(arguments | forms.values_in(interaction), asker, place)
                invocation = await invocations.completed(given, self._context, interaction, target)
                outcome = await self._run(name, invocation)
        except discord.Forbidden:
            outcome = Reply("I cannot see this channel.")
        except StoreError as outage:
            log.warning("/%s failed: %s", name, outage)
            outcome = Reply("I cannot reach my store just now. Please try again in a minute.")
        except Exception:
            log.exception("/%s failed", name)
            outcome = Reply("Something went wrong on my side. It is in my log.")
        if isinstance(outcome, Form):
            await forms.show(interaction, outcome)
        elif is_late and not await _defer(interaction, is_public):
            return
        elif isinstance(outcome, Handover):
            await self._hand_over(interaction, outcome, asker, place, target)
        elif outcome:
            await _follow_up(self._context.speaker, interaction, outcome, is_public, controls)

    async def _run(self, name: str, invocation: Invocation) -> Outcome:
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

    async def _click(self, id: str, clicker: Asker) -> Reply | Handover | None:
        verb, subject, detail = buttons.read(id)
        if verb == "say":
            return Handover(detail) if subject == str(clicker.id) else Reply(SOMEONE_ELSES)
        choice = await self._store.choices.find(subject) if verb in buttons.CHOOSING else None
        chain = await self._store.chains.get(choice[0] if choice else subject)
        if not chain or chain.ended:
            return Reply(OVER)
        if clicker.id != chain.person.id and verb == buttons.CONSENT:
            return Reply(f"Only {chain.person.name}, who asked, can do that.")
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
            await asyncio.gather(work, follow_up(Reply(rendering.HANDED_OVER)))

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


async def _defer(interaction: discord.Interaction, is_public: bool) -> bool:
    """False if another copy of this bot was quicker."""
    is_click = interaction.type == discord.InteractionType.component
    try:
        await interaction.response.defer(ephemeral=not is_public, thinking=not is_click)
    except discord.HTTPException:
        return False
    return True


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
