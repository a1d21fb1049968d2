"""Changes one value in a YAML text, and leaves every other line as the owner wrote it."""

import math
import re
import textwrap
from typing import Any

import yaml

from parley.yaml_files import Location


class Tangled(Exception):
    """The change would alter something else too, as it does where a value has an alias."""


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)

    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def as_yaml(value: object) -> str:
    text = yaml.dump(value, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=math.inf)
    return text.rstrip("\n")


def with_value(text: str, path: Location, value: object) -> str:
    """None removes the value, and an index past a list's end adds to it. Raises Tangled."""
    text = text if text.endswith("\n") else f"{text}\n"
    wanted, root = _changed(yaml.safe_load(text), path, value), yaml.compose(text, yaml.SafeLoader)
    try:
        if _is_block(root) and yaml.safe_load(new := _edited(text, root, path, wanted)) == wanted:
            return new
    except yaml.YAMLError:
        pass
    raise Tangled


def _changed(data: Any, path: Location, value: object) -> Any:
    """A copy. A mapping that loses its last key goes too."""
    if not path:
        return value
    part, rest = path[0], path[1:]
    if isinstance(part, int):
        item = _changed(data[part] if part < len(data) else None, rest, value)
        return [*data[:part], *([] if item is None else [item]), *data[part + 1 :]]
    copy = {**(data or {}), part: _changed((data or {}).get(part), rest, value)}
    if copy[part] is None:
        del copy[part]
    return copy or None


def _edited(text: str, node: Any, path: Location, wanted: Any) -> str:
    """`node` is a block, and `wanted` is what it should come to hold."""
    part, column = path[0], node.start_mark.column
    new: object
    if isinstance(part, int):
        child = node.value[part] if part < len(node.value) else None
        start = child and text.rfind("-", 0, child.start_mark.index)
        new = None if len(wanted) < len(node.value) else [wanted[part]]
    else:
        key, child = next(((k, v) for k, v in node.value if k.value == part), (None, None))
        start = key and key.start_mark.index
        new = {part: wanted[part]} if part in wanted else None
    if child is None or start is None:
        end = text.index("\n", _end(text, node))
        gap = "\n\n" if isinstance(part, int) or not column else "\n"
        return text[:end] + gap + " " * column + _lines(new, column) + text[end:] if new else text
    if new and path[1:] and _is_block(child):
        return _edited(text, child, path[1:], wanted[part])
    line_end = text.index("\n", end := max(_end(text, child), start))
    if new:
        comment = re.search(r"\s+#.*", text[end:line_end])
        return text[:start] + _lines(new, column, comment[0] if comment else "") + text[line_end:]
    if text[(line_start := text.rfind("\n", 0, start) + 1) : start].strip():  # it follows a dash
        return text[:start].rstrip(" ") + text[line_end:]
    return text[:line_start] + text[line_end + 1 :]


def _lines(value: object, column: int, comment: str = "") -> str:
    first, newline, rest = as_yaml(value).partition("\n")
    return first + comment + newline + textwrap.indent(rest, " " * column)


def _end(text: str, node: Any) -> int:
    """Just after its last character. YAML's own mark takes in the comments that follow."""
    if not _is_block(node):
        return len(text[: node.end_mark.index].rstrip())
    last = node.value[-1]  # an alias has the marks of its anchor, which is further up
    return max(_end(text, each) for each in (last if isinstance(last, tuple) else [last]))


def _is_block(node: object) -> bool:
    return isinstance(node, yaml.CollectionNode) and not node.flow_style
