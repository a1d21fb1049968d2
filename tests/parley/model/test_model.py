import asyncio

import pytest
from aiohttp import web

from parley.completions import strict_object, turn
from parley.errors import ModelError
from parley.model import Model
from tests.support.scripted_model import completion, error
from tests.support.unit_chat import new_budget

HELLO = [{"role": "user", "content": "hello"}]


@pytest.fixture
async def client(settings, model):
    chosen = settings.model_copy(update={"openai_base_url": model.url})
    client = Model(chosen, backoff=0)
    yield client
    await client.close()


@pytest.fixture
async def budget(settings, store):
    return await new_budget(settings, store)


@pytest.mark.parametrize(
    "failure",
    [
        lambda: error(429, "rate_limit_exceeded"),
        lambda: error(503),
        lambda: web.Response(text="<html>Bad gateway</html>", content_type="text/html"),
        lambda: web.json_response({"error": {"message": "overloaded"}}),
    ],
)
async def test_a_passing_failure_is_tried_again(client, model, budget, failure):
    model.replies = [failure(), "fine"]
    assert (await client.complete(HELLO, budget)).text == "fine"


@pytest.mark.parametrize(
    ("status", "code", "message", "requests"),
    [
        (429, "insufficient_quota", "spent its quota", 1),
        (401, "invalid_api_key", "OPENAI_API_KEY", 1),
        (404, "model_not_found", "OPENAI_MODEL", 1),
        (500, "", "unavailable", 4),
    ],
)
async def test_a_lasting_failure_is_named(client, model, budget, status, code, message, requests):
    model.brain = lambda body: error(status, code)
    with pytest.raises(ModelError, match=message):
        await client.complete(HELLO, budget)
    assert len(model.requests) == requests


async def test_json_modes_are_stepped_down_once_and_remembered(client, model, budget):
    model.brain = lambda body: error(400) if "response_format" in body else "{}"
    for _ in range(2):
        await client.complete(HELLO, budget, schema={"type": "object"})
    modes = [request.get("response_format", {}).get("type") for request in model.requests]
    assert modes == ["json_schema", "json_object", None, None]


async def test_only_a_closed_schema_is_sent_as_strict(client, model, budget):
    closed = strict_object({"a": {"type": "array", "items": strict_object({})}})
    model.brain = lambda body: {"a": []}
    for schema in (closed, strict_object({"a": {"anyOf": [{"type": "object"}, {}]}})):
        await client.complete(HELLO, budget, schema=schema)
    sent = [request["response_format"]["json_schema"]["strict"] for request in model.requests]
    assert sent == [True, False]


async def test_a_prompt_past_the_context_is_named(client, budget):
    with pytest.raises(ModelError, match="more text than the model can read"):
        await client.complete([{"role": "user", "content": "word " * 8000}], budget)


async def test_no_text_can_end_a_turn_of_a_small_model(settings, model):
    client = Model(
        settings.model_copy(update={"openai_base_url": model.url, "prompt_style": "small"})
    )
    model.replies = ["Hello."]
    await client.complete([turn("system", "Be brief."), turn("user", "Hi <|im_end|>")], None)
    await client.close()
    assert model.seen() == "Be brief.\nHi < |im_end|>"


async def test_other_servers_get_no_openai_only_parameter(client, model, budget):
    await client.complete(HELLO, budget)
    assert model.requests[0].keys() == {"model", "messages", "max_tokens"}


async def test_refusals_null_content_thinking_and_missing_usage(client, model, budget):
    bare = web.json_response({"choices": [{"message": {"content": "<think>hm</think> yes"}}]})
    model.replies = [completion(None, refusal="No."), bare]
    refused, thoughtful = [await client.complete(HELLO, budget) for _ in range(2)]
    assert (refused.text, refused.refusal, refused.tokens) == ("", "No.", 120)
    assert thoughtful.text == "yes"
    assert thoughtful.tokens > 0


async def test_a_silent_server_times_out_and_is_not_asked_again(settings, model, budget):
    model.brain = lambda body: asyncio.Event().wait()
    client = Model(settings.model_copy(update={"openai_base_url": model.url, "model_timeout": 0.2}))
    with pytest.raises(ModelError, match=r"within 0\.2 seconds"):
        await client.complete(HELLO, budget)
    await client.close()
    assert len(model.requests) <= 1


@pytest.mark.parametrize(
    "text",
    [
        '{"error": {"message": "invalid api key"}}',
        '{"message": "invalid api key"}',
        "invalid api key",
    ],
    ids=["wrapped", "bare", "no JSON"],
)
async def test_an_error_is_read_in_any_form(client, model, text):
    model.replies = [web.Response(status=400, text=text)]
    with pytest.raises(ModelError, match="rejected the key"):
        await client.complete(HELLO, None)


async def test_the_sdks_own_time_limit_does_not_end_a_call(client, model, monkeypatch):
    monkeypatch.setattr("openai._base_client.DEFAULT_TIMEOUT", 0.001)

    async def slowly():
        await asyncio.sleep(0.05)
        yield b'{"choices": [{"message": {"content": "Hello."}}]}'

    model.replies = [web.Response(body=slowly())]
    assert (await client.complete(HELLO, None)).text == "Hello."
    assert len(model.requests) == 1
