"""Counts tokens without the model's tokenizer, which most servers do not offer."""

import json
import re
import zlib
from collections.abc import Iterator, Sequence

from parley.completions import PICTURE_TOKENS, Message

# About what tokenizers keep in one token. Some give each digit its own.
PIECE = re.compile(
    r"[A-Z]?[a-z]{1,6}|[A-Z]{1,2}|[!-/:-@\[-`{-~]{1,2}|[\u0370-\u06ff]{1,2}|\s{2,16}|[^ ]"
)
NOT_ASCII = re.compile(r"[^\0-\x7f]")
LONGEST_TOKEN = 16  # characters
FOR_ROLE = 5  # tokens that the markers round each message take
SPARE = 2000  # tokens reserved for what a server adds, and for text that surprises the estimate
CUT = "\n(The rest is cut off.)"
MOST_MEASURED = 4096

# By each text's hash, since every step sends the same prompt again, with a little more at its end.
_measured: dict[int, tuple[int, int, int]] = {}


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


def fitting_reservation(tokens: int) -> int:
    """The estimate of the longest prompt whose ceiling is within that many tokens."""
    return (tokens - SPARE) * 3 // 4


def estimate_text(text: str) -> int:
    beyond_two_bytes = len(text.encode(errors="replace")) - len(text) - len(NOT_ASCII.findall(text))
    return len(PIECE.findall(text)) + beyond_two_bytes // 2


def shortened(text: str, tokens: int) -> str:
    """The text, or as much of its beginning as has about that many tokens, marked as cut."""
    sample = text[: max(tokens, 1) * LONGEST_TOKEN]
    if (size := estimate_text(sample)) <= tokens and sample == text:
        return text
    return sample[: len(sample) * max(tokens, 0) // max(size, 1)] + CUT


def _sizes(message: Message) -> Iterator[tuple[int, int, int]]:
    content = message["content"]
    for part in [{"text": content}] if isinstance(content, str) else content:
        yield _measure(part["text"]) if "text" in part else (PICTURE_TOKENS,) * 3
    if calls := message.get("tool_calls"):
        yield _measure(json.dumps(calls, ensure_ascii=False))


def _measure(text: str) -> tuple[int, int, int]:
    """The estimated tokens, the compressed bytes and the bytes."""
    if not (sizes := _measured.get(hash(text))):
        if len(_measured) >= MOST_MEASURED:
            _measured.clear()
        data = text.encode(errors="replace")
        sizes = _measured[hash(text)] = estimate_text(text), len(zlib.compress(data, 1)), len(data)
    return sizes
