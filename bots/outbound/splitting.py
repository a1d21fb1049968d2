"""Cuts text into messages at the best boundary there is, so that every part renders."""

import re

LONGEST_MESSAGE = 2000
FENCE = "```"
CODE_BLOCK = re.compile(r"```.*?(?:```|\Z)", re.DOTALL)
BOUNDARIES = ("\n\n", "\n", " ")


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
    parts = []
    text = text.strip()
    while len(window := beginning(text, limit)) < len(text):
        blocks = [block.span() for block in CODE_BLOCK.finditer(text, 0, len(window) + len(FENCE))]
        if blocks and blocks[0][0] == 0 and blocks[0][1] > len(window):
            part, text = _cut_code(text, limit)
        else:
            cut = _cut_prose(window, blocks)
            part, text = text[:cut].rstrip(), text[cut:].lstrip()
        parts.append(part)
    return [*parts, text] if text else parts


def _cut_prose(window: str, blocks: list[tuple[int, int]]) -> int:
    prose = list(window)
    for start, end in blocks:
        if start < len(window) < end:
            return start
        prose[start:end] = "`" * (end - start)
    return _last_boundary("".join(prose))


def _cut_code(text: str, limit: int) -> tuple[str, str]:
    labelled = re.match(r"```[\w+#-]{0,20}\n", text)
    window = beginning(text, limit - len(FENCE) - 1).rstrip("`") or FENCE
    cut = max(_last_boundary(window, BOUNDARIES[1:]), limit // 4)
    rest = text[cut:].removeprefix("\n")
    if rest.startswith(FENCE):  # only the closing fence was left
        return f"{text[:cut]}\n{FENCE}", rest.removeprefix(FENCE).lstrip()
    return f"{text[:cut]}\n{FENCE}", (labelled[0] if labelled else FENCE + "\n") + rest


def _last_boundary(window: str, boundaries: tuple[str, ...] = BOUNDARIES) -> int:
    """A boundary in the first half would leave a very short message, so it is passed over."""
    cuts = (window.rfind(boundary) for boundary in boundaries)
    return next((cut for cut in cuts if cut >= len(window) // 2), len(window))
