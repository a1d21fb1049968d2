"""HTTP to one server, through the `openai` client. Importing this takes a second and 20 MiB."""

import asyncio
import json
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing, asynccontextmanager
from functools import cache
from typing import Any, TypeVar

import httpx2
import openai

from parley.errors import ModelError
from parley.model.endpoint import Endpoint
from parley.model.failures import Abandoned, BrokenOff, Transient, classify
from parley.model.replies import ServerReply
from parley.size_limit import size_limit

T = TypeVar("T")

LARGEST_REPLY = 8 * 2**20  # bytes. A stream of 10,000 tokens takes about 2.5 MB
LONGEST_SILENCE = 30  # seconds, in the middle of a streamed reply
NOT_A_COMPLETION = "the model's server sent something that is not a completion"
TOO_LONG = f"the model's reply was longer than {LARGEST_REPLY // 2**20} MB"
BROKEN_OFF = "the model's server broke off its reply"


@cache  # reading the system's certificates takes 40 ms, and a bot may have several models
def _certificates() -> ssl.SSLContext:
    return httpx2.create_ssl_context()


class Transport:
    """Every method raises ModelError."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        # We time the whole exchange, and the SDK's own retries would include a spent quota.
        hooks = {"response": [size_limit(LARGEST_REPLY, lambda: Abandoned(TOO_LONG))]}
        self._http = openai.DefaultAioHttpClient(
            timeout=None, event_hooks=hooks, verify=_certificates()
        )
        self._client = openai.AsyncOpenAI(
            api_key=endpoint.key or "none",
            base_url=endpoint.url,
            http_client=self._http,
            timeout=None,
            max_retries=0,
            default_headers={"Accept-Encoding": "identity"},  # so that the size limit is true
        )
        base = self._client.base_url
        self._chat_url = base.copy_with(raw_path=base.raw_path + b"chat/completions")
        headers = self._client.auth_headers | self._client.default_headers
        self._headers = {name: each for name, each in headers.items() if isinstance(each, str)}

    async def close(self) -> None:
        await self._client.close()

    async def send(self, method: str, path: str, **arguments: Any) -> str:
        async with self._naming_failures():
            return str(await getattr(self._client, method)(path, cast_to=str, **arguments))

    async def use(self, request: Callable[[openai.AsyncOpenAI], Awaitable[T]]) -> T:
        """For the SDK's own methods. None of them is tried again."""
        async with self._naming_failures():
            return await request(self._client)

    async def complete(self, body: dict[str, Any], reply: ServerReply) -> None:
        """Fills `reply` as the answer arrives, so that a caller can tell how far it got."""
        try:
            async with self._naming_failures(), aclosing(await self._post(body)) as response:
                if response.is_success and "event-stream" in response.headers.get(
                    "content-type", ""
                ):
                    await self._read_stream(response, reply)
                else:
                    await self._read_whole(response, reply)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise Transient(NOT_A_COMPLETION) from None
        if reply.error:
            raise classify(self._endpoint, 200, reply.error)
        if not reply.has_choice:
            raise Transient(NOT_A_COMPLETION)

    async def _post(self, body: dict[str, Any]) -> httpx2.Response:
        """The SDK's `post` would work out the address and the headers again at every step."""
        content = json.dumps(body, ensure_ascii=False).encode(errors="replace")
        request = httpx2.Request("POST", self._chat_url, headers=self._headers, content=content)
        return await self._http.send(request, stream=True)

    async def _read_whole(self, response: httpx2.Response, reply: ServerReply) -> None:
        text = (await response.aread()).decode("utf-8-sig", errors="replace")
        if not response.is_success:
            raise self._failure(response, _error_in(text))
        reply.add(json.loads(text))

    async def _read_stream(self, response: httpx2.Response, reply: ServerReply) -> None:
        """A model may think in silence before it begins. The local one pauses for other people."""
        stream = openai.AsyncStream(cast_to=object, response=response, client=self._client)
        try:
            async with stream, asyncio.timeout(None) as silence:
                async for chunk in stream:
                    reply.add(chunk)
                    if reply.has_begun and not self._endpoint.is_local:
                        silence.reschedule(asyncio.get_running_loop().time() + LONGEST_SILENCE)
        except TimeoutError:
            if not reply.has_ended:
                raise BrokenOff(BROKEN_OFF) from None
        if reply.has_choice and not (reply.has_ended or reply.error):
            raise BrokenOff(BROKEN_OFF)

    def _failure(self, response: httpx2.Response, error: object) -> ModelError:
        retry_after = response.headers.get("retry-after", "")
        return classify(self._endpoint, response.status_code, error, retry_after)

    @asynccontextmanager
    async def _naming_failures(self) -> AsyncIterator[None]:
        seconds = self._endpoint.timeout
        try:
            async with asyncio.timeout(seconds):
                yield
        except TimeoutError:
            raise Abandoned(f"the model did not reply within {seconds:g} seconds") from None
        except openai.APIStatusError as error:
            raise self._failure(error.response, error.body) from None
        except (openai.APIConnectionError, httpx2.HTTPError, ssl.SSLError) as error:
            if isinstance(error.__cause__, Abandoned):  # the SDK wraps what the size limit raises
                raise error.__cause__ from None
            raise Transient("the model's server cannot be reached") from None
        except openai.APIError as error:  # an error event in a stream
            raise classify(self._endpoint, 200, error.body) from None


def _error_in(text: str) -> object:
    """A proxy's error page is no JSON, and some servers leave out the outer "error"."""
    try:
        body = json.loads(text)
    except (ValueError, RecursionError):
        return text
    return body.get("error", body) if isinstance(body, dict) else body
