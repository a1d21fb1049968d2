"""An OpenAI-compatible server on loopback that says what a test tells it to.

Like the local model, it has a context size and keeps to the request's schema: a scripted reply
that breaks the schema fails the test. `completion` sends a reply as it is, as servers do that
ignore schemas. `act`, `use` and `finish` are sent in whichever form the request asks for. Every
request is recorded.
"""

import asyncio
import inspect
import json
import re

import jsonschema
from aiohttp import web

from parley.local import CONTEXT_TOKENS
from react.conversation import ANSWER_NOW, LAST_TURN

BYTES_PER_TOKEN = 3.5
PROMPTINGS = (ANSWER_NOW, LAST_TURN)


class Calls(dict):
    """A turn in which the model calls tools."""


class Answer(dict):
    """A turn in which the model answers."""


def act(*inputs, agent="Wolfram"):
    return calls(*((agent, text) for text in inputs))


def use(tool, /, **arguments):
    return calls((tool, arguments))


def calls(*pairs):
    """Each is a tool's name, and its text or its typed arguments."""
    actions = [{"Action": name, "ActionInput": input} for name, input in pairs]
    return Calls(Thoughts="Ask.", Actions=actions)


def finish(answer):
    return Answer(FinalThought="Done.", FinalAnswer=answer)


def call(tool, thought=None, /, **arguments):
    """An order, as `react.orders` asks for one."""
    proposed = {"call": {"name": tool, "arguments": arguments}}
    return proposed if thought is None else {"thought": thought} | proposed


def cite(answer, *quotes):
    return {"Quotes": list(quotes), "Question": "?", "Answer": answer, "Found": bool(answer)}


def quote_first_passage(body):
    """Answers with the last line of the best passage."""
    line = body["messages"][1]["content"].partition("\n</passage>")[0].splitlines()[-1]
    return cite("It says so.", line[:300])


def relay(body):
    """Passes the question to Wolfram, and answers with what came back."""
    said = [each["content"] for each in body["messages"] if each["role"] != "assistant"]
    last = next(text for text in reversed(said) if not text.startswith(PROMPTINGS))
    if last.startswith('{"Notes from'):  # as a small model gets it
        news = {"ActionOutput": json.loads(last.splitlines()[0]).popitem()[1]}
    elif last.startswith(('{"ActionOutput"', '{"Error"')):
        news = json.loads(last.splitlines()[0])
    else:
        return act(
            last, agent="Calculator" if "Calculator" in str(body.get("tools")) else "Wolfram"
        )
    if "Error" in news:
        return finish(f"I don't know: {news['Error']}")
    result = re.search("^Result: (.*)", news["ActionOutput"], re.MULTILINE)
    return finish(f"The final answer is {result[1] if result else news['ActionOutput']}")


def completion(text, finish_reason="stop", usage=None, **message):
    text = json.dumps(text) if isinstance(text, dict) else text
    choice = {"message": {"content": text, **message}, "finish_reason": finish_reason}
    usage = usage or {"prompt_tokens": 100, "completion_tokens": 20}
    return web.json_response({"choices": [choice], "usage": usage})


def tool_calls(*calls, text=""):
    """Each call is a name and its arguments."""
    functions = [{"name": name, "arguments": json.dumps(arguments)} for name, arguments in calls]
    sent = [{"id": "c", "type": "function", "function": function} for function in functions]
    return completion(text, "tool_calls", tool_calls=sent)


def error(status, code="", headers=None):
    return web.json_response({"error": {"code": code}}, status=status, headers=headers)


