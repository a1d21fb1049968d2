"""An OpenAI-compatible server on loopback that says what a test tells it to."""

import inspect
import json
import re

from aiohttp import web


def act(*inputs, agent="Wolfram"):
    return {"Actions": [{"Thoughts": "Ask.", "Action": agent, "ActionInput": i} for i in inputs]}


def finish(answer):
    return {"FinalThought": "Done.", "FinalAnswer": answer}


def relay(body):
    """Passes the question to Wolfram, and answers with what came back."""
    last = body["messages"][-1]["content"]
    if not last.startswith(('{"ActionOutput"', '{"Error"')):
        return act(last)
    news = json.loads(last.splitlines()[0])
    if "Error" in news:
        return finish(f"I don't know: {news['Error']}")
    result = re.search("^Result: (.*)", news["ActionOutput"], re.MULTILINE)
    return finish(f"The final answer is {result[1] if result else news['ActionOutput']}")


def completion(text, finish_reason="stop", **message):
    choice = {"message": {"content": text, **message}, "finish_reason": finish_reason}
    usage = {"prompt_tokens": 100, "completion_tokens": 20}
    return web.json_response({"choices": [choice], "usage": usage})


def error(status, code="", headers=None):
    return web.json_response({"error": {"code": code}}, status=status, headers=headers)


class ScriptedModel:
    """Gives the queued `replies` in turn, then whatever `brain` makes of each request."""

    def __init__(self):
        self.replies = []
        self.brain = relay
        self.requests = []

    async def __aenter__(self):
        app = web.Application()
        app.router.add_post("/v1/chat/completions", self._complete)
        app.router.add_get("/v1/models", self._models)
        self._runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}/v1"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def seen(self, index=-1):
        """All the text of one request."""
        return "\n".join(message["content"] for message in self.requests[index]["messages"])

    async def _models(self, request):
        return web.json_response({"data": [{"id": "scripted"}]})

    async def _complete(self, request):
        self.requests.append(body := await request.json())
        reply = self.replies.pop(0) if self.replies else self.brain
        if callable(reply):
            reply = reply(body)
        if inspect.isawaitable(reply):
            reply = await reply
        if isinstance(reply, web.Response):
            return reply
        return completion(reply if isinstance(reply, str) else json.dumps(reply))
