"""The process that holds the embedder and the indexes: a line of JSON in, and a line out."""

import json
from functools import lru_cache
from queue import SimpleQueue

from sqlalchemy import make_url

from parley.memory.embedder import Embedder
from parley.memory.ranker import Ranker
from parley.memory.shelf import Cue, Shelf
from parley.processes import READY, hold_lifeline
from parley.store.database import connect


def main() -> None:
    lines: SimpleQueue[bytes] = SimpleQueue()
    hold_lifeline(on_line=lines.put)
    model, url = json.loads(lines.get())
    try:
        embedder = Embedder(model)
    except Exception as error:  # the hub, the tokenizer and the runtime share no narrower class
        print(" ".join(str(error).split())[:300], flush=True)
        return
    ranker = Ranker(connect(make_url(url)), embedder)
    embed = lru_cache(2048)(lambda text: embedder.embed([text])[0])
    print(READY, flush=True)
    while True:
        match json.loads(lines.get()):
            case {"shelf": shelf, "cue": cue}:
                print(json.dumps(ranker.rank(Shelf(**shelf), Cue(**cue))), flush=True)
            case {"query": query, "texts": texts}:
                print(json.dumps([float(embed(query) @ embed(text)) for text in texts]), flush=True)


if __name__ == "__main__":
    main()
