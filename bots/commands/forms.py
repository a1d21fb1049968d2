"""Forms, as Discord wants them shown and as it sends them back. Nothing of one is stored."""

import logging
from collections.abc import Mapping
from typing import Any, cast

import discord

from bots.api import FAILURES
from bots.outbound import buttons
from parley.commands import Form

log = logging.getLogger(__name__)


async def show(interaction: discord.Interaction, form: Form) -> None:
    id = buttons.run_id(buttons.ANYONE, form.command, form.arguments)
    modal = discord.ui.Modal(title=form.title[:45], custom_id=id)
    for field in form.fields:
        box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=field.name,
            style=discord.TextStyle.paragraph,
            default=field.value or None,
            required=field.required,
            max_length=field.longest,
        )
        hint = field.hint or None
        modal.add_item(discord.ui.Label(text=field.label, description=hint, component=box))
    modal.stop()  # otherwise discord.py keeps it in memory to listen for its submission
    try:
        await interaction.response.send_modal(modal)
    except FAILURES as error:  # or another copy of this bot was quicker
        log.info("A form could not be shown: %s", error)


def values_in(interaction: discord.Interaction) -> dict[str, str]:
    """What the person wrote, if this is a form that they submitted."""
    labels = cast(Mapping[str, Any], interaction.data).get("components", [])
    return {each["component"]["custom_id"]: each["component"]["value"] for each in labels}
