"""Mistakes in the YAML files that owners write: on which line, and how to fix them."""

from collections.abc import Hashable
from typing import Any

import yaml

Location = tuple[int | str, ...]  # the keys and indexes that lead to a value

# What usually lies behind each of PyYAML's complaints.
FIXES = {
    "'\\t'": "Indent with spaces, not tabs.",
    "'`'": "Remove the ``` lines.",
    "mapping values": 'Line the keys up, and put quotes round any text that holds ": ".',
    "given twice": 'Remove one, or begin the next item with "- ".',
    "end of stream": "Close the quotes or brackets.",
    "block": "Line this up with the keys above it, and put quotes round the whole of a text.",
    "expected ':'": "Write key: value, with a space after the colon.",
}


class UniqueKeys(yaml.constructor.BaseConstructor):
    """PyYAML lets a repeated key win silently, which is how a forgotten dash loses an item."""

    def construct_mapping(self, node: Any, deep: bool = False) -> dict[Hashable, Any]:
        seen = set()
        for key, _ in node.value:
            if not isinstance(key, yaml.ScalarNode):
                problem = "a value that starts with {{ needs quotes round it"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            if key.value in seen:
                problem = f'"{key.value}" is given twice'
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            seen.add(key.value)
        return super().construct_mapping(node, deep)


def explain_syntax(file: str, text: str, error: yaml.MarkedYAMLError) -> str:
    problem = error.problem or ""
    # What was left open is noticed only further down.
    is_unclosed = "quoted" in (during := error.context or "") or "simple key" in during
    mark = error.context_mark if is_unclosed or "flow" in during else error.problem_mark
    fixes = [fix for sign, fix in FIXES.items() if sign in problem]
    fix = fixes[0] if fixes else "Put quotes round any text that holds signs, and close brackets."
    line = mark.line + 1 if mark else 1
    for number, words in list(enumerate(text.splitlines(), 1))[max(line - 2, 0) : line + 1]:
        if "\xa0" in words:
            return f"{file}, line {number}: this has a no-break space. Type its spaces again."
    return f"{file}, line {line}: {problem}. {fix}"


def line_of(node: yaml.Node | None, location: Location) -> int:
    """The line of the deepest key that exists.

    After a `|` text, a number is a line within that text.
    """
    line = node.start_mark.line if node else 0
    for part in location:
        if isinstance(node, yaml.ScalarNode):
            line += part if isinstance(part, int) and node.style == "|" else 0
            break
        if node:
            node, found = child_of(node, part)
            line = line if found is None else found
    return int(line) + 1


def child_of(node: yaml.Node, part: int | str) -> tuple[yaml.Node, int | None]:
    """The child and its line, from 0. If there is none, the node itself and None."""
    if isinstance(node, yaml.MappingNode):
        found = ((value, key.start_mark.line) for key, value in node.value if key.value == part)
        return next(found, (node, None))
    if isinstance(part, int) and part < len(node.value):
        return node.value[part], node.value[part].start_mark.line
    return node, None
