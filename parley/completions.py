"""What is sent to a model and what comes back, as plain data."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from parley.text import clean

Message = Mapping[str, Any]  # its content is text, or a list of parts when it has pictures

PICTURE_TOKENS = 3000  # more than any server charges for one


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


def few_shot(system: str, examples: Iterable[Sequence[str]], question: str) -> list[Message]:
    """Each example is a question and its answer."""
    messages = [turn("system", system.strip())]
    for asked, said in examples:
        messages += [turn("user", asked), turn("assistant", said)]
    return [*messages, turn("user", question)]


def strict_object(properties: Mapping[str, Any]) -> dict[str, Any]:
    """A JSON schema as strict mode wants it: every key required, and no others."""
    closed = {"required": list(properties), "additionalProperties": False}
    return {"type": "object", "properties": properties, **closed}


def is_strict(schema: object) -> bool:
    """Whether every object in the schema is a `strict_object`, as OpenAI's strict mode demands."""
    if not isinstance(schema, dict):
        return not isinstance(schema, list) or all(map(is_strict, schema))
    if schema.get("type") == "object":
        has_all = set(schema.get("required", ())) == set(schema.get("properties", ()))
        if not has_all or schema.get("additionalProperties") is not False:
            return False
    return all(is_strict(each) for each in schema.values() if not isinstance(each, str))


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
    head, closed, tail = text.partition("</think>")
    before, opened, _ = head.partition("<think>")
    if (before if opened else head).lstrip().startswith("{"):
        return text  # the tag is quoted inside the JSON
    if closed:
        return tail.strip()
    return before.strip() if opened else text


def weight(messages: Sequence[Message]) -> int:
    """The size of the messages in bytes, with an allowance for each role and each picture."""
    total = 0
    for message in messages:
        content = message["content"]
        for part in [{"text": content}] if isinstance(content, str) else content:
            total += 8 + (len(part["text"].encode()) if "text" in part else PICTURE_TOKENS)
    return total
