"""Finds and reads a town's file. Every mistake is given with its file, line and field."""

from collections.abc import Hashable, Mapping
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from agents.town.checking import mistakes
from agents.town.workflow import Location, Part, Workflow
from parley.errors import SetupError
from parley.roster import nearest
from parley.settings import read_text

SHIPPED = Path(__file__).with_name("towns")
LARGEST_FILE = 300_000  # bytes
MOST_MISTAKES = 10


def catalogue(folder: Path = Path("towns")) -> dict[str, Path]:
    """The towns by name. One in the owner's folder replaces a shipped one."""
    files = [file for each in (SHIPPED, folder) for file in sorted(each.glob("*.y*ml"))]
    return {file.stem.lower(): file for file in files}


def find(name: str, folder: Path = Path("towns")) -> Path:
    if (wanted := name.strip().lower()) not in (towns := catalogue(folder)):
        raise SetupError(f'There is no town "{name[:80]}". {nearest(wanted[:80], list(towns))}')
    return towns[wanted]


def load(path: Path, shown_as: str | None = None) -> Workflow:
    if path.is_file() and path.stat().st_size > LARGEST_FILE:
        raise SetupError(f"{shown_as or path} is larger than {LARGEST_FILE:,} bytes")
    return parse(read_text(path), shown_as or str(path))


@lru_cache(32)
def parse(source: str, file: str) -> Workflow:
    try:
        root = yaml.compose(source, _Loader)
        content = _Loader("").construct_document(root) if root else None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise SetupError(f"{file}, line {line}: {error.problem}") from None
    except (yaml.YAMLError, RecursionError) as error:
        raise SetupError(f"{file} cannot be read as YAML: {error}") from None
    if not root or not isinstance(content, dict):
        raise SetupError(
            f'{file}, line 1: a town starts with "title:", and has types and residents'
        )
    locate = partial(_locate, file, root)
    try:
        workflow = Workflow.model_validate(content)
        found = list(mistakes(workflow))
    except ValidationError as error:
        found = [(problem["loc"], _advice(problem)) for problem in error.errors()]
    if found:
        lines = dict.fromkeys(f"{locate(at)}: {advice}" for at, advice in found[:MOST_MISTAKES])
        raise SetupError("\n".join(lines))
    workflow._source, workflow._locate = source, locate
    return workflow


class _Loader(yaml.BaseLoader):
    """Leaves every value as text. YAML's own rules would make 450 of 7:30, and False of "off"."""

    def construct_mapping(self, node: Any, deep: bool = False) -> dict[Hashable, Any]:
        names = set()
        for key, _ in node.value:
            if not isinstance(key, yaml.ScalarNode):
                problem = "a value that starts with {{ needs quotes round it"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            if key.value in names:
                problem = f'"{key.value}" is given twice'
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            names.add(key.value)
        mapping = super().construct_mapping(node, deep)
        return {key: value for key, value in mapping.items() if value != ""}


def _advice(problem: Mapping[str, Any]) -> str:
    match problem["type"]:
        case "extra_forbidden":
            parts = Part.__subclasses__()
            known = {f.alias or name for part in parts for name, f in part.model_fields.items()}
            known.discard(field := problem["loc"][-1])
            guess = nearest(field, list(known))
            return f"there is no such field here. {guess if guess.endswith('?') else ''}".strip()
        case "missing":
            return "this is missing"
        case "model_type" | "dict_type":
            return 'this must be a set of "field: value" lines'
        case "string_pattern_mismatch":
            is_key = "a-z" in problem["ctx"]["pattern"]
            return "use small letters, digits and _" if is_key else "use letters, digits and spaces"
    return str(problem["msg"]).removeprefix("Value error, ")


def _locate(file: str, node: yaml.Node, location: Location) -> str:
    """A number after the place of a template is a line within it."""
    line, field = node.start_mark.line, ""
    for part in location:
        if isinstance(node, yaml.ScalarNode):
            line += part if isinstance(part, int) and node.style == "|" else 0
            break
        field += f"[{part + 1}]" if isinstance(part, int) else f".{part}".removesuffix(".[key]")
        if isinstance(node, yaml.MappingNode):
            for key, value in node.value:
                if key.value == part:
                    node, line = value, key.start_mark.line
                    break
        elif isinstance(part, int) and part < len(node.value):
            node = node.value[part]
            line = node.start_mark.line
    return f"{file}, line {line + 1}, {field.lstrip('.')}"
