"""A model's chat template, without the date that would make every saved prompt stale each day."""

import re
import struct
from pathlib import Path

KEY = b"tokenizer.chat_template\x08\0\0\0"  # and GGUF's code for a string
HEADER = 32 * 2**20  # bytes, which hold the largest vocabulary
CLOCK = re.compile(r"strftime_now\([^)]*\)")
NO_DATE = '"as given below"'  # an agent that needs the date gives it after its fixed prompt


def without_date(weights: Path) -> str:
    """Empty if the file has no template. gguf's own reader takes 20 s over the vocabulary."""
    with weights.open("rb") as file:
        _, found, rest = file.read(HEADER).partition(KEY)
    if not found:
        return ""
    [length] = struct.unpack_from("<Q", rest)
    return CLOCK.sub(NO_DATE, rest[8 : 8 + length].decode())
