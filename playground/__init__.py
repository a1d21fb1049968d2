"""Discord on loopback, with a chat page. Unmodified discord.py bots log in to it."""

from playground.server import Playground

__all__ = ["Playground"]
