"""The process that holds the reranker."""

from collections.abc import Callable, Sequence
from typing import Any

import py3langid

from parley.errors import CallFailed
from parley.networks import folder_of
from parley.passages.cross_encoder import FILES, CrossEncoder
from parley.worker_loop import serve

# It was trained on English. In Spanish it declines less, and loses about as few answers.
LANGUAGES = ("en", "es")


def scores(encoder: CrossEncoder, question: str, texts: Sequence[str]) -> list[float] | None:
    """None unless it is all in one of those languages. Otherwise a low score proves nothing."""
    languages = {py3langid.classify(text)[0] for text in (question, *texts)}
    if len(languages) > 1 or languages.isdisjoint(LANGUAGES):
        return None
    return [encoder.score(question, text) for text in texts]


def set_up(model: str) -> Callable[[dict[str, Any]], object]:
    try:
        encoder = CrossEncoder(folder_of(model, FILES))
    except Exception as error:  # the hub, the tokenizer and safetensors share no error class
        raise CallFailed(" ".join(str(error).split())[:300]) from None
    return lambda pairs: scores(encoder, **pairs)


if __name__ == "__main__":
    serve(set_up)
