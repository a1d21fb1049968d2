"""What a model may call: another agent, which takes text, or a tool with typed arguments."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from parley.agent import Example, Peer

MOST_PROBLEMS = 3
MOST_SHOWN = 16  # tools. Of more, a model is shown those that bear on the request
LONGEST_DESCRIPTION = 600  # characters
OPEN_ENDED = {"additionalProperties", "patternProperties", "allOf", "anyOf", "oneOf", "$ref"}
LOCAL_REFERENCE = re.compile(r'"\$ref": "#/(?:\$defs|definitions)/')
TEXT_INPUT = {
    "type": "object",
    "properties": {
        "thoughts": {"type": "string", "description": "Why you call it, in a short sentence"},
        "input": {"type": "string", "description": "What to send to it"},
    },
    "required": ["thoughts", "input"],
}


def title(agent: str) -> str:
    """An agent's name as people and models see it."""
    return agent.capitalize()


@dataclass(frozen=True)
class Tool:
    name: str
    description: str = ""
    schema: Mapping[str, Any] = field(default_factory=lambda: TEXT_INPUT)  # of an object
    is_repeatable: bool = False  # whether a second call changes nothing more
    makes_changes: bool = False  # unless it says that it only reads
    examples: Sequence[Example] = ()
    aliases: Sequence[str] = ()
    absence: str | None = None  # why it cannot be called now, such as "is offline"
    is_agent: bool = False
    calculates: bool = False  # whether its results are the steps of a problem to work out
    is_private: bool = False  # whether its output is for the model alone, and is never stored

    @staticmethod
    def of(peer: Peer) -> "Tool":
        declared: dict[str, Any] = {"examples": peer.examples, "aliases": peer.aliases}
        return Tool(
            title(peer.name), peer.description, absence=peer.absence, is_agent=True, **declared
        )

    @property
    def takes_text(self) -> bool:
        return self.schema is TEXT_INPUT

    @property
    def parameters(self) -> Mapping[str, Any]:
        return dict(self.schema.get("properties") or {})

    @property
    def signature(self) -> str:
        required = self.schema.get("required", ())
        names = [name if name in required else f"{name}?" for name in self.parameters]
        return f"{self.name}({', '.join(names)})"

    @property
    def summary(self) -> str:
        return re.split(r"(?<=\.)\s|\n", self.description.strip())[0][:200]


@dataclass(frozen=True)
class ToolCall:
    tool: Tool
    arguments: Mapping[str, Any]

    def __str__(self) -> str:
        return f"{self.tool.name} {json.dumps(self.arguments, ensure_ascii=False)}"

    def problem(self) -> str | None:
        """What is wrong with the arguments according to the tool's schema, or None."""
        from jsonschema import Draft202012Validator, validators
        from referencing import Registry

        schema = closed(self.tool.schema)
        validator = validators.validator_for(schema, Draft202012Validator)
        try:  # with an empty registry, since the default one fetches any address in a $ref
            errors = list(validator(schema, registry=Registry()).iter_errors(self.arguments))
        except Exception:
            return f"The schema of {self.tool.name} is faulty, so I cannot check a call to it."
        found = [
            ": ".join([*map(str, error.absolute_path), error.message[:200]])
            for error in errors[:MOST_PROBLEMS]
        ]
        return f"{self.tool.signature} cannot take that: {'; '.join(found)}." if found else None


def closed(schema: Mapping[str, Any]) -> dict[str, Any]:
    """Makes unknown arguments an error. Otherwise a misspelt one would be silently dropped."""
    return dict(schema) | ({} if OPEN_ENDED & schema.keys() else {"additionalProperties": False})


def describe(tools: Sequence[Tool]) -> str:
    """The tools in words, for a prompt. A local model is held to a schema, but never reads it."""
    lines = []
    for tool in tools:
        description = " ".join(tool.description.split())[:LONGEST_DESCRIPTION]
        if tool.takes_text:
            lines.append(f"- {tool.name}: {description}")
            continue
        lines.append(f"- {tool.signature}: {description}")
        lines += [f"    {name}: {_explain(each)}" for name, each in tool.parameters.items()]
        if shared := tool.schema.get("$defs") or tool.schema.get("definitions"):
            lines.append(f"    where: {json.dumps(shared, ensure_ascii=False)}")
    return "\n".join(lines)


def argument_schemas(tools: Sequence[Tool]) -> tuple[list[dict[str, Any]], dict[str, Any]]:
    """Each tool's schema for use inside a larger one, and the keys that its root then needs."""
    schemas = []
    definitions: dict[str, Any] = {}
    for number, tool in enumerate(tools):
        # References start at the root, so each tool's definitions move there, under its number.
        text = LOCAL_REFERENCE.sub(f'"$ref": "#/$defs/{number}_', json.dumps(tool.schema))
        arguments = {"type": "object", "properties": {}} | json.loads(text)
        shared = arguments.pop("$defs", {}) | arguments.pop("definitions", {})
        definitions |= {f"{number}_{name}": each for name, each in shared.items()}
        arguments.pop("$schema", None)
        schemas.append(closed(arguments))
    return schemas, {"$defs": definitions} if definitions else {}


def _explain(parameter: object) -> str:
    if not isinstance(parameter, Mapping):
        return "anything"
    rest = {key: value for key, value in parameter.items() if key not in ("title", "description")}
    if len(options := rest.get("anyOf", ())) == 2 and {"type": "null"} in options:
        rest = dict(next(option for option in options if option != {"type": "null"}))
    if "enum" in rest:
        shape = "one of " + ", ".join(json.dumps(each, ensure_ascii=False) for each in rest["enum"])
    elif rest.get("type") in ("string", "integer", "number", "boolean"):
        shape = rest["type"]
    else:
        shape = json.dumps(rest, ensure_ascii=False)
    return f"{shape}. {str(parameter.get('description', ''))[:LONGEST_DESCRIPTION]}".strip()
