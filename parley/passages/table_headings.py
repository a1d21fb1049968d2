"""Finds the headings that each row of a table stands under, so that a passage can repeat them.

No format marks them reliably. They are taken to end at the first row that is as wide as the table,
and any title above them goes with them.
"""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby, pairwise
from statistics import median_high
from typing import NamedTuple

from parley.documents.document import Section

LONGEST_HEADINGS = 2000  # characters
LONGEST_WITH_TITLE = 400
ROWS_SAMPLED = 40
MOST_LEVELS = 3  # of headings that group others
DELIMITERS = "\t;,|"
RULE = re.compile(r"\|? *:?-+:? *(\| *:?-+:? *)*\|?")  # under a Markdown table's first row
FIGURE = re.compile(r"\W*\d[\d\W]*")


class Row(NamedTuple):
    lines: range  # by their numbers from 0. A quoted cell of CSV may have several
    cells: list[str]  # up to the last that has text


def headings_by_line(section: Section) -> dict[int, str]:
    """For each line in the body of a table, by its number from 0."""
    lines = section.text.split("\n")
    found: dict[int, str] = {}
    for head, body in _in_sheet(lines) if section.is_table else _in_markdown(lines):
        texts = ["\n".join(lines[row.lines.start : row.lines.stop]) for row in head]
        while len(texts) > MOST_LEVELS and sum(map(len, texts)) > LONGEST_WITH_TITLE:
            del texts[0]
        while len(texts) > 1 and sum(map(len, texts)) > LONGEST_HEADINGS:
            del texts[0]
        found |= dict.fromkeys(body, "\n".join(texts)[:LONGEST_HEADINGS])
    return found


def _in_markdown(lines: Sequence[str]) -> Iterator[tuple[list[Row], range]]:
    for has_bars, group in groupby(range(len(lines)), lambda number: "|" in lines[number]):
        numbers = [*group] if has_bars else []
        rules = (number for number in numbers[1:] if RULE.fullmatch(lines[number].strip()))
        if rule := next(rules, None):
            spans = [range(rule - 1, rule + 1), *(range(n, n + 1) for n in numbers if n > rule)]
            rows = [
                _row(span, re.split(r"(?<!\\)\|", lines[span.start].strip().removeprefix("|")))
                for span in spans[:ROWS_SAMPLED]
            ]
            head = _head(rows)
            yield head, range(head[-1].lines.stop, numbers[-1] + 1)


def _in_sheet(lines: Sequence[str]) -> Iterator[tuple[list[Row], range]]:
    """After an empty row there may be another table, or more of the same."""
    head: list[Row] = []
    has_body = False
    for has_text, group in groupby(_rows(lines), lambda row: bool(row.cells)):
        if not has_text:
            continue
        rows = [*group]
        own = _head(rows[:ROWS_SAMPLED])
        if not has_body or _starts_table(own[-1], rows[len(own) : ROWS_SAMPLED], head[-1]):
            is_title = not has_body and len(head) < ROWS_SAMPLED
            is_more = is_title and head and _continues(own[0], head[-1])
            head, rows = (head, rows) if is_more else (head * is_title + own, rows[len(own) :])
        if has_body := bool(rows):
            yield head, range(rows[0].lines.start, rows[-1].lines.stop)


def _rows(lines: Sequence[str]) -> Iterator[Row]:
    declared = re.fullmatch(r'"?sep=([^"])"?\W*', lines[0], re.IGNORECASE)
    sample = [line for line in lines[: 10 * ROWS_SAMPLED] if line.strip()][:ROWS_SAMPLED]
    likeliest = max(DELIMITERS, key=lambda sign: sum(sign in line for line in sample))
    start = skipped = int(bool(declared))
    reader = csv.reader(lines[skipped:], delimiter=declared[1] if declared else likeliest)
    with suppress(csv.Error):  # a quote that is never closed
        for cells in reader:
            yield _row(range(start, start := skipped + reader.line_num), cells)
    yield Row(range(start, len(lines)), ["…"] * (start < len(lines)))


def _row(lines: range, cells: list[str]) -> Row:
    while cells and not cells[-1].strip():
        cells.pop()
    return Row(lines, cells)


def _head(rows: Sequence[Row]) -> list[Row]:
    width = median_high(len(row.cells) for row in rows)
    last = next(at for at, row in enumerate(rows) if len(row.cells) >= width)
    for row, below in pairwise(rows[last : last + MOST_LEVELS]):
        if not (_is_grouping(row) and _is_words(below)):
            break
        last += 1
    return [*rows[: last + 1]]


def _starts_table(row: Row, below: Sequence[Row], headings: Row) -> bool:
    is_over_figures = len(below) > 1 and not any(map(_is_words, below))
    return _is_words(row) and (is_over_figures or len(row.cells) > len(headings.cells))


def _continues(row: Row, headings: Row) -> bool:
    """Whether an empty row merely parts the headings from their figures."""
    return 1 < len(row.cells) <= len(headings.cells) and _is_words(headings) and not _is_words(row)


def _is_grouping(row: Row) -> bool:
    """A heading over several columns is repeated, or has empty cells beside it."""
    cells = [cell.strip() for cell in row.cells]
    return any(cell in ("", before) for before, cell in pairwise(cells))


def _is_words(row: Row) -> bool:
    return not any(FIGURE.fullmatch(cell) for cell in row.cells)
