"""The process that holds the embedder and the index."""

import sys
import threading
import time
from collections.abc import Callable
from typing import Any

from sqlalchemy import make_url

from agents.librarian.desk_index import DeskIndex
from agents.librarian.library import Library
from agents.librarian.searcher import Searcher
from parley.memory.embedder import Embedder
from parley.store.database import connect
from parley.worker_loop import serve

RETRY_SECONDS = 300
LOADING_PATIENCE = 10  # seconds for which the first question waits for the embedder


def set_up(model: str, url: str, backend: str, agent: str) -> Callable[[dict[str, Any]], object]:
    engine = connect(make_url(url))
    searcher, desk = Searcher(engine, Library(backend, agent)), DeskIndex(engine, backend)
    has_tried = threading.Event()
    threading.Thread(target=_load, args=(model, searcher, has_tried), daemon=True).start()
    has_tried.wait(LOADING_PATIENCE)

    def answer(search: dict[str, Any]) -> object:
        """With no search, it does a little of the indexing."""
        embedder = searcher.embedder
        if "saved" in search:
            return desk.search(embedder, **search["saved"])
        if search:
            return searcher.search(**search)
        return bool(embedder and desk.work(embedder)) or searcher.work()

    return answer


def _load(model: str, searcher: Searcher, has_tried: threading.Event) -> None:
    while not searcher.embedder:
        try:
            searcher.embedder = Embedder(model)
        except Exception as error:  # the hub, the tokenizer and the runtime share no narrower class
            why = " ".join(str(error).split())[:300]
            print(f"EMBEDDING_MODEL: the library goes by words alone. {why}", file=sys.stderr)
        has_tried.set()
        time.sleep(0 if searcher.embedder else RETRY_SECONDS)


if __name__ == "__main__":
    serve(set_up)
