"""Plays the lines of a scene that are not messages: commands, menus, clicks and forms."""

import asyncio
from collections.abc import Sequence

import tenacity

from bots.outbound import buttons
from parley_cli.scene import Line
from playground.errors import ApiError
from playground.people import Person
from playground.records import Channel, Interaction, Message

UNKNOWN_COMMAND = 10063
REGISTERING = 20  # seconds that a team which has just started may need to list its commands
RESPONDING = 60
NEXT_PART = 0.3


async def act(
    line: Line, person: Person, channel: Channel, posted: Sequence[Message]
) -> Interaction:
    """`posted` is what the line may click, or use a menu on. Raises ApiError."""
    retrying = tenacity.AsyncRetrying(
        retry=tenacity.retry_if_exception(lambda e: getattr(e, "code", 0) == UNKNOWN_COMMAND),
        wait=tenacity.wait_fixed(0.2),
        stop=tenacity.stop_after_delay(REGISTERING),
        reraise=True,
    )

    async def begin() -> Interaction:
        return _begin(line, person, channel, posted)

    interaction: Interaction = await retrying(begin)
    await _responded(person, interaction)
    if line.form is None or not interaction.form:  # its response then says why there is none
        return interaction
    await _responded(person, interaction := person.interactions.submit(person.user, line.form))
    return interaction


def verb_of(interaction: Interaction) -> str:
    """What a click does, as in `bots.outbound.buttons`. Empty for a command."""
    return buttons.read(interaction.data.get("custom_id", ""))[0]


def _begin(line: Line, person: Person, channel: Channel, posted: Sequence[Message]) -> Interaction:
    interactions, user, channels = person.interactions, person.user, person.guild.channels
    if line.command:
        return interactions.command(user, channel, line.command, line.options)
    for message in reversed(posted):
        where = channels[message.channel_id]
        if line.menu and where is channel and not message.is_ephemeral:
            return interactions.message_command(user, channel, message.id, line.menu)
        for button in message.buttons if line.click and message.is_shown_to(user) else ():
            if button["label"].casefold() == line.click.casefold() and not button["disabled"]:
                return interactions.click(user, where, message.id, button.get("custom_id", ""))
    raise ApiError(404, 0, f'There is no button "{line.click}"' if line.click else "No message")


async def _responded(person: Person, interaction: Interaction) -> None:
    """A command always gets a response, and so does a button that runs one."""
    await person.interactions.acknowledgement(interaction)
    if verb_of(interaction) in ("", "run"):
        try:
            await asyncio.wait_for(interaction.answered.wait(), RESPONDING)
        except TimeoutError:
            raise ApiError(504, 0, "The application did not respond") from None
        # The parts of a long response follow each other at once.
        count = 0
        while count < (count := len(interaction.responses)):  # noqa: ASYNC110
            await asyncio.sleep(NEXT_PART)
