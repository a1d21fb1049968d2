"""Traces, as an OTLP receiver gets them from real bot processes."""

import asyncio

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as LoopbackServer
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from parley.errors import SetupError
from parley.tracing import WITH_TEXT, Tracer
from tests.support.command import run_parley
from tests.support.stage import echo


class Receiver:
    def __init__(self):
        self.spans, self.bytes, self.headers = [], b"", {}

    async def take(self, request):
        self.bytes += (body := await request.read())
        self.headers = request.headers
        for sent in ExportTraceServiceRequest.FromString(body).resource_spans:
            self.spans += [span for scope in sent.scope_spans for span in scope.spans]
        return web.Response()


@pytest.fixture
async def receiver(monkeypatch):
    app, receiver = web.Application(), Receiver()
    app.router.add_post("/v1/traces", receiver.take)
    async with LoopbackServer(app) as server:
        monkeypatch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", str(server.make_url("")))
        yield receiver


async def test_one_request_is_one_trace_with_no_text(receiver, model, tmp_path):
    (tmp_path / ".env").write_text("OTEL_EXPORTER_OTLP_HEADERS=x-key=open-sesame\n")
    asking = "ask", "--only", "admin,wolfram", "48213 * 977"
    code, out, _ = await run_parley(*asking, OPENAI_BASE_URL=model.url)
    assert (code, out.splitlines()[0]) == (0, "The final answer is 47104101")

    names = {span.span_id: span.name for span in receiver.spans}
    assert {(span.name, names.get(span.parent_span_id)) for span in receiver.spans} == {
        ("invoke_agent admin", None),
        ("chat gpt-6-luna", "invoke_agent admin"),
        ("execute_tool wolfram", "invoke_agent admin"),
        ("invoke_agent wolfram", "execute_tool wolfram"),
    }
    assert len({span.trace_id for span in receiver.spans}) == 1
    assert b"gen_ai.usage.output_tokens" in receiver.bytes
    assert b"48213" not in receiver.bytes and b"47104101" not in receiver.bytes
    assert receiver.headers["x-key"] == "open-sesame"


async def test_a_sampled_trace_is_whole_and_has_text_if_asked(receiver, stage, monkeypatch):
    monkeypatch.setenv("OTEL_TRACES_SAMPLER", "parentbased_traceidratio")
    monkeypatch.setenv("OTEL_TRACES_SAMPLER_ARG", "0.5")
    monkeypatch.setenv(WITH_TEXT, "true")
    await stage.start("admin")
    await stage.start("wolfram", echo)
    await asyncio.gather(*(stage.ask(f"@Admin 48213 * {n}") for n in range(20)))
    for name in ("admin", "wolfram"):
        await stage.stop(name)
    admins, wolframs = (
        {span.trace_id for span in receiver.spans if span.name == f"invoke_agent {name}"}
        for name in ("admin", "wolfram")
    )
    assert admins == wolframs and 0 < len(admins) < 20
    assert b"48213" in receiver.bytes


def test_a_protocol_that_would_send_nothing_is_refused(monkeypatch):
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", "http://127.0.0.1:4317")
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_PROTOCOL", "grpc")
    with pytest.raises(SetupError, match="OTEL_EXPORTER_OTLP_PROTOCOL"):
        Tracer("admin")
