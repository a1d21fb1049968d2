"""The roster: which bots there are, from `agents.yaml`."""

import difflib
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated, Any, TypeVar

import yaml
from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PrivateAttr,
    TypeAdapter,
    ValidationError,
)

from parley.errors import SetupError
from parley.examples import Examples
from parley.field_types import Seconds
from parley.profiles import ModelChoice, Profile
from parley.yaml_files import Location, UniqueKeys, explain_syntax, line_of

ROSTER = Path("agents.yaml")
MAX_ROSTER_CHARACTERS = 1_000_000
EXTERNAL = "external"  # the kind that has neither a token nor a process
NAME_RULE = "start with a letter, and go on with up to 31 letters, digits, - or _"

Name = Annotated[
    str,
    BeforeValidator(lambda name: name.lower() if isinstance(name, str) else name),
    Field(pattern=r"^[a-z][a-z0-9_-]{0,31}$"),
]


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str | int) else value


Words = Annotated[tuple[str, ...], BeforeValidator(_as_list)]


class Options(BaseModel):
    """What every agent takes. A kind with options of its own has a subclass."""

    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    model: ModelChoice = None
    persona: str = ""
    time_limit: Seconds | None = None
    example: str = ""
    examples: Examples = ()
    aliases: Words = ()
    approval: bool = False
    safe_to_repeat: bool = False  # whether work that a restart cut off may run again unasked
    allow_bots: Words = ()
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
    _profiles: Mapping[str, Profile] = PrivateAttr({})
    _personas: Mapping[str, str] = PrivateAttr({})
    _roster_text: str = PrivateAttr("")
    _mistake: str | None = PrivateAttr(None)

    @classmethod
    def malformed(cls, name: str, mistake: str) -> "Entry":
        """Holds an unreadable entry's place, so that its agent is not taken to be removed.

        It has no kind, and no name either if that cannot be read.
        """
        entry = cls.model_construct(name=name, kind="")
        entry._mistake = mistake
        return entry

    @property
    def mistake(self) -> str | None:
        """Why it is malformed, if it is. A mistake in an option is found by `read_options`."""
        return self._mistake

    @property
    def roster_text(self) -> str:
        """The whole of the roster that this entry was read from."""
        return self._roster_text

    @property
    def personas(self) -> Mapping[str, str]:
        """The roster's personas, from which moderators choose one for a channel."""
        return self._personas

    @property
    def profiles(self) -> Mapping[str, Profile]:
        """The model profiles of the roster that this entry is in."""
        return self._profiles

    @property
    def key(self) -> str:
        """The NAME in DISCORD_<NAME>_TOKEN."""
        return self.name.upper().replace("-", "_")

    @property
    def is_external(self) -> bool:
        return self.kind == EXTERNAL

    @property
    def given(self) -> dict[str, Any]:
        """The options, unchecked."""
        both = (self.model_extra or {}) | self.options
        return {key: value for key, value in both.items() if value is not None}

    @property
    def model_choice(self) -> ModelChoice:
        """Unchecked, for those who need it before the agent is created.

        A profile that is written in place of its name is left out, since it may hold a key.
        """
        named = self.given.get("model", ())
        names = named if isinstance(named, list | tuple) else [named]
        return tuple(str(name) for name in names if not isinstance(name, dict | list))

    def needed_description(self, fallback: str = "") -> str:
        if not (description := self.description.strip() or fallback):
            raise SetupError(
                f'{self.where()}: this agent needs "description". '
                "Add a line that tells the controller what to ask it."
            )
        return description

    def without(self, option: str) -> "Entry":
        entry = self.model_copy(update={"options": dict(self.options)})
        entry.options.pop(option, None)
        (entry.model_extra or {}).pop(option, None)
        return entry

    def where(self, *keys: int | str) -> str:
        """The file and line of a key, for the start of an error message."""
        if keys and keys[0] in self.options:
            keys = ("options", *keys)
        return self._locate(keys) if self._locate else self.name

    def read_options(self, type: type[T]) -> T:
        try:
            return type.model_validate(self.given)
        except ValidationError as error:
            known = [*type.model_fields, *Entry.model_fields]
            problems = [f"{self.where(*p['loc'])}: {_fix(p, known)}" for p in error.errors()]
            raise SetupError("\n".join(dict.fromkeys(problems))) from None


def nearest(word: str, known: Sequence[str]) -> str:
    """Advice for an unknown word: the closest known one, or else all of them."""
    close = difflib.get_close_matches(word, known, 1)
    return f'Did you mean "{close[0]}"?' if close else f"Use one of: {', '.join(sorted(known))}."


def _fix(problem: Mapping[str, Any], known: Sequence[str]) -> str:
    key = ".".join(map(str, problem["loc"]))
    if problem["type"] == "extra_forbidden":
        return f'there is no option "{key}". {nearest(key, known)}'
    if problem["type"] == "missing":
        given = [word for word in map(str, problem["input"]) if word not in known]
        slips = difflib.get_close_matches(key, given, 1)
        fix = f'Write that in place of "{slips[0]}".' if slips else "Add a line for it."
        return f'this agent needs "{key}". {fix}'
    if problem["type"] == "string_pattern_mismatch" and key in ("name", "kind"):
        return f'"{problem["input"]}" cannot be a {key}. It must {NAME_RULE}.'
    if problem["type"] == "string_type":
        return f"{key} must be text. Put quotes round it."
    if problem["type"] == "model_type" and not key:
        return 'an agent is a list item with keys. Begin it with "- name: ".'
    return f"{key}: {problem['msg'].removeprefix('Value error, ')}".removeprefix(": ")


