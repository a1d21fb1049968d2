"""Writes a request in the form that a server accepts, and learns that form from its refusals."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Self

from parley.completions import LiveText, Message, WithNativeForm, is_strict
from parley.model.endpoint import Endpoint
from parley.model.tokens import estimate

# Output tokens added for a model that thinks. The later ones are for servers that allow less.
THINKING_ROOMS = (8000, 2000, 0)
TEMPLATE = "chat_template_kwargs"
LEAST_OUTPUT = 256  # tokens
LEAST_ALLOWED = 16  # output tokens. Some servers refuse to be asked for fewer
FORMATS = ("json_schema", "json_object", None)  # tried in order. With None, only the prompt asks


@dataclass(frozen=True)
class Prompt:
    """What an agent asks for, whichever server answers."""

    messages: Sequence[Message]
    max_tokens: int
    schema: Mapping[str, Any] | None = None
    tools: Sequence[Mapping[str, Any]] = ()
    live: LiveText | None = None


@dataclass
class Dialect:
    endpoint: Endpoint
    length_key: str
    thinks: bool
    takes_tools: bool
    streams: bool
    sets_template: bool  # llama.cpp's server ignores `reasoning_effort`, and takes this instead
    thinking_room: int = THINKING_ROOMS[0]
    reports_stream_usage: bool = True
    format: str | None = FORMATS[0]

    @classmethod
    def expected_of(cls, endpoint: Endpoint) -> Self:
        length_key = "max_completion_tokens" if endpoint.is_openai else "max_tokens"
        profile = endpoint.profile
        thinks = profile.thinking not in (None, False, "none")
        sets_template = profile.thinking is False and not endpoint.is_openai
        return cls(
            endpoint, length_key, thinks, endpoint.takes_tools, profile.stream, sets_template
        )

    def messages(self, prompt: Prompt) -> list[Message]:
        if not (prompt.tools and self.takes_tools):
            return list(prompt.messages)
        forms = (m.native if isinstance(m, WithNativeForm) else [m] for m in prompt.messages)
        return [message for form in forms for message in form]

    def output_tokens(self, prompt: Prompt) -> int:
        wanted = prompt.max_tokens + self.thinking_room * self.thinks
        wanted = min(wanted, self.endpoint.profile.max_output_tokens or wanted)
        return wanted if self.endpoint.is_local else max(wanted, LEAST_ALLOWED)

    def request(self, prompt: Prompt, messages: Sequence[Message]) -> dict[str, Any]:
        endpoint = self.endpoint
        body: dict[str, Any] = {"model": endpoint.model, "messages": messages}
        body[self.length_key] = self.output_tokens(prompt)
        if size := endpoint.context_tokens:  # some servers refuse more than is left of the context
            left = max(size - estimate(messages), LEAST_OUTPUT)
            body[self.length_key] = min(body[self.length_key], left)
        if effort := endpoint.reasoning_effort:
            body["reasoning_effort"] = effort
        if self.sets_template:
            body[TEMPLATE] = {"enable_thinking": False}
        if endpoint.profile.temperature is not None:
            body["temperature"] = endpoint.profile.temperature
        if prompt.tools and self.takes_tools:
            body["tools"] = [{"type": "function", "function": tool} for tool in prompt.tools]
        elif prompt.schema and self.format:
            body["response_format"] = {"type": self.format}
            if self.format == "json_schema":
                named = {"name": "step", "strict": _is_strict(json.dumps(prompt.schema))}
                body["response_format"]["json_schema"] = named | {"schema": prompt.schema}
        if prompt.live and self.streams:
            body["stream"] = True
            if self.reports_stream_usage:
                body["stream_options"] = {"include_usage": True}
        return body

    def shrink_thinking_room(self) -> bool:
        """False if there is none to give up."""
        if has_room := bool(self.thinks and self.thinking_room):
            self.thinking_room = THINKING_ROOMS[THINKING_ROOMS.index(self.thinking_room) + 1]
        return has_room

    def step_down(self, body: Mapping[str, Any], complaint: str) -> bool:
        """Gives up one thing that a rejected request had. False if nothing is left to give up."""
        if "max_tokens" in body and "max_completion_tokens" in complaint:
            self.length_key = "max_completion_tokens"
        elif self.length_key in complaint and self.shrink_thinking_room():
            pass
        elif TEMPLATE in body and TEMPLATE in complaint:
            self.sets_template = False
        elif "stream_options" in body and "stream_options" in complaint:
            self.reports_stream_usage = False
        elif "stream" in body and "stream" in complaint.replace("upstream", ""):
            self.streams = False
        elif "tools" in body:
            self.takes_tools = False
        elif "response_format" in body:
            self.format = FORMATS[FORMATS.index(self.format) + 1]
        elif TEMPLATE in body:
            self.sets_template = False
        else:
            return False
        return True


@lru_cache(32)  # an agent sends the same schema at every step
def _is_strict(schema: str) -> bool:
    return is_strict(json.loads(schema))
