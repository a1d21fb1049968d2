"""Spans whose ids are derived from names, through the OpenTelemetry SDK."""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from opentelemetry import trace as api
from opentelemetry.context import Context
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.sdk.trace.id_generator import RandomIdGenerator
from opentelemetry.sdk.trace.sampling import Decision

from parley.errors import SetupError

# Any other value of these would send nothing, and nobody would learn why.
SUPPORTED = {
    "OTEL_TRACES_EXPORTER": "otlp",
    "OTEL_EXPORTER_OTLP_PROTOCOL": "http/protobuf",
    "OTEL_EXPORTER_OTLP_TRACES_PROTOCOL": "http/protobuf",
}
TRACE_ID_BYTES, SPAN_ID_BYTES = 16, 8


class _DerivedIds(RandomIdGenerator):
    """Gives the span that is started next the ids of these names."""

    trace = span = ""

    def generate_trace_id(self) -> int:
        return _id(self.trace, TRACE_ID_BYTES) if self.trace else super().generate_trace_id()

    def generate_span_id(self) -> int:
        return _id(self.span, SPAN_ID_BYTES) if self.span else super().generate_span_id()


class Spans:
    def __init__(self, bot: str, settings: Mapping[str, str]) -> None:
        for key, supported in SUPPORTED.items():
            if settings.get(key, supported).lower() != supported:
                raise SetupError(f"{key}: Parley supports only {supported}")
        service = {"service.name": f"{settings.get('OTEL_SERVICE_NAME', 'parley')}-{bot}"}
        self._ids = _DerivedIds()
        self._provider = TracerProvider(
            resource=Resource.create(service), id_generator=self._ids, shutdown_on_exit=False
        )
        self._provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
        self._tracer = self._provider.get_tracer("parley")

    def parent(self, trace: str, span: str | None) -> Context:
        """A span of another process, or none. It is sampled if the trace's first span was."""
        if not span:
            return Context()
        ids = _id(trace, TRACE_ID_BYTES), _id(span, SPAN_ID_BYTES)
        decision = self._provider.sampler.should_sample(Context(), ids[0], "").decision
        is_sampled = decision is Decision.RECORD_AND_SAMPLE
        remote = api.SpanContext(*ids, is_remote=True, trace_flags=api.TraceFlags(is_sampled))
        return api.set_span_in_context(api.NonRecordingSpan(remote), Context())

    @contextmanager
    def span(
        self,
        name: str,
        attributes: Mapping[str, str],
        trace: str = "",
        id: str = "",
        parent: Context | None = None,
    ) -> Iterator[None]:
        self._ids.trace, self._ids.span = trace, id
        # An error's message may quote what a person wrote, so only its type is recorded.
        with self._tracer.start_as_current_span(
            name,
            parent,
            attributes=attributes,
            record_exception=False,
            set_status_on_exception=False,
        ):
            try:
                yield
            except Exception as error:
                self.note("error.type", type(error).__name__, is_error=True)
                raise

    def note(self, key: str, value: str | int, is_error: bool = False) -> None:
        span = api.get_current_span()
        span.set_attribute(key, value)
        if is_error:
            span.set_status(api.StatusCode.ERROR)

    def close(self) -> None:
        self._provider.shutdown()


def _id(name: str, size: int) -> int:
    return int.from_bytes(hashlib.sha256(name.encode()).digest()[:size])
