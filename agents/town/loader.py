"""Finds and reads a town's file. Every mistake is given with its file, line and field."""

from collections.abc import Hashable, Mapping
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from agents.town.validation import mistakes
from agents.town.workflow import Workflow, YamlSection
from parley.errors import SetupError
from parley.roster import nearest
from parley.settings import read_text
from parley.yaml_files import Location, UniqueKeys, child_of, explain_syntax, line_of

SHIPPED = Path(__file__).with_name("towns")
MAX_FILE_BYTES = 300_000  # bytes
MAX_MISTAKES = 10


def catalogue(folder: Path = Path("towns")) -> dict[str, Path]:
    """The towns by name. One in the owner's folder replaces a shipped one."""
    files = [file for each in (SHIPPED, folder) for file in sorted(each.glob("*.y*ml"))]
    return {file.stem.lower(): file for file in files}


def find(name: str, folder: Path = Path("towns")) -> Path:
    if (wanted := name.strip().lower()) not in (towns := catalogue(folder)):
        raise SetupError(f'There is no town "{name[:80]}". {nearest(wanted[:80], list(towns))}')
    return towns[wanted]


def load(path: Path, shown_as: str | None = None) -> Workflow:
    if path.is_file() and path.stat().st_size > MAX_FILE_BYTES:
        raise SetupError(f"{shown_as or path} is larger than {MAX_FILE_BYTES:,} bytes")
    return parse(read_text(path), shown_as or str(path))


@lru_cache(32)
def parse(source: str, file: str) -> Workflow:
    try:
        root = yaml.compose(source, _Loader)
        content = _Loader("").construct_document(root) if root else None
    except yaml.MarkedYAMLError as error:
        raise SetupError(explain_syntax(file, source, error)) from None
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
        lines = dict.fromkeys(f"{locate(at)}: {advice}" for at, advice in found[:MAX_MISTAKES])
        raise SetupError("\n".join(lines))
    workflow._source, workflow._locate = source, locate
    return workflow


class _Loader(UniqueKeys, yaml.BaseLoader):
    """Leaves every value as text. YAML's own rules would make 450 of 7:30, and False of "off"."""

    def construct_mapping(self, node: Any, deep: bool = False) -> dict[Hashable, Any]:
        mapping = super().construct_mapping(node, deep)
        return {key: value for key, value in mapping.items() if value != ""}


def _advice(problem: Mapping[str, Any]) -> str:
    match problem["type"]:
        case "extra_forbidden":
            parts = YamlSection.__subclasses__()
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


def _locate(file: str, root: yaml.Node, location: Location) -> str:
    """Returns the file, line and field of a location.

    A number after a template's field is a line within the template, so it is left out of the field.
    """
    field, node = "", root
    for part in location:
        if isinstance(node, yaml.ScalarNode):
            break
        field += f"[{part + 1}]" if isinstance(part, int) else f".{part}".removesuffix(".[key]")
        node = child_of(node, part)[0]
    return f"{file}, line {line_of(root, location)}, {field.lstrip('.')}"
