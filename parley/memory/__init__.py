"""Long-term memory. docs/memory.md describes it.

- memory.py is what an agent uses, and shelf.py reads and writes the store.
- client.py talks to a child process, worker.py, which holds the embedder (embedder.py) and the
  indexes (ranker.py).
- index.py scores the memories, with topics.py and word_index.py. BM25 itself is in words.py.
- command.py is /memories.
"""

from parley.memory.memory import Memory
from parley.memory.shelf import Cue, Note, Recollection, Shelf

__all__ = ["Cue", "Memory", "Note", "Recollection", "Shelf"]
