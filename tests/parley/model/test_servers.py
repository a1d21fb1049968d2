"""What real model servers send, through Admin. Each test runs streamed and unstreamed."""

import asyncio
import json
import time

import pytest
from aiohttp import web
from pydantic import SecretStr

from parley.agent import Exchange
from parley.completions import is_strict, strict_object, turn
from parley.model import Model
from parley.model.replies import ServerReply
from parley.model.transport import LARGEST_REPLY
from tests.support.asking import attachment
from tests.support.scripted_model import act, completion, error, finish, relay, tool_calls
from tests.support.unit_chat import UnitChat
from tests.support.waiting import until

PROGRAM = "".join(f"print({line})\n" for line in range(400))


@pytest.fixture(params=["streamed", "unstreamed"])
def hire(request, desk, model):
    desk.configure(embedding_model="missing/model")
    model.piece_length = 40
    show_draft = (lambda source: None) if request.param == "streamed" else None

    def hire(**options):
        ask = desk.hire("controller", **options)
        chat = UnitChat(wolfram=lambda text: "Result: 42")
        return lambda text, **more: ask(text, chat, show_draft=show_draft, **more)

    yield hire
    assert all(bool(body.get("stream")) == bool(show_draft) for body in model.requests[:1])


async def spent(store):
    return (await store.usage.accounts(0, None))[-1].spent


def thinker(tokens, then):
    def brain(body):
        cap = body["max_tokens"]
        usage = {"prompt_tokens": 100, "completion_tokens": min(cap, tokens)}
        return completion(then, usage=usage) if cap > tokens else completion(None, "length", usage)

    return brain


async def test_room_is_made_for_thinking_and_remembered(hire, model, store):
    model.brain, ask = thinker(5000, finish("Hello.")), hire()
    assert [(await ask("hi")).text for _ in range(2)] == ["Hello.", "Hello."]
    assert [body["max_tokens"] for body in model.requests] == [4000, 12_000, 12_000]
    assert (await spent(store)).tokens == 4100 + 5100 + 5100


async def test_thinking_that_never_ends_is_named_as_the_cause(hire, model):
    model.brain = thinker(10**6, None)
    assert "output tokens on thinking" in (await hire()("hi")).text
    assert len(model.requests) == 2


async def test_an_empty_reply_is_not_taken_for_the_models_mistake(hire, model):
    model.brain = lambda body: completion("")
    assert "sent an empty reply" in (await hire()("hi")).text
    assert len(model.requests) == 2


async def test_a_step_in_the_reasoning_field_is_read(hire, model):
    model.replies = [completion("", reasoning_content=json.dumps(act("6*7")))]
    ask = hire(profiles={"default": {"aids": True}})
    assert (await ask("hi")).text == "The final answer is 42"


async def test_a_rate_limit_inside_a_200_is_waited_out(hire, model):
    ends = time.monotonic() + 1
    limited = {"error": {"code": 429}, "choices": [{"message": {"content": None}}]}
    model.brain = lambda body: (
        web.json_response(limited) if time.monotonic() < ends else finish("Hi")
    )
    assert (await hire()("hi")).text == "Hi"


@pytest.mark.parametrize("arguments", [{"query": "6*7"}, {"ActionInput": "6*7"}, act("6*7")])
async def test_a_tool_call_is_made_though_no_tools_were_offered(hire, model, arguments):
    model.replies = [tool_calls(("Wolfram", arguments))]
    reply = await hire(profiles={"default": {"native_tools": False}})("six sevens?")
    assert reply.text == "The final answer is 42"
    assert reply.transcript["Actions"][0]["ActionInput"] == "6*7"


async def test_after_an_overflow_older_turns_are_dropped_and_the_question_is_answered(hire, model):
    def brain(body):
        too_long = web.json_response({"error": "Context size has been exceeded."}, status=400)
        return too_long if len(str(body["messages"])) > 6000 else finish("Fine.")

    model.brain, ask = brain, hire()
    history = [Exchange(f"Question {n}", "word " * 390) for n in range(3)]
    assert (await ask("And the fourth?", history=history)).text == "Fine."
    assert len(model.requests) == 2
    assert ("Question 0" in model.seen(), model.seen().endswith("And the fourth?")) == (False, True)
    assert (await ask("hi", history=history)).text == "Fine."


async def test_a_server_that_silently_drops_old_messages_still_gets_the_question(hire, model):
    model.replies = [act("6*7"), finish("It is 42.")]
    await hire()("What is six sevens?", files=[attachment("notes.txt", b"a long note " * 1200)])
    assert "What is six sevens?" in model.requests[1]["messages"][-1]["content"]


async def test_latex_with_single_backslashes_is_intact(hire, model):
    latex = r"\beta \rho \to \nabla \begin{x} \frac{a}{b}"
    model.replies = [completion(f'{{"FinalAnswer": "{latex}"}}')]
    assert (await hire()("formula?")).text == latex


