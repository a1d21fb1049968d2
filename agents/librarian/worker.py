"""The process that holds the embedder and the index: a line of JSON in, and a line out."""

import json
import sys
import threading
import time
from queue import SimpleQueue

from sqlalchemy import make_url

from agents.librarian.library import Library
from agents.librarian.searcher import Searcher
from parley.memory.embedder import Embedder
from parley.processes import READY, hold_lifeline
from parley.store.database import connect

RETRY_SECONDS = 300
LOADING_PATIENCE = 10  # seconds for which the first question waits for the embedder


def main(backend: str, agent: str) -> None:
    lines: SimpleQueue[bytes] = SimpleQueue()
    hold_lifeline(on_line=lines.put)
    model, url = json.loads(lines.get())
    searcher = Searcher(connect(make_url(url)), Library(backend, agent))
    has_tried = threading.Event()
    threading.Thread(target=_load, args=(model, searcher, has_tried), daemon=True).start()
    has_tried.wait(LOADING_PATIENCE)
    print(READY, flush=True)
    while True:
        search = json.loads(lines.get())
        print(json.dumps(searcher.search(**search) if search else searcher.work()), flush=True)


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
    main(*sys.argv[1:])
