"""Finds what a model quoted in its source. What is shown is the source's own text."""

import re
import unicodedata
from difflib import SequenceMatcher

from parley.memory.words import WORD

LONGEST_QUOTE = 400  # characters
LEAST_WORDS_OF_A_NEAR_MATCH = 5
NEARLY_ALL = 0.8  # of the quote's words, and of the words of the text that they span
SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[^a-z])|(?<=[。！？])|\n(?=\s*[^a-z\s])")

Span = tuple[int, int]


def find_quote(quote: str, text: str) -> str | None:
    """The sentences of the text that hold the quote, or None if it is not there.

    Case, punctuation and a slip in a few words do not matter, since the model's copy is dropped.
    """
    if not (span := locate(quote, text)):
        return None
    start, end = span
    breaks = [0, *(found.end() for found in SENTENCE_END.finditer(text)), len(text)]
    first, last = max(at for at in breaks if at <= start), min(at for at in breaks if at >= end)
    if last - first > LONGEST_QUOTE:
        first, last = start, end
    whole = " ".join(text[first:last].split())
    if len(whole) > LONGEST_QUOTE:
        return whole[:LONGEST_QUOTE].rsplit(" ", 1)[0] + " …"
    return whole


def locate(quote: str, text: str, share: float = NEARLY_ALL) -> Span | None:
    """Where the text has at least that share of the quote's words, close together and in order."""
    found = list(WORD.finditer(text))
    wanted = [_plain(word) for word in WORD.findall(quote)]
    matcher = SequenceMatcher(None, wanted, [_plain(word[0]) for word in found], autojunk=False)
    anchor, slack = matcher.find_longest_match(), len(wanted) * (1 - share) + 1
    near = [
        block
        for block in matcher.get_matching_blocks()
        if block.size and abs((block.b - block.a) - (anchor.b - anchor.a)) <= slack
    ]
    is_short = len(wanted) < LEAST_WORDS_OF_A_NEAR_MATCH
    if not near:
        return None
    first, last = near[0].b, near[-1].b + near[-1].size - 1
    needed = max(len(wanted), last - first + 1) * (1 if is_short else share)
    if sum(block.size for block in near) < needed:
        return None
    return found[first].start(), found[last].end()


def _plain(word: str) -> str:
    return unicodedata.normalize("NFKC", word).casefold()