class ScriptedModel:
    """Gives the queued `replies` in turn, then whatever `brain` makes of each request."""

    def __init__(self, host="127.0.0.1"):
        self.host = host
        self.replies = []
        self.brain = relay
        self.requests = []
        # Standing answers to Louise's first question, and to Librarian's about a follow-up. Any
        # question that is not in `in_full` stands alone.
        self.category, self.in_full = "order", {}
        self.context_tokens = CONTEXT_TOKENS
        self.piece_length = 7  # characters in each chunk of a streamed reply
        self.before_piece = lambda sent: asyncio.sleep(0)  # awaited with the text sent so far
        self.keys = []  # the Authorization header of each request
        self._impossible = []

    async def __aenter__(self):
        app = web.Application()
        app.router.add_post("/v1/chat/completions", self._complete)
        app.router.add_get("/v1/models", self._models)
        self._runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, self.host, 0).start()
        self.url = f"http://{self.host}:{self._runner.addresses[0][1]}/v1"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()
        assert not self._impossible, "The schema forbids these scripted replies"

    def seen(self, index=-1):
        """All the text of one request."""
        return "\n".join(map(_text_of, self.requests[index]["messages"]))

    def offered(self, index=-1):
        """The names of the native tools of one request."""
        return [tool["function"]["name"] for tool in self.requests[index].get("tools", [])]

    async def _models(self, request):
        return web.json_response({"data": [{"id": "scripted"}]})

    async def _complete(self, request):
        assert request.content_type == "application/json"
        self.keys.append(request.headers.get("Authorization"))
        reply = await self._reply_to(body := await request.json())
        is_json = reply.status == 200 and reply.content_type == "application/json"
        if body.get("stream") and is_json and isinstance(reply, web.Response):
            return await self._stream(request, body, json.loads(reply.text))
        return reply

    async def _stream(self, request, body, whole):
        """Sends the same reply as events, with each of its texts in pieces."""
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(request)

        async def send(**chunk):
            await response.write(f"data: {json.dumps(chunk)}\n\n".encode())

        for choice in whole.get("choices", []):
            sent = ""
            for delta in self._deltas(choice.pop("message")):
                await self.before_piece(sent)
                await send(choices=[{"delta": delta}])
                sent += delta.get("content", "")
            await send(choices=[{"delta": {}, **choice}])
        if "error" in whole:
            await send(error=whole["error"])
        if "usage" in whole and body.get("stream_options", {}).get("include_usage"):
            await send(choices=[], usage=whole["usage"])
        await response.write(b"data: [DONE]\n\n")
        return response

    def _deltas(self, message):
        def pieces(text):
            return re.findall(rf".{{1,{self.piece_length}}}", text or "", re.DOTALL)

        for key in ("reasoning_content", "content", "refusal"):
            yield from ({key: piece} for piece in pieces(message.get(key)))
        for index, each in enumerate(message.get("tool_calls", [])):
            function = each["function"]
            parts = [{"name": function["name"]}]
            parts += [{"arguments": piece} for piece in pieces(function["arguments"])]
            yield from ({"tool_calls": [{"index": index, "function": part}]} for part in parts)

    async def _reply_to(self, body):
        self.requests.append(body)
        schema = body.get("response_format", {}).get("json_schema", {}).get("schema", {})
        if list(schema.get("properties", ())) == ["category"]:
            self._check(text := json.dumps({"category": self.category}), body["response_format"])
            return completion(text)
        if list(schema.get("properties", ())) == ["Question"]:
            asked = body["messages"][-1]["content"].rpartition("New question: ")[2]
            return completion(self.in_full.get(asked, {"Question": asked}))
        size = sum(len(_text_of(message).encode()) for message in body["messages"])
        if size / BYTES_PER_TOKEN > self.context_tokens:
            return error(400, "exceed_context_size_error")
        is_queued = bool(self.replies)
        reply = self.replies.pop(0) if is_queued else self.brain
        if callable(reply):
            reply = reply(body)
        if inspect.isawaitable(reply):
            reply = await reply
        if isinstance(reply, web.StreamResponse):
            return reply
        if isinstance(reply, Calls) and "tools" in body:
            return tool_calls(*map(_as_native, reply["Actions"]))
        if isinstance(reply, Calls) and "anyOf" in schema:
            [action] = reply["Actions"]
            reply = action | {"Thoughts": reply["Thoughts"]}
        elif isinstance(reply, Answer) and "anyOf" in schema:  # a small model first chooses
            self.replies[:0] = [reply] * is_queued
            reply = {"Action": "Answer"}
        elif isinstance(reply, Answer):
            reply = reply["FinalAnswer"]
        text = reply if isinstance(reply, str) else json.dumps(reply)
        self._check(text, body.get("response_format", {}))
        return completion(text)

    def _check(self, text, response_format):
        if wanted := response_format.get("json_schema"):
            try:
                jsonschema.validate(json.loads(text), wanted["schema"])
            except (ValueError, jsonschema.ValidationError) as problem:
                self._impossible.append((text[:200], str(problem)[:200]))


def _as_native(action):
    input = action["ActionInput"]
    arguments = {"thoughts": "Ask.", "input": input} if isinstance(input, str) else input
    return action["Action"], arguments


def _text_of(message):
    content = message["content"]
    parts = [content] if isinstance(content, str) else [each.get("text", "") for each in content]
    calls = [" ".join(each["function"].values()) for each in message.get("tool_calls", [])]
    return "\n".join([*parts, *calls])
