"""Makes text from outside safe to store, embed and post. It is done once, where the text comes in.

JSON can spell half of an emoji, and a file's name or an argument can have bytes that are not UTF-8.
Python gives both as lone surrogates, which cannot be encoded.
"""

import hashlib
import unicodedata
from typing import Any


def clean(text: str) -> str:
    """Each lone surrogate becomes a question mark."""
    return text.encode(errors="replace").decode()


def clean_json(value: Any) -> Any:
    """Cleans every key and string of a value that was read from JSON."""
    if isinstance(value, dict):
        return {clean_json(key): clean_json(each) for key, each in value.items()}
    if isinstance(value, list):
        return [clean_json(each) for each in value]
    return clean(value) if isinstance(value, str) else value


def digest(question: str) -> int:
    """The same for two questions that differ only in case, spacing or the marks at their ends."""
    words = unicodedata.normalize("NFC", clean(question)).casefold().split()
    plain = " ".join(words).lstrip("¿¡").rstrip("?.？。 ")
    return int.from_bytes(hashlib.sha256(plain.encode()).digest()[:7])
