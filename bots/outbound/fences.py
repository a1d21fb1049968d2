"""Finds the fenced code blocks of a text, for everything that must leave them whole.

A fence that begins a line is read as in CommonMark. Discord also opens and closes a block in the
middle of a line, which a Markdown parser would take for prose, and so that is read here too.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

FENCE = "```"
INLINE_CODE = r"``(?>[^`\n]|`(?!`))++`` | `[^`\n]++`"

_OPENING = re.compile(
    r""" ^(?P<indent> [ \t>]*+ (?:(?:[-*+]|\d{1,9}[.)])[ ]++)? )
        (?P<fence> `{3,}+(?![^`\n]*+`) | ~{3,}+ )
    | (?P<in_a_line> `{3,}+ ) | """
    + INLINE_CODE,
    re.VERBOSE | re.MULTILINE,
)
_LANGUAGE = re.compile(r"[\w+#-]{1,20}(?=\r?\n)")


class CodeBlock(NamedTuple):
    start: int
    code_end: int  # where the closing fence begins. The same as `end` if there is none
    end: int
    fence: str
    language: str


def code_blocks(text: str) -> Iterator[CodeBlock]:
    """In order. A block that is never closed runs to the end of the text."""
    end = 0
    while opening := _OPENING.search(text, end):
        end = opening.end()
        if fence := opening["fence"] or opening["in_a_line"]:
            start, language = end - len(fence), _LANGUAGE.match(text, end)
            closing = _closing(fence, opening["indent"]).search(text, end)
            code_end, end = closing.span() if closing else (len(text), len(text))
            yield CodeBlock(start, code_end, end, fence, language[0] if language else "")


def masked(text: str) -> str:
    """As long as the text, with a backtick for each character of a code block."""
    parts, position = [], 0
    for block in code_blocks(text):
        parts += [text[position : block.start], "`" * (block.end - block.start)]
        position = block.end
    return "".join([*parts, text[position:]])


def closed(text: str) -> str:
    """With a closing fence, if the text ends within a code block."""
    unclosed = [block.fence for block in code_blocks(text) if block.code_end == block.end]
    return "\n".join([text, *unclosed])


def _closing(fence: str, indent: str | None) -> re.Pattern[str]:
    """`indent` is None for a fence that opened in the middle of a line."""
    run = f"{fence[0]}{{{len(fence)},}}+"
    if indent is None:
        return re.compile(f"(?<!`){run}")
    margin = ("[ \t>]" if ">" in indent else "[ \t]") + f"{{0,{len(indent) + 3}}}"
    if fence != FENCE:
        return re.compile(rf"^{margin}{run}(?=[ \t\r]*$)", re.MULTILINE)
    return re.compile(rf"^{margin}{run}(?!\S)|(?<=[^\s`>]){run}(?=[ \t\r]*$)", re.MULTILINE)
