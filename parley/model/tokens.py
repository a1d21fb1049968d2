"""Counts tokens without the model's tokenizer, which most servers do not offer."""

import json
import re
import zlib
from collections.abc import Iterator, Sequence
from functools import lru_cache

from parley.completions import PICTURE_TOKENS, Message

# About what tokenizers keep in one token. Some give each digit its own.
PIECE = re.compile(
    r"[A-Z]?[a-z]{1,6}|[A-Z]{1,2}|[!-/:-@\[-`{-~]{1,2}|[\u0370-\u06ff]{1,2}|\s{2,16}|[^ ]"
)
FOR_ROLE = 5  # tokens that the markers round each message take
SPARE = 2000  # tokens reserved for what a server adds, and for text that surprises the estimate


def estimate(messages: Sequence[Message]) -> int:
    """Close to the true count, and usually a little over it."""
    return sum(FOR_ROLE + count for message in messages for count, _, _ in _sizes(message))


def ceiling(messages: Sequence[Message]) -> int:
    """What to reserve. No token is shorter than a byte, so for a short prompt this is certain.

    For a long one it is the larger of a padded estimate and the compressed size, which catches text
    such as base64 that takes far more tokens than words do.
    """
    sizes = [size for message in messages for size in _sizes(message)]
    likely = sum(max(count * 5 // 4, compressed) + FOR_ROLE for count, compressed, _ in sizes)
    return min(likely + SPARE, sum(length + 8 for _, _, length in sizes))


def estimate_text(text: str) -> int:
    return _measure(text)[0]


def _sizes(message: Message) -> Iterator[tuple[int, int, int]]:
    content = message["content"]
    for part in [{"text": content}] if isinstance(content, str) else content:
        yield _measure(part["text"]) if "text" in part else (PICTURE_TOKENS,) * 3
    if calls := message.get("tool_calls"):
        yield _measure(json.dumps(calls, ensure_ascii=False))


@lru_cache(64)  # each step sends the same prompt again, with a little more at its end
def _measure(text: str) -> tuple[int, int, int]:
    """The estimated tokens, the compressed bytes and the bytes."""
    data = text.encode(errors="replace")
    beyond_two_bytes = len(data) - len(text) - len(re.findall(r"[^\0-\x7f]", text))
    return len(PIECE.findall(text)) + beyond_two_bytes // 2, len(zlib.compress(data, 1)), len(data)
