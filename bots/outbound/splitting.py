"""Cuts text into messages at the best boundary there is, so that every part renders."""

import re
from collections.abc import Sequence

from bots.outbound.fences import FENCE, CodeBlock, code_blocks, masked

LONGEST_MESSAGE = 2000
LONGEST_FENCE = 10  # characters that are worth repeating in each part
# Best first. In code, that is a blank line before a line with no indent, as between functions.
IN_PROSE = (r"\n\n", r"\n", " ")
IN_CODE = (r"(?<=\n)\n(?=\S)", r"(?<=\n)\n", r"\n", " ")


def length(text: str) -> int:
    """In UTF-16 units, the stricter of the two ways that Discord might count."""
    return len(text.encode("utf-16-le")) // 2


def beginning(text: str, limit: int) -> str:
    """As much of the text as fits, without a part of an emoji, a flag or an accented letter.

    Only a grapheme cluster that is itself longer than the limit is cut.
    """
    fits = text[:limit].encode("utf-16-le")[: limit * 2].decode("utf-16-le", errors="ignore")
    if not fits or len(fits) == len(text) or text[len(fits) - 1 : len(fits) + 1].isascii():
        return fits
    from wcwidth import iter_graphemes  # its tables take memory, and most bots never get here

    *whole, _ = iter_graphemes(text[: len(fits) + 1])
    return "".join(whole) or fits


def shorten(text: str, limit: int) -> str:
    return text if length(text) <= limit else beginning(text, limit - 1) + "…"


def split(text: str, limit: int = LONGEST_MESSAGE) -> list[str]:
    """A code block stays in one part if it can. Otherwise it is closed and opened again."""
    text = text.strip()
    parts, at, prose, blocks = [], 0, masked(text), code_blocks(text)
    block = next(blocks, None)
    while rest := text[at : at + limit + 1]:
        while block and block.end <= at:
            block = next(blocks, None)
        opening = f"{_fence(block)}{block.language}\n" if block and block.start < at else ""
        end = at + len(beginning(rest, limit - length(opening)))
        while block and block.end <= end:
            block = next(blocks, None)
        if end < len(text) and block and block.start <= at:
            closing = f"\n{_fence(block)}"
            window = beginning(rest, limit - length(opening + closing))
            cut = _last_boundary(window.rstrip(closing[-1]) or window, IN_CODE)
            parts.append(opening + rest[:cut] + closing)
            at += cut + rest.startswith("\n", cut)
            if at < block.code_end:
                continue
            at = block.end  # only the closing fence was left
        else:
            if block and block.start < end:
                end = block.start
            elif end < len(text):
                end = at + _last_boundary(prose[at:end], IN_PROSE)
            parts.append(opening + text[at:end].rstrip())
            at = end
        while text[at : at + 1].isspace():
            at += 1
    return parts


def _fence(block: CodeBlock) -> str:
    return block.fence if len(block.fence) <= LONGEST_FENCE else FENCE


def _last_boundary(window: str, boundaries: Sequence[str]) -> int:
    """A boundary in the first half would leave a very short message, so it is passed over."""
    for boundary in boundaries:
        if found := list(re.compile(boundary).finditer(window, max(len(window) // 2, 1))):
            return found[-1].start()
    return len(window)
