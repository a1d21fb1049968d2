"""Disables the buttons under an agent's replies when the agent says that they have ended.

Nothing is stored. After a restart they are found again among the channels' latest messages.
"""

import asyncio
import logging
from collections import defaultdict
from contextlib import suppress

import discord

from bots.api import FAILURES, is_outage
from bots.context import BotContext
from bots.outbound import buttons
from bots.outbound.sending import amend
from parley.agent import Agent

log = logging.getLogger(__name__)

CHECK = 15  # seconds between checks, while the agent says nothing
RUNS_BACK, MESSAGES_BACK = 50, 100  # how far to look after a restart


class EndingButtons:
    def __init__(self, agent: Agent, context: BotContext) -> None:
        self.is_needed = type(agent).open_buttons is not Agent.open_buttons
        self._agent = agent
        self._context = context
        self._watched: defaultdict[int, dict[int, discord.Message]] = defaultdict(dict)  # by server
        self._has_spoken = asyncio.Event()
        self._has_looked_back = False

    def notice(self, message: discord.Message) -> None:
        """Any reply may have ended the buttons of an earlier one."""
        if self.is_needed and message.guild and self._context.speaker.wrote(message):
            if _texts(message):
                self._watched[message.guild.id][message.id] = message
            self._has_spoken.set()

    async def check_when_due(self) -> None:
        if not self._has_looked_back:
            await self._look_back()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._has_spoken.wait(), CHECK)
        self._has_spoken.clear()
        for server_id, watched in list(self._watched.items()):
            if messages := list(watched.values()):
                texts = {text for message in messages for text in _texts(message).values()}
                works = await self._agent.open_buttons(server_id, texts)
                for message in messages:
                    states = {id: works.get(text) for id, text in _texts(message).items()}
                    ended = {id for id, state in states.items() if state is False}
                    if await _disable(message, ended) and not any(states.values()):
                        del watched[message.id]

    async def _look_back(self) -> None:
        for id in await self._context.store.runs.latest_channels(self._agent.name, RUNS_BACK):
            with suppress(*FAILURES):
                channel = await self._context.channel(id)
                async for message in channel.history(limit=MESSAGES_BACK):
                    self.notice(message)
        self._has_looked_back = True


def _texts(message: discord.Message) -> dict[str, str]:
    """What each enabled button says to the agent, by the button's id."""
    ids = [each.custom_id or "" for each in buttons.under(message) if not each.disabled]
    parts = {id: buttons.read(id) for id in ids}
    return {id: text for id, (verb, _, text) in parts.items() if verb == "say"}


async def _disable(message: discord.Message, ids: set[str]) -> bool:
    """False if it has to be tried again."""
    if not ids:
        return True
    view = discord.ui.View.from_message(message, timeout=None)
    for button in view.children:
        if isinstance(button, discord.ui.Button) and button.custom_id in ids:
            button.disabled = True
    view.stop()  # otherwise discord.py keeps the view in memory to listen for clicks
    try:
        await amend(message, view=view)
    except FAILURES as failure:
        log.info("Buttons could not be disabled: %s", failure)
        return not is_outage(failure)
    return True
