"""The process that holds the embedder and the indexes."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from sqlalchemy import make_url

from parley.errors import CallFailed
from parley.memory.embedder import Embedder
from parley.memory.ranker import Ranker
from parley.memory.shelf import Cue, Shelf
from parley.store.database import connect
from parley.worker_loop import serve


def set_up(model: str, url: str) -> Callable[[dict[str, Any]], object]:
    try:
        embedder = Embedder(model)
    except Exception as error:  # the hub, the tokenizer and the runtime share no narrower class
        raise CallFailed(" ".join(str(error).split())[:300]) from None
    ranker = Ranker(connect(make_url(url)), embedder)
    embed = lru_cache(2048)(lambda text: embedder.embed([text])[0])

    def answer(question: dict[str, Any]) -> object:
        if "cue" in question:
            return ranker.rank(Shelf(**question["shelf"]), Cue(**question["cue"]))
        return [float(embed(question["query"]) @ embed(text)) for text in question["texts"]]

    return answer


if __name__ == "__main__":
    serve(set_up)
