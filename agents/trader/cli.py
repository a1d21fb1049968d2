"""`parley prompt`, which is also `python -m agents.trader.prompt_engineering`."""

from agents.trader.prompt_engineering import app

__all__ = ["app"]
