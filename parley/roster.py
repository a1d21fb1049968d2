"""The roster: which bots there are, from `agents.yaml`."""

import difflib
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated, Any, TypeVar

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PrivateAttr, ValidationError

from parley.errors import SetupError
from parley.settings import Seconds, read_text

DEFAULT_ROSTER = Path(__file__).with_name("agents.yaml")
MAX_ROSTER_CHARACTERS = 1_000_000

Location = tuple[int | str, ...]
Name = Annotated[
    str,
    BeforeValidator(lambda name: name.lower() if isinstance(name, str) else name),
    Field(pattern=r"^[a-z][a-z0-9_-]{0,31}$"),
]


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str | int) else value


class Options(BaseModel):
    """What every agent takes. A kind with options of its own has a subclass."""

    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    model: str | None = None
    persona: str = ""
    time_limit: Seconds | None = None
    allow_bots: Annotated[tuple[str, ...], BeforeValidator(_as_list)] = ()
    allow_servers: Annotated[tuple[int, ...], BeforeValidator(_as_list)] = ()
    allow_channels: Annotated[tuple[int, ...], BeforeValidator(_as_list)] = ()
    allow_roles: Annotated[tuple[int, ...], BeforeValidator(_as_list)] = ()


T = TypeVar("T", bound=Options)


class Entry(BaseModel):
    """An option may stand under `options`, or beside the name."""

    model_config = ConfigDict(frozen=True, extra="allow")

    name: Name
    kind: Name
    description: Annotated[str, BeforeValidator(lambda text: text or "")] = ""
    options: Annotated[dict[str, Any], BeforeValidator(lambda options: options or {})] = {}
    _locate: Callable[[Location], str] | None = PrivateAttr(None)

    @property
    def key(self) -> str:
        """The NAME in DISCORD_<NAME>_TOKEN."""
        return self.name.upper().replace("-", "_")

    def where(self, *keys: int | str) -> str:
        """The file and line of a key, to begin a message with."""
        if keys and keys[0] in self.options:
            keys = ("options", *keys)
        return self._locate(keys) if self._locate else self.name

    def read_options(self, type: type[T]) -> T:
        given = (self.model_extra or {}) | self.options
        try:
            return type.model_validate({k: v for k, v in given.items() if v is not None})
        except ValidationError as error:
            known = [*type.model_fields, *Entry.model_fields]
            problems = [f"{self.where(*p['loc'])}: {_fix(p, known)}" for p in error.errors()]
            raise SetupError("\n".join(problems)) from None


def nearest(word: str, known: Sequence[str]) -> str:
    """The end of a message about a word that is not one of the known ones."""
    close = difflib.get_close_matches(word, known, 1)
    return f'Did you mean "{close[0]}"?' if close else f"Use one of: {', '.join(sorted(known))}."


def _fix(problem: Mapping[str, Any], known: Sequence[str]) -> str:
    key = ".".join(map(str, problem["loc"]))
    if problem["type"] == "extra_forbidden":
        return f'there is no option "{key}". {nearest(key, known)}'
    if problem["type"] == "missing":
        return f'this agent needs "{key}". Add a line for it.'
    return f"{key}: {problem['msg'].removeprefix('Value error, ')}".removeprefix(": ")


class _Roster(BaseModel):
    model_config = ConfigDict(extra="forbid")

    agents: list[Entry] = Field(min_length=1)


def load_roster(path: Path = Path("agents.yaml")) -> list[Entry]:
    if not path.exists():
        path = DEFAULT_ROSTER
    text = read_text(path)
    if len(text) > MAX_ROSTER_CHARACTERS:
        raise SetupError(f"{path} is longer than {MAX_ROSTER_CHARACTERS:,} characters")
    try:
        entries = _Roster.model_validate(yaml.load(text, _Loader) or {}).agents
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise SetupError(f"{path}, line {line}: {error.problem}") from None
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise SetupError(_explain(path, text, error)) from None

    seen = set()
    for index, entry in enumerate(entries):
        entry._locate = partial(_locate, path, text, index)
        if entry.key in seen:
            raise SetupError(f"{entry.where()}: two agents are named {entry.name}")
        seen.add(entry.key)
    return entries


def select(roster: list[Entry], names: list[str]) -> list[Entry]:
    by_name = {entry.name: entry for entry in roster}
    wanted = dict.fromkeys(name.strip().lstrip("@").lower() for name in names)
    for name in wanted:
        if name not in by_name:
            raise SetupError(f'No agent is named "{name}". The roster has: {", ".join(by_name)}')
    return [by_name[name] for name in wanted]


class _Loader(yaml.SafeLoader):
    """PyYAML lets a repeated key win silently, which is how a forgotten dash loses an agent."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    problem = f'"{key.value}" is given twice'
                    raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
                seen.add(key.value)
        return super().construct_mapping(node, deep)


def _explain(path: Path, text: str, error: Exception) -> str:
    if not isinstance(error, ValidationError):
        return f"{path} cannot be read as YAML: {error}"
    return "\n".join(
        f"{path}, line {_line_of(text, problem['loc'])}: {problem['loc'][-1]}: {problem['msg']}"
        if problem["loc"]
        else f'{path} must start with "agents:", followed by a list'
        for problem in error.errors()
    )


def _locate(path: Path, text: str, index: int, keys: Location) -> str:
    return f"{path}, line {_line_of(text, ('agents', index, *keys))}"


def _line_of(text: str, location: Location) -> int:
    """The line of the deepest part of `location` that the file has."""
    node = yaml.compose(text, yaml.SafeLoader)
    for part in location:
        if isinstance(node, yaml.SequenceNode) and isinstance(part, int) and part < len(node.value):
            node = node.value[part]
        elif isinstance(node, yaml.MappingNode):
            node = next((value for key, value in node.value if key.value == part), node)
    return int(node.start_mark.line) + 1 if node else 1
