"""Reads what a server sent: a whole reply, or the chunks of a streamed one."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from parley.completions import Completion, LiveText, Message, without_thinking
from parley.model.tokens import estimate, estimate_text
from parley.text import clean

HIDDEN_THINKING = 200  # output tokens far beyond the text's, which show that the model thought


@dataclass
class _ToolCall:
    index: int | None
    id: str | None
    name: str
    arguments: list[str] = field(default_factory=list)


@dataclass
class ServerReply:
    """A whole reply is read as a stream of one chunk."""

    content: LiveText = field(default_factory=LiveText)
    reasoning: list[str] = field(default_factory=list)
    refusal: list[str] = field(default_factory=list)
    calls: list[_ToolCall] = field(default_factory=list)
    finish_reason: str | None = None
    usage: object = None
    error: object = None
    has_choice: bool = False
    has_ended: bool = False

    @property
    def has_begun(self) -> bool:
        """Whether the model has written anything. A server may send the role long before that."""
        return bool(self.content.pieces or self.reasoning or self.refusal or self.calls)

    def add(self, chunk: Any) -> None:
        """Raises AttributeError, LookupError or TypeError for anything but a completion's chunk."""
        self.usage = chunk.get("usage") or self.usage
        self.error = chunk.get("error") or self.error
        for choice in (chunk.get("choices") or [])[:1]:
            self.has_choice = True
            self.error = choice.get("error") or self.error
            self.finish_reason = choice.get("finish_reason") or self.finish_reason
            self._add_message(choice.get("delta") or choice.get("message") or {})
        # Some servers put the usage in every chunk. Only a chunk with nothing else marks the end.
        self.has_ended |= bool(self.finish_reason or (self.usage and not chunk.get("choices")))

    def completion(self, messages: Sequence[Message], wants_json: bool) -> Completion:
        text, reasoning = without_thinking(self.content.raw), "".join(self.reasoning)
        cut_off = self.finish_reason == "length"
        calls = [{"name": each.name, "arguments": "".join(each.arguments)} for each in self.calls]
        if wants_json and not (text.strip() or calls or cut_off) and _is_json_object(reasoning):
            text = reasoning  # some servers take all output under a schema for thinking
        refusal = "".join(self.refusal) or None
        if self.finish_reason == "content_filter":
            refusal = refusal or "its content filter stopped the reply"
        text = clean(text)
        return Completion(text, *self.tokens(messages), cut_off, refusal, calls)

    def shows_thinking(self, said: Completion) -> bool:
        visible = estimate_text(said.text + str(said.tool_calls))
        has_hidden_tokens = said.output_tokens > 2 * visible + HIDDEN_THINKING
        return bool(self.reasoning) or "<think>" in self.content.raw or has_hidden_tokens

    def tokens(self, messages: Sequence[Message]) -> tuple[int, int]:
        """Those of the prompt and of the output. Some servers count thinking only in the total."""
        match self.usage:
            case {"prompt_tokens": int(read), "completion_tokens": int(written), **rest} if (
                read > 0
            ):
                total = rest.get("total_tokens")
                return read, max(written, total - read if isinstance(total, int) else 0, 0)
        arguments = [piece for each in self.calls for piece in each.arguments]
        output = "".join([self.content.raw, *self.reasoning, *arguments])
        return estimate(messages), estimate_text(output)

    def _add_message(self, message: Mapping[str, Any]) -> None:
        content = message.get("content")
        if isinstance(content, list):
            content = "".join(part["text"] for part in content if part["type"] == "text")
        if content:
            self.content.pieces.append(str(content))
        if thought := message.get("reasoning_content") or message.get("reasoning"):
            self.reasoning.append(str(thought))
        if refusal := message.get("refusal"):
            self.refusal.append(str(refusal))
        for call in message.get("tool_calls") or []:
            function = call.get("function") or {}
            # Some servers give every call the same index, or none, so a name begins a new call.
            index, name = call.get("index"), function.get("name")
            latest = next((each for each in reversed(self.calls) if each.index == index), None)
            is_repeated = latest and latest.id and latest.id == call.get("id") and index is not None
            if not latest or (name and not is_repeated):
                self.calls.append(latest := _ToolCall(index, call.get("id"), str(name or "")))
            piece = function.get("arguments") or ""
            latest.arguments.append(piece if isinstance(piece, str) else json.dumps(piece))


def _is_json_object(text: str) -> bool:
    return text.strip().startswith("{") and text.strip().endswith("}")
