"""Stands between the contenders and the local model, and counts what each asks of it.

llama.cpp does not turn SmolLM3's <tool_call> text into native calls, which the peers need. So for
a request that offers tools, this does, in both directions. If a request requires a call, the
model's reply is begun for it.
"""

import json
import re
import time

import aiohttp
from aiohttp import web

from parley.local.fixed_prompts import FixedPrompts, declare

CALL_BEGINS = '<tool_call>\n{"name":'
TOOL_CALL = re.compile(r"<tool_call>(.*?)(?:</tool_call>|\Z)", re.DOTALL)
LONGEST_REPLY = 600  # tokens, for a peer that sets no limit


class Meter:
    def __init__(self, url, key):
        self._base_url, self._key = url, key
        self._url, self._headers = f"{url}/chat/completions", {"Authorization": f"Bearer {key}"}
        self.reset()

    def reset(self):
        self.calls = self.tokens = 0
        self.first_piece_at = None  # of the latest call

    async def models(self, request):
        """Parley asks this only to wait for the model to load."""
        return web.json_response({"data": []})

    async def fixed_prompts(self, request):
        fixed = FixedPrompts.model_validate_json(await request.read())
        await declare(fixed, self._base_url, self._key)
        return web.Response()

    async def complete(self, request):
        body = await request.json()
        self.calls += 1
        self.first_piece_at = None
        if "tools" in body:
            return web.json_response(await self._with_native_calls(body))
        async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout()) as http:
            reply = await http.post(self._url, json=body, headers=self._headers)
            relayed = web.StreamResponse(
                status=reply.status, headers={"Content-Type": reply.content_type}
            )
            await relayed.prepare(request)
            async for line in reply.content:
                self.tokens += sum(map(int, re.findall(rb'"total_tokens": ?(\d+)', line)))
                await relayed.write(line)
            return relayed

    async def _with_native_calls(self, body):
        streaming = {"stream": True, "stream_options": {"include_usage": True}}
        asked = {"max_tokens": LONGEST_REPLY} | body | streaming | {"tool_choice": "auto"}
        asked["messages"] = list(map(_as_text, body["messages"]))
        begun = CALL_BEGINS if body.get("tool_choice") == "required" else ""
        asked["messages"] += [{"role": "assistant", "content": begun}] if begun else []
        text, usage = "", {}
        async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout()) as http:
            reply = await http.post(self._url, json=asked, headers=self._headers)
            async for line in reply.content:
                chunk = json.loads(line[5:]) if line.startswith(b"data: {") else {}
                usage = chunk.get("usage") or usage
                text += "".join(c["delta"].get("content") or "" for c in chunk.get("choices", []))
                if text.strip() and not self.first_piece_at:
                    self.first_piece_at = time.monotonic()
        self.tokens += usage.get("total_tokens", 0)
        text = begun + text.removeprefix(begun)
        message = {"role": "assistant", "content": text.strip()}
        if calls := list(filter(None, map(_native_call, TOOL_CALL.finditer(text)))):
            message |= {"content": TOOL_CALL.sub("", text).strip() or None, "tool_calls": calls}
        choice = {
            "index": 0,
            "message": message,
            "finish_reason": "tool_calls" if calls else "stop",
        }
        header = {"id": "c", "object": "chat.completion", "created": 1, "model": body["model"]}
        return header | {"choices": [choice], "usage": usage}


def _native_call(found):
    try:
        call = json.loads(found[1])
        function = {"name": call["name"], "arguments": json.dumps(call["arguments"])}
    except (ValueError, KeyError, TypeError):
        return None
    return {"id": f"call_{time.monotonic_ns()}", "type": "function", "function": function}


def _as_text(message):
    content = message.get("content") or ""
    parts = [content] if isinstance(content, str) else [part["text"] for part in content]
    for call in message.get("tool_calls") or []:
        written = call["function"] | {"arguments": json.loads(call["function"]["arguments"])}
        parts.append(f"<tool_call>\n{json.dumps(written)}\n</tool_call>")
    return {"role": message["role"], "content": "\n".join(parts).strip()}
