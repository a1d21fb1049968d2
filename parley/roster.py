"""The roster: which bots there are, from `agents.yaml`."""

from pathlib import Path
from typing import Annotated, Any

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from parley.errors import SetupError
from parley.settings import Seconds, read_text

DEFAULT_ROSTER = Path(__file__).with_name("agents.yaml")
MAX_ROSTER_CHARACTERS = 1_000_000

Name = Annotated[
    str,
    BeforeValidator(lambda name: name.lower() if isinstance(name, str) else name),
    Field(pattern=r"^[a-z][a-z0-9_-]{0,31}$"),
]


class Options(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    model: str | None = None
    persona: str = ""
    time_limit: Seconds | None = None
    allow_bots: tuple[str, ...] = ()


class Entry(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    name: Name
    kind: Name
    description: str = ""
    options: Annotated[Options, BeforeValidator(lambda options: options or {})] = Options()

    @property
    def key(self) -> str:
        """The NAME in DISCORD_<NAME>_TOKEN."""
        return self.name.upper().replace("-", "_")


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
        if entry.key in seen:
            line = _line_of(text, ("agents", index))
            raise SetupError(f"{path}, line {line}: two agents are named {entry.name}")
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


def _line_of(text: str, location: tuple[int | str, ...]) -> int:
    """The line of the deepest part of `location` that the file has."""
    node = yaml.compose(text, yaml.SafeLoader)
    for part in location:
        if isinstance(node, yaml.SequenceNode) and isinstance(part, int):
            node = node.value[part]
        elif isinstance(node, yaml.MappingNode):
            node = next((value for key, value in node.value if key.value == part), node)
    return int(node.start_mark.line) + 1 if node else 1
