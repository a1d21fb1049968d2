"""Who plays each part of a session."""

from collections.abc import Mapping
from typing import Literal

from agents.society.player import Player
from parley.budget import Budget
from parley.model import Model
from parley.settings import Settings

Part = Literal["user", "assistant", "specifier", "planner", "critic"]
Cast = Mapping[Part, Player]


class Company:
    """The models behind the parts. Parts that name the same model share its connection."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._models: dict[str | None, Model] = {}

    def cast(self, models: Mapping[Part, str | None], budget: Budget, persona: str = "") -> Cast:
        return {part: self._play(name, budget, persona) for part, name in models.items()}

    async def close(self) -> None:
        for model in self._models.values():
            await model.close()

    def _play(self, name: str | None, budget: Budget, persona: str) -> Player:
        model = self._models.setdefault(name, Model(self._settings, name))
        return Player(model, budget, persona)
