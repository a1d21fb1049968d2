"""HTTP to one server, through the `openai` client. Importing this takes a second and 20 MiB."""

import asyncio
import json
from collections.abc import AsyncIterable, AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import httpx2
import openai

from parley.model.endpoint import Endpoint
from parley.model.failures import Abandoned, BrokenOff, Transient, classify
from parley.model.replies import ServerReply

LARGEST_REPLY = 8 * 2**20  # bytes. A stream of 10,000 tokens takes about 2.5 MB
LONGEST_SILENCE = 30  # seconds, in the middle of a streamed reply
CHAT = "/chat/completions"
NOT_A_COMPLETION = "the model's server sent something that is not a completion"
BROKEN_OFF = "the model's server broke off its reply"


class Transport:
    """Every method raises ModelError."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        http = openai.DefaultAioHttpClient(event_hooks={"response": [_limit_size]})
        # We time the whole exchange, and the SDK's own retries would include a spent quota.
        self._client = openai.AsyncOpenAI(
            api_key=endpoint.key or "none",
            base_url=endpoint.url,
            http_client=http,
            timeout=None,
            max_retries=0,
            default_headers={"Accept-Encoding": "identity"},  # so that the size limit is true
        )

    async def close(self) -> None:
        await self._client.close()

    async def send(self, method: str, path: str, **arguments: Any) -> str:
        async with self._naming_failures():
            return str(await getattr(self._client, method)(path, cast_to=str, **arguments))

    async def complete(self, body: dict[str, Any], reply: ServerReply) -> None:
        """Fills `reply` as the answer arrives, so that a caller can tell how far it got."""
        try:
            if body.get("stream"):
                await self._stream(body, reply)
            else:
                reply.add(json.loads(await self.send("post", CHAT, content=_encoded(body))))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise Transient(NOT_A_COMPLETION) from None
        if reply.error:
            raise classify(self._endpoint, 200, reply.error)
        if not reply.has_choice:
            raise Transient(NOT_A_COMPLETION)

    async def _stream(self, body: dict[str, Any], reply: ServerReply) -> None:
        async with self._naming_failures():
            stream = await self._client.post(
                CHAT,
                content=_encoded(body),
                cast_to=object,
                stream=True,
                stream_cls=openai.AsyncStream[object],
            )
            async with stream:
                if "event-stream" not in stream.response.headers.get("content-type", ""):
                    return reply.add(json.loads(await stream.response.aread()))
                await self._read(stream, reply)
        if reply.has_choice and not (reply.has_ended or reply.error):
            raise BrokenOff(BROKEN_OFF)
        return None

    async def _read(self, stream: AsyncIterable[object], reply: ServerReply) -> None:
        """A model may think in silence before it begins. The local one pauses for other people."""
        try:
            async with asyncio.timeout(None) as silence:
                async for chunk in stream:
                    reply.add(chunk)
                    if reply.has_begun and not self._endpoint.is_local:
                        silence.reschedule(asyncio.get_running_loop().time() + LONGEST_SILENCE)
        except TimeoutError:
            if not reply.has_ended:
                raise BrokenOff(BROKEN_OFF) from None

    @asynccontextmanager
    async def _naming_failures(self) -> AsyncIterator[None]:
        seconds = self._endpoint.timeout
        try:
            async with asyncio.timeout(seconds):
                yield
        except TimeoutError:
            raise Abandoned(f"the model did not reply within {seconds:g} seconds") from None
        except openai.APIStatusError as error:
            retry_after = error.response.headers.get("retry-after", "")
            raise classify(self._endpoint, error.status_code, error.body, retry_after) from None
        except (openai.APIConnectionError, httpx2.HTTPError) as error:
            if isinstance(error.__cause__, Abandoned):  # the SDK wraps what _SizeLimit raises
                raise error.__cause__ from None
            raise Transient("the model's server cannot be reached") from None
        except openai.APIError as error:  # an error event in a stream
            raise classify(self._endpoint, 200, error.body) from None


def _encoded(body: dict[str, Any]) -> bytes:
    """The SDK would walk the whole body in Python first, looking for media."""
    return json.dumps(body, ensure_ascii=False).encode(errors="replace")


class _SizeLimit(httpx2.AsyncByteStream):
    def __init__(self, stream: Any) -> None:
        self._stream = stream

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for chunk in self._stream:
            if (size := size + len(chunk)) > LARGEST_REPLY:
                raise Abandoned(f"the model's reply was longer than {LARGEST_REPLY // 2**20} MB")
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()


async def _limit_size(response: httpx2.Response) -> None:
    """A hook, since the SDK reads the body of an error before we see it."""
    response.stream = _SizeLimit(response.stream)
