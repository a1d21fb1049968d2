"""Discord draws no tables. A narrow one becomes an aligned code block, and a wide one a list."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

from bots.outbound.fences import INLINE_CODE, masked

if TYPE_CHECKING:
    from markdown_it.token import Token

WIDEST = 56  # columns. In a narrow window, Discord wraps the lines of a wider block
TALLEST_CELL = 3  # lines
MOST_COLUMNS = 20
MOST_ROWS = 100
LONGEST_ROW = 1000  # characters
GAP = "  "

_TABLE = re.compile(
    r""" ^(?=[^\n|]*+\|)(?>(?!```)[^\n])++\n
        (?=[^\n|]*+\|)(?=[^\n-]*+-)[-|:\ \t\r]++$
        (?>\n(?=[^\n|]*+\|)(?>(?!```)[^\n])++$)++ """,
    re.VERBOSE | re.MULTILINE,
)
_CODE = re.compile(INLINE_CODE, re.VERBOSE)
_PIPE = re.compile(r"(?<!\\)\|")
_NEEDS_MARKDOWN = re.compile(r"https?://|<(?:[@#]|a?:|t:)|\|\|")  # links, mentions and spoilers
_LINE_BREAK = re.compile(r"<br ?/?>")
_NUMBER = re.compile(r"[-−+$€£]?[\d.,]+ ?%?")


def sections(text: str) -> Iterator[tuple[str, bool]]:
    """The whole text in order, each section with whether it looks like a table."""
    position = 0
    for found in _TABLE.finditer(masked(text)):
        yield text[position : found.start()], False
        yield found[0], True
        position = found.end()
    yield text[position:], False


def laid_out(table: str) -> str:
    """A table that is faulty or beyond the limits stays as it was written."""
    from markdown_it import MarkdownIt

    lines = [
        _CODE.sub(lambda code: _escape_pipes(code[0]), line.strip()) for line in table.split("\n")
    ]
    if len(lines) > MOST_ROWS + 2 or max(map(len, lines)) > LONGEST_ROW:
        return table
    counts = [len(_PIPE.findall(line.strip("|"))) + 1 for line in lines]
    if max(counts) > min(counts[1], MOST_COLUMNS):  # the parser would drop a row's extra cells
        return table
    tokens = (
        MarkdownIt("zero")
        .enable(["table", "emphasis", "backticks", "escape"])
        .parse("\n".join(lines))
    )
    if tokens[0].type != "table_open" or tokens[-1].type != "table_close":
        return table
    styles = [str(token.attrs.get("style", "")) for token in tokens if token.type == "th_open"]
    cells = [token for token in tokens if token.type == "inline"]
    rows = [cells[start : start + len(styles)] for start in range(0, len(cells), len(styles))]
    plain = [[_plain(cell) for cell in row] for row in rows]
    is_plain = not any(_NEEDS_MARKDOWN.search(cell.content) for cell in cells)
    if is_plain and (block := _code_block(plain, styles)) and "```" not in block:
        return f"```\n{block}\n```"
    return _list([[_LINE_BREAK.sub(" ", cell.content) for cell in row] for row in rows])


def _escape_pipes(text: str) -> str:
    return _PIPE.sub(r"\\|", text)


def _plain(cell: "Token") -> str:
    """Without Markdown, which a code block would show. The stars of 2*3*4 are arithmetic."""
    text, kept = "", []
    for token in cell.children or ():
        if token.nesting > 0:
            kept.append(token.markup if text[-1:].isalnum() or token.markup == "__" else "")
            text += kept[-1]
        else:
            text += kept.pop() if token.nesting else token.content
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", _LINE_BREAK.sub(" ", text)).split())


def _code_block(rows: list[list[str]], styles: Sequence[str]) -> str | None:
    """None if the table is too wide, even with its cells wrapped at spaces."""
    import wcwidth

    columns = list(zip(*rows, strict=True))
    widths = [max(1, *map(wcwidth.width, column)) for column in columns]
    least = [max(map(wcwidth.width, " ".join(column).split()), default=1) for column in columns]
    room = WIDEST - len(GAP) * (len(columns) - 1)
    if sum(max(1, each) for each in least) > room or max(widths) > WIDEST * TALLEST_CELL:
        return None
    while sum(widths) > room:
        widths[max(range(len(widths)), key=lambda i: widths[i] * (widths[i] > least[i]))] -= 1

    pads = []
    for column, style in zip(columns, styles, strict=True):
        is_numbers = not style and all(_NUMBER.fullmatch(cell) for cell in column[1:] if cell)
        is_right = is_numbers or style.endswith("right")
        pads.append(
            wcwidth.rjust if is_right else wcwidth.center if "center" in style else wcwidth.ljust
        )

    drawn = []
    for row in rows:
        cells = [
            [cell]
            if wcwidth.width(cell) <= width
            else wcwidth.wrap(cell, width, break_on_hyphens=False)
            for cell, width in zip(row, widths, strict=True)
        ]
        if max(map(len, cells)) > TALLEST_CELL:
            return None
        drawn.append(
            "\n".join(
                GAP.join(
                    pad(cell, n) for pad, cell, n in zip(pads, line, widths, strict=True)
                ).rstrip()
                for line in zip_longest(*cells, fillvalue="")
            )
        )
    header, *body = drawn
    between = "\n\n" if any("\n" in row for row in body) else "\n"
    return "\n".join([header, GAP.join("-" * width for width in widths), between.join(body)])


def _list(rows: list[list[str]]) -> str:
    """A heading for each row, and under it a line for each other column."""
    header, *body = rows
    names = [name.replace("**", "") for name in header]
    lines = []
    for row in body:
        cells = [
            f"{name}: {cell}" if name and cell else cell
            for name, cell in zip(names, row, strict=True)
        ]
        if title := cells[0]:
            lines.append(title if "**" in title else f"**{title}**")
        lines += [f"- {cell}" for cell in cells[1:] if cell]
    return "\n".join(lines) or " | ".join(header)
