"""The controller: answers questions by ReAct, with every other agent as a tool."""

import logging
from collections.abc import Sequence
from contextlib import suppress

from agents.controller.json_style import JsonThinker
from agents.controller.small_style import SmallThinker, warm_up
from parley.agent import Agent, Attachment, File, Reply, Request, Venue
from parley.errors import CallFailed, ModelError
from parley.model import Model
from parley.roster import Entry
from parley.settings import Settings
from parley.store import Store
from react.loop import solve

log = logging.getLogger(__name__)

MOST_FILES = 4  # passed on from results to the answer
LARGEST_FILE = 2_000_000


class Controller(Agent):
    example = "what is 48213 times 977?"
    default_time_limit = 600
    leads = True

    def __init__(self, entry: Entry, settings: Settings, store: Store) -> None:
        super().__init__(entry, settings, store)
        options = entry.read_options(self.options_type)
        self._persona = options.persona
        self._model = Model(settings, options.model)
        style = settings.prompt_style or ("small" if self._model.is_local else "json")
        self._thinker = SmallThinker if style == "small" else JsonThinker
        self._warm_up = settings.warm_up and style == "small"

    async def respond(self, request: Request) -> Reply:
        peers = await request.chat.peers()
        outcome = await solve(request, self._thinker(self._model, request, peers, self._persona))
        lines = [outcome.transcript.final_answer]
        if request.place.server_id is None:
            lines.append("-# My tools work only in a server, so here I answer without them.")
        if request.files:
            lines.append("-# I read only the text of your message, not its attachments.")
        files = await _download(outcome.files)
        return Reply("\n".join(lines), outcome.status, files, outcome.transcript.to_json())

    async def background(self, venue: Venue) -> None:
        await self._model.prepare()
        if self._warm_up:
            try:
                await warm_up(self._model, self._persona)
            except ModelError as error:
                log.info("No warm-up: %s", error)

    async def close(self) -> None:
        await self._model.close()


async def _download(attachments: Sequence[Attachment]) -> list[File]:
    """A file that cannot be passed on is still there to see in the thread."""
    files = []
    for attachment in [file for file in attachments if file.size <= LARGEST_FILE][:MOST_FILES]:
        with suppress(CallFailed):
            files.append(File(attachment.name, await attachment.read()))
    return files


AGENT = Controller
