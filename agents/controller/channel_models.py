"""The controller's usual model, and those that moderators have chosen for a channel."""

import asyncio
import logging

from parley.errors import SetupError
from parley.model import Model
from parley.profiles import ModelChoice
from parley.settings import Settings

log = logging.getLogger(__name__)


class ChannelModels:
    def __init__(self, settings: Settings, usual: ModelChoice) -> None:
        self.usual = Model(settings, usual)
        self._settings = settings
        self._chosen: dict[str, Model] = {}

    async def named(self, profile: str) -> Model | None:
        """None if the owner has since removed the profile, or has not given its key."""
        if profile in self._settings.profiles and profile not in self._chosen:
            try:
                model = await asyncio.to_thread(Model, self._settings, profile)
                self._chosen.setdefault(profile, model)
            except SetupError as mistake:
                log.warning("%s", mistake)
        return self._chosen.get(profile)

    async def close(self) -> None:
        await asyncio.gather(*(model.close() for model in [self.usual, *self._chosen.values()]))
