"""What is sent to a model and what comes back, as plain data."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

Message = Mapping[str, Any]  # its content is text, or a list of parts when it has pictures

PICTURE_TOKENS = 3000  # more than any server charges for one


@dataclass(frozen=True)
class Completion:
    text: str
    prompt_tokens: int
    output_tokens: int
    cut_off: bool = False
    refusal: str | None = None

    @property
    def tokens(self) -> int:
        return self.prompt_tokens + self.output_tokens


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
    if isinstance(schema, list):
        return all(map(is_strict, schema))
    if not isinstance(schema, Mapping):
        return True
    if schema.get("type") == "object":
        has_all = set(schema.get("required", ())) == set(schema.get("properties", ()))
        if not has_all or schema.get("additionalProperties") is not False:
            return False
    return all(map(is_strict, schema.values()))


def inert(message: Message) -> Message:
    """Breaks up markers such as <|im_end|>, which llama.cpp would read as the end of a turn."""
    content = message["content"]
    return (
        {**message, "content": content.replace("<|", "< |")}
        if isinstance(content, str)
        else message
    )


def read_completion(reply: str, messages: Sequence[Message]) -> Completion | None:
    """None if the server's reply is not a completion."""
    try:
        data = json.loads(reply)
        choice = data["choices"][0]
        content, refusal = choice["message"].get("content"), choice["message"].get("refusal")
        if isinstance(content, list):
            content = "".join(part["text"] for part in content if part["type"] == "text")
    except (ValueError, LookupError, TypeError, AttributeError):
        return None
    # Half an emoji is valid in JSON, but could be neither stored nor posted.
    text = str(content or "").encode(errors="replace").decode()
    if choice.get("finish_reason") == "content_filter":
        refusal = refusal or "its content filter stopped the reply"
    return Completion(
        without_thinking(text),
        *_counted(data.get("usage"), messages, text),
        cut_off=choice.get("finish_reason") == "length",
        refusal=refusal or None,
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


def _counted(usage: object, messages: Sequence[Message], output: str) -> tuple[int, int]:
    match usage:
        case {"prompt_tokens": int(prompt), "completion_tokens": int(written)} if prompt > 0:
            return prompt, max(written, 0)
    # On the high side for prose, which has about four bytes to the token.
    return weight(messages) // 3, len(output.encode()) // 3


def weight(messages: Sequence[Message]) -> int:
    """The size of the messages in bytes, with an allowance for each role and each picture."""
    total = 0
    for message in messages:
        content = message["content"]
        for part in [{"text": content}] if isinstance(content, str) else content:
            total += 8 + (len(part["text"].encode()) if "text" in part else PICTURE_TOKENS)
    return total
