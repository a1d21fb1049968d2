"""The one model client, for OpenAI, compatible servers and the local model alike."""

import asyncio
import importlib
import json
import logging
import random
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any
from urllib.parse import urlsplit

from parley.budget import Budget
from parley.errors import KeyRejected, ModelError
from parley.local import LOCAL_ERROR, LOCAL_NAME
from parley.settings import OPENAI_MODEL, Settings

log = logging.getLogger(__name__)

Message = Mapping[str, Any]  # its content is text, or a list of parts when it has pictures

ATTEMPTS = 4
PICTURE_TOKENS = 3000  # more than any server charges for one
LONGEST_WAIT = 20
# From the strictest way to ask for JSON to the one that every server takes.
JSON_MODES = ("json_schema", "json_object", "prompt")


@dataclass(frozen=True)
class Completion:
    text: str
    prompt_tokens: int
    output_tokens: int
    cut_off: bool = False
    refusal: str | None = None

    @property
    def tokens(self) -> int:
        return self.prompt_tokens + self.output_tokens


class _Transient(ModelError):
    """A failure that may be over by the next attempt."""

    def __init__(self, message: str, wait: float | None = None) -> None:
        super().__init__(message)
        self.wait = wait


class _TimedOut(ModelError):
    """The server may well have done the work, and will bill for it."""


class _Rejected(ModelError):
    """The server did not like something in the request."""

    def __init__(self, status: int, complaint: str) -> None:
        super().__init__(f"the model's server rejected the request (HTTP {status})")
        self.complaint = complaint


class Model:
    def __init__(self, settings: Settings, name: str | None = None, backoff: float = 0.5) -> None:
        self.name = name or settings.openai_model
        self.is_local = settings.openai_model == LOCAL_NAME
        url = settings.openai_base_url or "https://api.openai.com/v1"
        key = settings.openai_api_key
        self._login = {"api_key": key.get_secret_value() if key else "none", "base_url": url}
        self._client: Any = None
        # The local model takes one request at a time, so a wait for it is no sign of an outage.
        self._timeout = None if self.is_local else settings.model_timeout
        self._backoff = backoff
        self._json_mode = 0
        is_openai = (urlsplit(url).hostname or "").endswith("api.openai.com")
        self._length_key = "max_completion_tokens" if is_openai else "max_tokens"
        default_effort = "none" if is_openai and self.name == OPENAI_MODEL else None
        self._effort = settings.openai_reasoning_effort or default_effort

    async def complete(
        self,
        messages: Sequence[Message],
        budget: Budget | None,
        *,
        max_tokens: int = 2000,
        schema: Mapping[str, Any] | None = None,
        extra: Mapping[str, Any] | None = None,
    ) -> Completion:
        """`extra` holds parameters for one kind of server, such as a llama.cpp grammar."""
        if budget is None:
            return await self._persist(messages, max_tokens, schema, extra)

        async def pay_and_ask() -> dict[str, Any]:
            if self.is_local:
                with budget.paused():  # its first use includes a download
                    await self._send("get", "/models")
            # No token is shorter than a byte, so this is the most that the prompt can be.
            longest = _weight(messages) + len(json.dumps(schema or ""))
            reservation = await budget.reserve(longest, max_tokens)
            try:
                completion = await self._persist(messages, max_tokens, schema, extra)
            except ModelError as error:
                await budget.report(error)
                if not isinstance(error, _TimedOut):
                    await budget.settle(reservation, 0, 0)
                raise
            await budget.settle(reservation, completion.prompt_tokens, completion.output_tokens)
            return asdict(completion)

        return Completion(**await budget.journal.once("model", pay_and_ask))

    async def prepare(self) -> None:
        """The SDK takes most of a second and 20 MiB, so a bot loads it when it first needs it."""
        if not self._client:
            self._sdk: Any = await asyncio.to_thread(importlib.import_module, "openai")
            # _send times the whole exchange, and the SDK would also retry a spent quota.
            options = {"timeout": None, "max_retries": 0, **self._login}
            client = await asyncio.to_thread(self._sdk.AsyncOpenAI, **options)
            self._client = self._client or client

    async def close(self) -> None:
        if self._client:
            await self._client.close()

    async def _persist(
        self,
        messages: Sequence[Message],
        max_tokens: int,
        schema: Mapping[str, Any] | None,
        extra: Mapping[str, Any] | None,
    ) -> Completion:
        failures = 0
        mode, length_key = self._json_mode, self._length_key
        while True:
            body = {"model": self.name, "messages": messages, length_key: max_tokens}
            if self._effort:
                body["reasoning_effort"] = self._effort
            if schema and JSON_MODES[mode] != "prompt":
                body["response_format"] = _response_format(JSON_MODES[mode], schema)
            try:
                reply = await self._send(
                    "post", "/chat/completions", body={**body, **(extra or {})}
                )
                completion = _read(reply, messages)
            except _Rejected as rejection:
                if length_key == "max_tokens" and "max_completion_tokens" in rejection.complaint:
                    length_key = "max_completion_tokens"
                elif "response_format" in body:
                    mode += 1
                else:
                    log.warning("%s: %s", rejection, rejection.complaint[:500])
                    raise
            except _Transient as failure:
                failures += 1
                wait = failure.wait or self._backoff * 2**failures * random.uniform(0.5, 1)
                if failures == ATTEMPTS or wait > LONGEST_WAIT:
                    raise
                log.info("%s; trying again in %.1f s", failure, wait)
                await asyncio.sleep(wait)
            else:
                # Remembered only now: a request that fails in every mode says nothing of modes.
                self._json_mode, self._length_key = mode, length_key
                return completion

    async def _send(self, method: str, path: str, **arguments: Any) -> str:
        await self.prepare()
        try:
            async with asyncio.timeout(self._timeout):
                return str(await getattr(self._client, method)(path, cast_to=str, **arguments))
        except TimeoutError:
            raise _TimedOut(f"the model did not reply within {self._timeout:g} seconds") from None
        except self._sdk.APIConnectionError:
            raise _Transient("the model's server cannot be reached") from None
        except self._sdk.APIStatusError as error:
            retry_after = error.response.headers.get("retry-after", "")
            raise self._failure(error.status_code, error.body, retry_after) from None

    def _failure(self, status: int, body: object, retry_after: str) -> ModelError:
        """A server's own words may quote the key, so people get ours."""
        details = body if isinstance(body, dict) else {}
        codes = (details.get("code"), details.get("type"))
        if self.is_local and LOCAL_ERROR in codes:
            return ModelError(f"the local model could not be started. {details['message']}")
        if "insufficient_quota" in codes or status == 402:
            return KeyRejected("the model's account has spent its quota")
        if "context_length_exceeded" in codes or "exceed_context_size_error" in codes:
            return ModelError("this is more text than the model can read")
        if status in (401, 403):
            return KeyRejected("the model's server rejected the key in OPENAI_API_KEY")
        if status == 404:
            return ModelError(f"the server has no model {self.name} (check OPENAI_MODEL)")
        if status in (408, 409, 429) or status >= 500:
            wait = float(retry_after) if retry_after.replace(".", "", 1).isdecimal() else None
            return _Transient(f"the model's server is unavailable (HTTP {status})", wait)
        return _Rejected(status, str(body))


