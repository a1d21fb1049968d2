"""Long-term memory. docs/memory.md describes it."""

from parley.memory.memory import Memory
from parley.memory.shelf import Cue, Note, Recollection, Shelf

__all__ = ["Cue", "Memory", "Note", "Recollection", "Shelf"]
