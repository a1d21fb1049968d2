"""OpenTelemetry traces. One request is one trace, across all the bots that work on it.

No trace context travels between the bots. Each derives the trace's id from the chain's, and its
parent span's id from the call's, so a run that is resumed after a restart stays in its trace.
The SDK is loaded only if the standard settings name somewhere to send traces.
"""

import asyncio
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from typing import TYPE_CHECKING
from urllib.parse import unquote

from parley.completions import Completion
from parley.logs import hide
from parley.replies import Reply
from parley.settings import read_prefixed
from parley.store.runs import Run

if TYPE_CHECKING:
    from parley.tracing.spans import Spans

ENDPOINTS = ("OTEL_EXPORTER_OTLP_ENDPOINT", "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT")
WITH_TEXT = "OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT"
OPERATION = "gen_ai.operation.name"

_current: ContextVar["Spans | None"] = ContextVar("spans", default=None)


class Tracer:
    def __init__(self, bot: str) -> None:
        """Raises SetupError."""
        self._spans: Spans | None = None
        given = read_prefixed("OTEL_")
        exporter = given.get("OTEL_TRACES_EXPORTER", "otlp" if given.keys() & ENDPOINTS else "none")
        if exporter.lower() != "none" and given.get("OTEL_SDK_DISABLED", "").lower() != "true":
            from parley.tracing import spans

            os.environ.update(given)  # where the SDK reads them
            headers = ",".join(value for key, value in given.items() if key.endswith("_HEADERS"))
            hide(unquote(each.partition("=")[2]).strip() for each in headers.split(","))
            self._spans = spans.Spans(bot, given)

    @contextmanager
    def run_span(self, run: Run, call_id: str | None) -> Iterator[None]:
        if not self._spans:
            yield
            return
        attributes = {OPERATION: "invoke_agent", "gen_ai.agent.name": run.bot}
        attributes["parley.request.id"] = run.chain_id.split()[-1]
        parent = self._spans.parent(run.chain_id, call_id if run.depth else None)
        ids = run.chain_id, f"{run.bot} {run.message_id}"
        token = _current.set(self._spans)
        try:
            with self._spans.span(f"invoke_agent {run.bot}", attributes, *ids, parent=parent):
                yield
        finally:
            _current.reset(token)

    async def close(self) -> None:
        """Sends the spans that are still waiting."""
        if self._spans:
            spans, self._spans = self._spans, None
            await asyncio.to_thread(spans.close)


def call_span(id: str, callee: str) -> AbstractContextManager[None]:
    attributes = {OPERATION: "execute_tool", "gen_ai.tool.name": callee}
    spans = _current.get()
    return spans.span(f"execute_tool {callee}", attributes, id=id) if spans else nullcontext()


def model_span(model: str) -> AbstractContextManager[None]:
    attributes = {OPERATION: "chat", "gen_ai.request.model": model}
    spans = _current.get()
    return spans.span(f"chat {model}", attributes) if spans else nullcontext()


def note_completion(said: Completion) -> None:
    if spans := _current.get():
        spans.note("gen_ai.usage.input_tokens", said.prompt_tokens)
        spans.note("gen_ai.usage.output_tokens", said.output_tokens)


def note_reply(question: str, reply: Reply) -> None:
    if spans := _current.get():
        spans.note("parley.status", reply.status, is_error=reply.status == "failed")
        if os.environ.get(WITH_TEXT, "").lower() == "true":
            spans.note("parley.question", question)
            spans.note("parley.answer", reply.text)