class _Roster(BaseModel):
    model_config = ConfigDict(extra="forbid")

    agents: list[Any] = Field(min_length=1)  # each is read by itself
    models: Annotated[dict[str, Profile], BeforeValidator(lambda models: models or {})] = {}
    personas: Annotated[dict[str, str], BeforeValidator(lambda personas: personas or {})] = {}


def parse_roster(text: str, source: str) -> list[Entry]:
    """`source` names the text in messages about its mistakes.

    A mistake within one entry raises nothing, and makes that entry malformed.
    """
    if len(text) > MAX_ROSTER_CHARACTERS:
        raise SetupError(f"{source} is longer than {MAX_ROSTER_CHARACTERS:,} characters")
    try:
        roster = _Roster.model_validate(yaml.load(text, _Loader) or {})
    except yaml.MarkedYAMLError as error:
        raise SetupError(explain_syntax(source, text, error)) from None
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise SetupError(_explain(source, text, error)) from None

    places = [partial(_locate, source, text, index) for index in range(len(roster.agents))]
    entries = list(map(_read_entry, roster.agents, places))
    keys = Counter(entry.key for entry in entries if entry.name)
    for index, (entry, locate) in enumerate(zip(entries, places, strict=True)):
        if keys[entry.key] > 1:
            mistake = f"{locate(())}: two agents are named {entry.name}. Rename one."
            entry = entries[index] = Entry.malformed(entry.name, mistake)
        entry._profiles, entry._personas = roster.models, roster.personas
        entry._roster_text, entry._locate = text, locate
    return entries


def mistakes_in(entries: Sequence[Entry]) -> list[str]:
    return [entry.mistake for entry in entries if entry.mistake]


def well_formed(entries: list[Entry]) -> list[Entry]:
    """Raises SetupError unless they all are."""
    if mistakes := mistakes_in(entries):
        raise SetupError("\n".join(mistakes))
    return entries


def still_standing(earlier: Iterable[Entry], roster: Sequence[Entry]) -> list[Entry]:
    """The earlier entries that the roster's malformed ones may have been meant for."""
    readable = {entry.name for entry in roster if not entry.mistake}
    names = {entry.name for entry in roster if entry.mistake}
    lost = [entry for entry in earlier if not entry.mistake and entry.name not in readable]
    return [entry for entry in lost if names & {entry.name, ""}]


def select(roster: list[Entry], names: list[str]) -> list[Entry]:
    by_name = {entry.name: entry for entry in roster if entry.name}
    wanted = dict.fromkeys(name.strip().lstrip("@").lower() for name in names)
    for name in wanted:
        if name not in by_name:
            unknown = f'No agent is named "{name}". The roster has: {", ".join(by_name)}'
            raise SetupError("\n".join([*mistakes_in(roster), unknown]))
    return [by_name[name] for name in wanted]


class _Loader(UniqueKeys, yaml.SafeLoader):
    pass


def _read_entry(item: Any, locate: Callable[[Location], str]) -> Entry:
    try:
        return Entry.model_validate(item)
    except ValidationError as error:
        lines = [f"{locate(p['loc'])}: {_fix(p, list(Entry.model_fields))}" for p in error.errors()]
    try:
        name = TypeAdapter(Name).validate_python(item["name"])
    except (ValidationError, LookupError, TypeError):
        name = ""
    return Entry.malformed(name, "\n".join(lines))


def _explain(source: str, text: str, error: Exception) -> str:
    if not isinstance(error, ValidationError):
        return f"{source} cannot be read as YAML: {error}"
    lines = []
    for problem in error.errors():
        location = problem["loc"]
        if location[:1] == ("models",) and len(location) < 3 and problem["type"] != "value_error":
            fix = 'under "models:", write each profile\'s name and a colon, and indent its options'
        elif location[:1] == ("models",):
            fix = _fix({**problem, "loc": location[2:3]}, list(Profile.model_fields))
        elif location[:1] == ("personas",):
            fix = 'under "personas:", write each persona\'s name, a colon and its text'
        elif problem["type"] == "extra_forbidden":
            fix = (
                'only "agents:", "models:" and "personas:" may stand at the margin. '
                f'Indent "{location[0]}", or remove it.'
            )
        else:
            fix = 'the file must start with "agents:", followed by a list of "- name: ..." items'
        lines.append(f"{source}, line {_line_of(text, location)}: {fix}")
    return "\n".join(lines)


def _locate(source: str, text: str, index: int, keys: Location) -> str:
    return f"{source}, line {_line_of(text, ('agents', index, *keys))}"


def _line_of(text: str, location: Location) -> int:
    return line_of(yaml.compose(text, yaml.SafeLoader), location)
