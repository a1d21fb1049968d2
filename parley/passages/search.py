"""Finds the passages of long documents that bear on a question."""

import asyncio
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from parley.documents.document import PRINTED_AS, Document, Section
from parley.memory.relevance import LONGEST_QUERY, Relevance
from parley.memory.words import WORD, match_words
from parley.model.tokens import estimate_text
from parley.passages.table_headings import headings_by_line

LONGEST_PASSAGE = 900  # bytes, besides a table's headings
MOST_EMBEDDED = 60  # the best by their words, since embedding a whole book takes minutes
PHRASE_WEIGHT, PLACE_WEIGHT = 0.5, 1.0  # beside a score of about 1 for all of the query's words
WHOLE_NUMBER = re.compile(r"(?<![\w.,])\d+(?![.,]?\w)")
NUMBERED_PLACE = re.compile(r"(?:page|slide|printed as) (\d+)")


@dataclass(frozen=True)
class Passage:
    file: str
    number: int  # within its file
    place: str
    text: str
    row: int = 0  # at which it begins, if it is part of a sheet

    @property
    def labelled(self) -> str:
        return labelled(self.place, self.text)


def labelled(place: str, text: str) -> str:
    """A page gets only its number in the file, since a model mixes that up with the printed one."""
    return f"[{place.partition(PRINTED_AS)[0]}]\n{text}" if place else text


def passages_of(file: str, document: Document) -> list[Passage]:
    """One that begins within a table has that table's headings put before it."""
    pieces = (piece for section in document.sections for piece in _pieces(section))
    return [Passage(file, number, *piece) for number, piece in enumerate(pieces)]


async def ranked(passages: Sequence[Passage], query: str, relevance: Relevance) -> list[Passage]:
    """The best first. Those that match equally keep their order."""
    words = await asyncio.to_thread(_match, query[:LONGEST_QUERY], passages)
    order = sorted(range(len(passages)), key=words.__getitem__, reverse=True)
    best, rest = order[:MOST_EMBEDDED], order[MOST_EMBEDDED:]
    if query:
        meaning = await relevance.scores(query, [passages[index].text for index in best])
        scores = dict(zip(best, meaning, strict=False))  # a resumed run may have lost a file
        best.sort(key=lambda index: words[index] + scores.get(index, 0), reverse=True)
    return [passages[index] for index in best + rest]


def fitting(passages: Sequence[Passage], room: int) -> list[Passage]:
    """The first that fit in so many tokens, in the order of their files."""
    chosen: dict[tuple[str, int], Passage] = {}
    for passage in passages:
        if (key := (passage.file, passage.number)) not in chosen:
            if (room := room - estimate_text(passage.labelled)) < 0:
                break
            chosen[key] = passage
    return [chosen[key] for key in sorted(chosen)]


def _pieces(section: Section) -> Iterator[tuple[str, str, int]]:
    headings = headings_by_line(section)
    lines: list[str] = []
    first = last = size = 0
    for number, whole_line in enumerate(section.text.split("\n"), 1):
        for line in _wrapped(whole_line):
            if lines and size + len(line.encode()) > LONGEST_PASSAGE:
                yield _place(section, first, last), "\n".join(lines), first * section.is_table
                lines, size = [], 0
            first, last = first if lines else number, number
            if not lines and number - 1 in headings:
                lines.append(headings[number - 1])
            lines.append(line)
            size += len(line.encode()) + 1
    yield _place(section, first, last), "\n".join(lines), first * section.is_table


def _wrapped(line: str) -> list[str]:
    if (size := len(line.encode())) <= LONGEST_PASSAGE:
        return [line]
    most = LONGEST_PASSAGE * len(line) // size
    # It ends at the line's end, else at a sentence's, else at a word's.
    return re.findall(
        rf".{{1,{most}}}$|.{{{most // 3},{most - 1}}}[.!?] |.{{1,{most}}} |.{{{most}}}", line
    )


def _place(section: Section, first: int, last: int) -> str:
    if section.is_table and section.place:
        return f"{section.place}, rows {first}-{last}"
    return section.place or f"lines {first}-{last}"


def _match(query: str, passages: Sequence[Passage]) -> list[float]:
    """BM25, with more for the query's rarer pairs of words, and for a page that it numbers."""
    scores = match_words(query, [passage.text for passage in passages])
    wanted, numbers = _pairs(query), set(WHOLE_NUMBER.findall(query))
    held = [_pairs(passage.text) & wanted for passage in passages]
    for pair in wanted:
        holders = [index for index, pairs in enumerate(held) if pair in pairs]
        for index in holders:
            scores[index] += PHRASE_WEIGHT / len(holders) ** 0.5
    for index, passage in enumerate(passages):
        scores[index] += PLACE_WEIGHT * bool(numbers & {*NUMBERED_PLACE.findall(passage.place)})
    return scores


def _pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(WORD.findall(text.casefold())))