@pytest.mark.parametrize("form", ["prose", "JSON"])
async def test_a_program_that_is_cut_off_is_continued(hire, model, form):
    begun = f"```python\n{PROGRAM[:2005]}"
    first = [completion(begun, "length")]
    if form == "JSON":
        first = [completion(json.dumps(finish(begun))[:-2], "length")]
    rest = PROGRAM[PROGRAM.rfind("\n", 0, 2005) + 1 :]
    model.replies = [*first, completion(f"```python\n{rest}```")]
    assert (await hire()("write it")).text == f"```python\n{PROGRAM}```"


async def test_what_cannot_be_continued_is_attached_as_unfinished(hire, model):
    model.replies = [completion(PROGRAM, "length"), error(401)]
    reply = await hire()("write it")
    assert [(f.name, f.data.decode()) for f in reply.files] == [("unfinished-answer.md", PROGRAM)]
    assert "It is unfinished" in reply.receipts[0]


async def test_an_answer_that_never_ends_is_given_and_marked(hire, model):
    model.brain = lambda body: completion("more\n", "length")
    reply = await hire()("write it")
    assert reply.text == "more\nmore\nmore" and "This is unfinished" in reply.receipts[0]


async def test_thinking_that_is_only_in_the_total_is_counted(hire, model, store):
    usage = {"prompt_tokens": 20, "completion_tokens": 424, "total_tokens": 1016}
    model.replies = [completion(finish("Hello."), usage=usage)]
    await hire()("hi")
    assert (await spent(store)).tokens == 1016


async def test_a_forbidden_model_is_named_and_the_key_is_not_blamed(hire, model):
    model.replies = [error(403, "model_not_found")]
    text = (await hire(model="gpt-9")("hi")).text
    assert ("may not use the model gpt-9" in text, "key" in text) == (True, False)


async def test_a_prompt_of_61_kb_is_within_a_limit_of_60000_tokens(hire, desk, model):
    desk.configure(max_tokens=60_000)
    model.context_tokens, model.replies = 10**5, [finish("Read.")]
    text = " ".join(
        f"Sentence {n} says that the river runs past the old mill." for n in range(1100)
    )
    assert len(text) > 61_000
    assert (await hire()(text)).text == "Read."


@pytest.mark.parametrize("status", [200, 500])
async def test_an_endless_reply_is_cut_off_as_it_arrives(hire, model, status):
    sent = 0

    async def endless():
        nonlocal sent
        while True:
            sent += 2**16
            yield b"x" * 2**16
            await asyncio.sleep(0)

    model.brain = lambda body: web.Response(body=endless(), status=status)
    assert "longer than 8 MB" in (await hire()("hi")).text
    assert sent < 4 * LARGEST_REPLY


async def test_a_stopped_call_is_charged_what_it_could_have_cost_so_far(hire, model, store):
    model.brain = lambda body: asyncio.Event().wait()
    asking = asyncio.create_task(hire()("hi"))
    await until(lambda: model.requests)
    reserved = (await spent(store)).tokens
    asking.cancel()
    await asyncio.wait([asking])
    assert 200 < (await spent(store)).tokens < reserved - 1000


async def test_native_tool_calls_give_the_same_transcript(hire, desk, model):
    model.replies = [act("6*7"), finish("It is 42.")]
    in_json = await hire(profiles={"default": {"native_tools": False}})("six sevens?")
    model.replies = [
        tool_calls(("Wolfram", {"input": "6*7"}), text="Ask."),
        completion("It is 42."),
    ]
    native = await hire()("six sevens?")

    steps = [reply.transcript["Actions"][0] | {"Observation": ""} for reply in (native, in_json)]
    assert (native.text, steps[0]) == (in_json.text, steps[1])
    body = model.requests[-1]
    assert "response_format" not in body
    assert {tool["function"]["name"] for tool in body["tools"]} == {"Wolfram", "Remember"}
    *_, call, result = body["messages"]
    assert (result["role"], result["tool_call_id"]) == ("tool", call["tool_calls"][0]["id"])


async def test_a_server_that_refuses_native_tools_is_asked_in_json(hire, model):
    model.brain = lambda body: error(400) if "tools" in body else relay(body)
    ask = hire()
    assert (await ask("6*7")).text == "The final answer is 42"


@pytest.mark.parametrize("refused", ["stream_options", "stream"])
async def test_a_server_that_refuses_to_stream_is_asked_without(hire, model, refused):
    model.brain = lambda body: error(400, refused) if refused in body else finish("Hello.")
    assert (await hire()("hi")).text == "Hello."
    assert "tools" in model.requests[-1]


@pytest.mark.parametrize("refusal", ["max_tokens is too large", "maximum context length is 8192"])
async def test_room_for_thinking_shrinks_to_what_the_server_allows(hire, model, refusal):
    thoughtful = lambda: completion(finish("Hi."), reasoning_content="Hm.")  # noqa: E731
    model.brain = lambda body: error(400, refusal) if body["max_tokens"] > 7000 else thoughtful()
    ask = hire()
    assert [(await ask("hi")).text for _ in range(3)] == ["Hi."] * 3
    assert [body["max_tokens"] for body in model.requests] == [4000, 12_000, 6000, 6000]


