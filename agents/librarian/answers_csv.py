"""Saved answers as CSV, with the columns question and answer. Each wording has a row."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from agents.librarian.saved_answers import MOST_WORDINGS, TOO_MANY, Draft, Refused, SavedAnswer
from parley.text import digest

COLUMNS = ("question", "answer")
DELIMITERS = ",;\t|"
HEADINGS_WITHIN = 10  # lines, so that a title may come first
LONGEST_HEADINGS = 10_000  # characters
# A spreadsheet would run such a cell as a formula, unless an apostrophe comes before it.
FORMULA = r"(?='*[-=+@])"


def as_csv(answers: Sequence[SavedAnswer]) -> str:
    writer = csv.writer(text := io.StringIO())
    writer.writerow(COLUMNS)
    for answer in sorted(answers, key=lambda answer: answer.id):
        for question in answer.questions:
            writer.writerow(re.sub(f"^{FORMULA}", "'", cell) for cell in (question, answer.text))
    return text.getvalue()


def read_csv(text: str) -> list[Draft]:
    """Rows with the same answer become one draft. Raises Refused, with the line."""
    questions: dict[str, list[str]] = {}
    earlier: dict[int, tuple[int, str]] = {}
    for line, question, answer in _rows(text):
        try:
            draft = Draft([question], answer).checked()
        except Refused as why:
            raise Refused(f"Line {line}: {why}") from None
        first, other = earlier.setdefault(digest(question), (line, draft.text))
        if other != draft.text:
            raise Refused(f"Line {line}: line {first} has the same question with another answer.")
        if len(earlier) > MOST_WORDINGS:
            raise Refused(f"Line {line}: {TOO_MANY}")
        questions.setdefault(draft.text, []).extend(draft.questions)
    if not questions:
        raise Refused("It has no rows below its headings.")
    return [Draft(wordings, answer) for answer, wordings in questions.items()]


def _rows(text: str) -> Iterator[tuple[int, str, str]]:
    lines = io.StringIO(text.removeprefix("\ufeff"), newline=None).readlines()
    above, delimiter, headings = _headings(lines)
    reader = csv.reader(lines[above:], delimiter=delimiter, strict=True, skipinitialspace=True)
    line = above + 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells[len(headings) :]):
                raise Refused(
                    f"Line {line} has more cells than there are headings. "
                    f'Put quotation marks round a text that contains "{delimiter}".'
                )
            if any(cell.strip() for cell in cells):
                row = dict(zip(headings, cells, strict=False))
                question, answer = (re.sub(f"^'{FORMULA}", "", row.get(c, "")) for c in COLUMNS)
                yield line, question, answer
            line = above + reader.line_num + 1
    except csv.Error as error:
        raise Refused(f"Line {line}: check its quotation marks ({error}).") from None


def _headings(lines: Sequence[str]) -> tuple[int, str, list[str]]:
    """The number of the line that has them, its delimiter, and the headings in lower case."""
    for number, line in enumerate(lines[:HEADINGS_WITHIN], 1):
        for delimiter in DELIMITERS:
            row = csv.reader([line[:LONGEST_HEADINGS]], delimiter=delimiter, skipinitialspace=True)
            cells = [cell.strip().lower() for cell in next(row)]
            while cells and not cells[-1]:
                cells.pop()
            if all(cells.count(name) == 1 for name in COLUMNS):
                return number, delimiter, cells
    raise Refused("Its first row must have the headings question and answer, once each.")
