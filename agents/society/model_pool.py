"""Gives each part of a session its model."""

from collections.abc import Mapping
from typing import Literal

from agents.society.player import Player
from parley.budget import Budget
from parley.model import Model
from parley.profiles import ModelChoice
from parley.settings import Settings

Part = Literal["user", "assistant", "specifier", "planner", "critic"]
PlayersByPart = Mapping[Part, Player]


class ModelPool:
    """Creates players. Those that name the same model share its connection."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._models: dict[ModelChoice, Model] = {}

    def players(
        self, models: Mapping[Part, ModelChoice], budget: Budget, persona: str = ""
    ) -> PlayersByPart:
        return {part: Player(self.model(name), budget, persona) for part, name in models.items()}

    async def close(self) -> None:
        for model in self._models.values():
            await model.close()

    def model(self, name: ModelChoice) -> Model:
        """Raises SetupError if the model lacks its key or a price."""
        if name not in self._models:
            self._models[name] = Model(self._settings, name)
        return self._models[name]
