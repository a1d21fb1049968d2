"""The process that holds the reranker, and the embedder that gives a second opinion."""

import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import py3langid

from parley.errors import CallFailed
from parley.memory.embedder import Embedder
from parley.networks import folder_of
from parley.passages.cross_encoder import FILES, CrossEncoder
from parley.worker_loop import serve

if TYPE_CHECKING:
    from parley.passages.reranker import Measures

# It was trained on English. In Spanish it declines less, and loses about as few answers.
LANGUAGES = ("en", "es")
# Examples of two kinds of question. A question is of the kind that its mean cosine is higher with.
EVERYDAY = (
    "Am I allowed to do that?",
    "How do I do this?",
    "Does it work?",
    "When and where is it?",
    "Summarise the document.",
)
FACTUAL = (
    "In what year did the event take place?",
    "Who was the famous person?",
    "What is the name of the theory?",
    "Which country had the largest population?",
    "How many were there in total?",
)


def measure(
    encoder: CrossEncoder, embedder: Embedder | None, question: str, texts: Sequence[str]
) -> "Measures | None":
    """None unless it is all in one of those languages. Otherwise a low score proves nothing."""
    languages = {py3langid.classify(text)[0] for text in (question, *texts)}
    if len(languages) > 1 or languages.isdisjoint(LANGUAGES):
        return None
    scores = [encoder.score(question, text) for text in texts]
    if not embedder:
        return {"scores": scores, "cosine": None, "is_factual": False}
    [asked] = embedder.embed([question])
    passages, factual, everyday = (
        embedder.embed(each) @ asked for each in (texts, FACTUAL, EVERYDAY)
    )
    is_factual = bool(factual.mean() > everyday.mean())
    return {"scores": scores, "cosine": float(passages.max()), "is_factual": is_factual}


def set_up(model: str, embedding_model: str) -> Callable[[dict[str, Any]], object]:
    try:
        encoder = CrossEncoder(folder_of(model, FILES))
    except Exception as error:  # the hub, the tokenizer and safetensors share no error class
        raise CallFailed(_cause(error)) from None
    try:
        embedder = Embedder(embedding_model)
    except Exception as error:
        print(f"EMBEDDING_MODEL: the reranker declines nothing. {_cause(error)}", file=sys.stderr)
        embedder = None
    return lambda pairs: measure(encoder, embedder, **pairs)


def _cause(error: Exception) -> str:
    return " ".join(str(error).split())[:300]


if __name__ == "__main__":
    serve(set_up)
