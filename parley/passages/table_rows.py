"""What a model is shown of a long table before it asks for more.

A question about one row needs that row. Any other needs all of the table, which an agent can
query. A few dozen rows would then only take time to read, and tempt the model to add them up.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from parley.memory.relevance import LONGEST_QUERY
from parley.memory.words import stems
from parley.passages.search import Passage

FIRST_LINES = 5  # with any title and the headings
MOST_LOOKED_UP = 10  # rows that have the same words of a question


def first_rows(passage: Passage) -> Passage:
    """Of the passage with which a table begins."""
    lines = passage.text.split("\n")
    filled = [number for number, line in enumerate(lines, 1) if line.strip(",;\t ")]
    if len(filled) <= FIRST_LINES:
        return passage
    last = filled[FIRST_LINES - 1]
    place = f"{passage.place.rpartition('-')[0]}-{last}"
    return replace(passage, place=place, text="\n".join(lines[:last]))


def looked_up(passages: Sequence[Passage], query: str) -> list[Passage]:
    """Those with a row that the query's words single out. Each begins with the headings."""
    wanted = stems(query[:LONGEST_QUERY])
    holders: dict[tuple[str, frozenset[str]], list[Passage]] = defaultdict(list)
    for passage in passages:
        lines = passage.text.split("\n") if wanted & stems(passage.text) else []
        for line in lines[1:]:
            if held := wanted & stems(line):
                holders[passage.file, frozenset(held)].append(passage)
    found = {each for group in holders.values() if len(group) <= MOST_LOOKED_UP for each in group}
    return [passage for passage in passages if passage in found]
