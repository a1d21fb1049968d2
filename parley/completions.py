"""What is sent to a model and what comes back, as plain data."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from parley.text import clean

Message = Mapping[str, Any]  # its content is text, or a list of parts when it has pictures

PICTURE_TOKENS = 3000  # more than any server charges for one
STRICT_KEYWORDS = {
    *("type", "title", "description", "enum", "const", "anyOf", "$ref", "$defs"),
    *("properties", "required", "additionalProperties", "items", "minItems", "maxItems"),
    *("pattern", "format", "minLength", "maxLength", "multipleOf"),
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"),
}
STRICT_FORMATS = (
    *("date-time", "time", "date", "duration"),
    *("email", "hostname", "ipv4", "ipv6", "uuid"),
)


@dataclass(frozen=True)
class Completion:
    text: str
    prompt_tokens: int
    output_tokens: int
    cut_off: bool = False
    refusal: str | None = None
    tool_calls: Sequence[Mapping[str, str]] = ()  # each has a name, and arguments as JSON text
    model: str = ""  # that answered
    had_tools: bool = False  # whether it was offered native tools, in place of the schema

    @property
    def tokens(self) -> int:
        return self.prompt_tokens + self.output_tokens

    @property
    def calls_as_json(self) -> list[str]:
        """Some servers take the calls out of a model's text, and send them as native calls."""
        return [
            f'{{"name": {json.dumps(call["name"])}, "arguments": {call["arguments"] or "{}"}}}'
            for call in self.tool_calls
        ]


class LiveText:
    """The text of a streamed reply, as far as it has arrived."""

    def __init__(self) -> None:
        self.pieces: list[str] = []

    @property
    def raw(self) -> str:
        return "".join(self.pieces)

    @property
    def text(self) -> str:
        return without_thinking(clean(self.raw))

    def restart(self) -> Self:
        self.pieces.clear()
        return self


class Question(dict[str, Any]):
    """Marks the person's question in a prompt, so that it is never dropped to make room."""

    def __init__(self, content: object, text: str) -> None:
        super().__init__(role="user", content=content)
        self.text = text  # the person's own words, without the files that go with them


class WithNativeForm(dict[str, Any]):
    """A message, and the messages that replace it for a model that is offered native tools."""

    def __init__(self, message: Message, *native: Message) -> None:
        super().__init__(message)
        self.native = native


def turn(role: str, content: object) -> Message:
    return {"role": role, "content": content}


def strict_object(properties: Mapping[str, Any]) -> dict[str, Any]:
    """A JSON schema as strict mode wants it: every key required, and no others."""
    closed = {"required": list(properties), "additionalProperties": False}
    return {"type": "object", "properties": properties, **closed}


def is_strict(schema: Mapping[str, Any]) -> bool:
    """Whether OpenAI's strict mode takes the schema. It refuses a request with any other."""
    return schema.get("type") == "object" and "anyOf" not in schema and _is_strict_part(schema)


def _is_strict_part(part: object) -> bool:
    if not isinstance(part, dict) or part.keys() - STRICT_KEYWORDS:
        return False
    if "$ref" in part:
        return len(part) == 1
    if not part.keys() & {"type", "anyOf"} or part.get("format", "date") not in STRICT_FORMATS:
        return False
    properties = part.get("properties", {})
    if "object" in part.get("type", "") and not (
        set(part.get("required", ())) == set(properties)
        and part.get("additionalProperties") is False
    ):
        return False
    inner = [*properties.values(), *part.get("$defs", {}).values(), *part.get("anyOf", ())]
    inner += [part.get("items")] if "array" in part.get("type", "") else []
    return all(map(_is_strict_part, inner))


def inert(message: Message) -> Message:
    """Breaks up markers such as <|im_end|>, which llama.cpp would read as the end of a turn."""
    content = message["content"]
    return (
        {**message, "content": content.replace("<|", "< |")}
        if isinstance(content, str)
        else message
    )


def without_thinking(text: str) -> str:
    """Drops a leading <think> block, which some servers open in the prompt and some never close."""
    if text.lstrip().startswith("<think>"):
        return text.partition("</think>")[2].strip()
    head, closed, tail = text.partition("</think>")
    is_quoted = "<think>" in head or head.lstrip().startswith("{") or head.count("`") % 2
    return tail.strip() if closed and not is_quoted else text