def _response_format(mode: str, schema: Mapping[str, Any]) -> dict[str, Any]:
    if mode == "json_object":
        return {"type": mode}
    return {"type": mode, mode: {"name": "step", "strict": True, "schema": schema}}


def _read(reply: str, messages: Sequence[Message]) -> Completion:
    try:
        data = json.loads(reply)
        choice = data["choices"][0]
        content, refusal = choice["message"].get("content"), choice["message"].get("refusal")
        if isinstance(content, list):
            content = "".join(part["text"] for part in content if part["type"] == "text")
    except (ValueError, LookupError, TypeError, AttributeError):
        if "insufficient_quota" in reply:
            raise KeyRejected("the model's account has spent its quota") from None
        raise _Transient("the model's server sent something that is not a completion") from None
    # Half an emoji is valid in JSON, but could be neither stored nor posted.
    text = str(content or "").encode(errors="replace").decode()
    if choice.get("finish_reason") == "content_filter":
        refusal = refusal or "its content filter stopped the reply"
    return Completion(
        without_thinking(text),
        *_counted(data.get("usage"), messages, text),
        cut_off=choice.get("finish_reason") == "length",
        refusal=refusal or None,
    )


def without_thinking(text: str) -> str:
    """Drops a leading <think> block, which some servers open in the prompt and some never close."""
    head, closed, tail = text.partition("</think>")
    before, opened, _ = head.partition("<think>")
    if (before if opened else head).lstrip().startswith("{"):
        return text  # the tag is quoted inside the JSON
    if closed:
        return tail.strip()
    return before.strip() if opened else text


def _counted(usage: object, messages: Sequence[Message], output: str) -> tuple[int, int]:
    match usage:
        case {"prompt_tokens": int(prompt), "completion_tokens": int(written)} if prompt > 0:
            return prompt, max(written, 0)
    # On the high side for prose, which has about four bytes to the token.
    return _weight(messages) // 3, len(output.encode()) // 3


def _weight(messages: Sequence[Message]) -> int:
    """In bytes, with an allowance for each message's role and each picture."""
    total = 0
    for message in messages:
        content = message["content"]
        for part in [{"text": content}] if isinstance(content, str) else content:
            total += 8 + (len(part["text"].encode()) if "text" in part else PICTURE_TOKENS)
    return total