async def test_no_more_output_is_asked_for_than_a_known_context_has_left(hire, model):
    model.replies = [finish("Hi.")]
    await hire(profiles={"default": {"context_tokens": 4096, "thinking": True}})("hi")
    assert 2000 < model.requests[0]["max_tokens"] < 4096 - 100


async def test_a_short_key_does_not_garble_what_the_server_asks_for(hire, desk, model):
    desk.configure(openai_api_key=SecretStr("x"))
    model.replies = [error(400, "Use max_completion_tokens"), finish("Hi.")]
    await hire()("hi")
    assert "max_completion_tokens" in model.requests[1]


async def test_with_native_tools_an_answer_may_be_json(hire, model):
    model.replies = [completion(example := '```json\n{"name": "ada"}\n```')]
    assert (await hire()("JSON pls")).text == example


def test_streamed_calls_that_share_an_index_stay_apart():
    reply = ServerReply()
    for function in ({"name": "A"}, {"arguments": "{}"}, {"name": "B", "arguments": "[]"}):
        reply.add({"choices": [{"delta": {"tool_calls": [{"index": 0, "function": function}]}}]})
    calls = reply.completion([], wants_json=False).tool_calls
    assert calls == [{"name": "A", "arguments": "{}"}, {"name": "B", "arguments": "[]"}]


async def test_a_streamed_answer_that_times_out_is_attached(desk, model):
    desk.configure(embedding_model="missing/model", model_timeout=2)
    model.replies, model.piece_length = [finish(PROGRAM)], 1000
    model.before_piece = lambda sent: asyncio.Event().wait() if sent else asyncio.sleep(0)
    reply = await desk.hire("controller")("write it", show_draft=lambda source: None)
    [file] = reply.files
    assert len(file.data) > 500 and PROGRAM.startswith(file.data.decode())


async def test_an_answer_that_goes_round_in_circles_is_not_continued(hire, model):
    model.replies = [completion("And so it is 4. " * 200, "length")]
    assert "This is unfinished" in (await hire()("write it")).receipts[0]
    assert len(model.requests) == 1


def stream_that_stops(pause, delta):
    """Has the usage in every chunk, and no finish_reason."""
    usage = {"prompt_tokens": 9, "completion_tokens": 3}
    chunk = {"choices": [{"delta": delta}], "usage": usage}

    async def events():
        yield f"data: {json.dumps(chunk)}\n\n".encode()
        await asyncio.sleep(pause)

    return web.Response(body=events(), content_type="text/event-stream")


@pytest.mark.parametrize("pause", [0, 1000], ids=["ends", "goes silent"])
@pytest.mark.parametrize(
    "delta",
    [
        {"content": "Half of"},
        {"reasoning_content": "Let me"},
        {"refusal": "I cannot"},
        {"tool_calls": [{"index": 0, "function": {"name": "Wolfram", "arguments": "{"}}]},
    ],
    ids=lambda delta: next(iter(delta)),
)
async def test_half_of_a_stream_is_not_the_answer(desk, model, monkeypatch, pause, delta):
    monkeypatch.setattr("parley.model.transport.LONGEST_SILENCE", 0.2)
    desk.configure(embedding_model="missing/model", model_timeout=1000)
    model.replies = [stream_that_stops(pause, delta), finish("The whole of it.")]
    ask = desk.hire("controller", model=["first", "second"])
    assert (await ask("hi", show_draft=lambda source: None)).text == "The whole of it."
    assert [body["model"] for body in model.requests] == ["first", "second"]


async def test_no_call_asks_for_less_than_a_server_allows(desk, model):
    model.brain = lambda body: error(400) if body["max_tokens"] < 16 else "Yes."
    desk.push_async_callback((client := Model(desk.settings)).close)
    assert (await client.complete([turn("user", "?")], None, max_tokens=5)).text == "Yes."


@pytest.mark.parametrize(
    ("field", "expected"),
    [
        ({"type": "string", "format": "date"}, True),
        ({"$ref": "#/$defs/word"}, True),
        ({"anyOf": [{"type": "null"}, strict_object({"format": {"type": "string"}})]}, True),
        ({"type": "string", "format": "uri"}, False),
        ({"$ref": "#/$defs/word", "description": "A word."}, False),
        ({"type": "array", "items": {"type": "object"}}, False),
        ({"type": "array"}, False),
        ({"oneOf": [{"type": "string"}]}, False),
        ({"type": "integer", "default": 1}, False),
        ({}, False),
    ],
)
def test_a_schema_is_strict_only_where_strict_mode_takes_it(field, expected):
    schema = strict_object({"field": field}) | {"$defs": {"word": {"type": "string"}}}
    assert is_strict(schema) == expected
