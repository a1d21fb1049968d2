"""The one model client, for OpenAI, compatible servers and the local model alike."""

import asyncio
import copy
import importlib
import json
import logging
import random
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import asdict, dataclass, field
from typing import Any
from urllib.parse import urlsplit

import tenacity

from parley.budget import Budget, Reservation
from parley.completions import Completion, Message, inert, is_strict, read_completion, weight
from parley.errors import KeyRejected, ModelError
from parley.local import CONTEXT_TOKENS, LOCAL_ERROR, LOCAL_NAME
from parley.settings import OPENAI_MODEL, Settings
from parley.store.journal import Change

log = logging.getLogger(__name__)

HOSTED_CONTEXT_TOKENS = 32_768
LOCAL_ROOM = 6000
ATTEMPTS = 4
LONGEST_WAIT = 20
QUOTA_SPENT = "the model's account has spent its quota"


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


@dataclass
class _Dialect:
    """What has been learnt of the requests that a server accepts."""

    length_key: str
    rejected_formats: set[str] = field(default_factory=set)


class Model:
    def __init__(self, settings: Settings, name: str | None = None, backoff: float = 0.5) -> None:
        self.name = name or settings.openai_model
        self.is_local = settings.openai_model == LOCAL_NAME
        # The smallest context that we assume. PROMPT_STYLE=small declares a small one.
        is_short = self.is_local or settings.prompt_style == "small"
        self.context_tokens = CONTEXT_TOKENS if is_short else HOSTED_CONTEXT_TOKENS
        self._reads_markers = is_short  # as llama.cpp does, in any text
        url = settings.openai_base_url or "https://api.openai.com/v1"
        key = settings.openai_api_key
        self._login = {"api_key": key.get_secret_value() if key else "none", "base_url": url}
        self._client: Any = None
        # The local model takes few requests at a time, so a wait for it is no sign of an outage.
        self._timeout = None if self.is_local else settings.model_timeout
        self._backoff = backoff
        is_openai = (urlsplit(url).hostname or "").endswith("api.openai.com")
        self._dialect = _Dialect("max_completion_tokens" if is_openai else "max_tokens")
        default_effort = "none" if is_openai and self.name == OPENAI_MODEL else None
        self._effort = settings.openai_reasoning_effort or default_effort

    @property
    def room(self) -> int:
        """Bytes of files, or of one step's results, that leave space for the rest of a prompt."""
        return self.context_tokens // CONTEXT_TOKENS * LOCAL_ROOM

    async def complete(
        self,
        messages: Sequence[Message],
        budget: Budget | None,
        *,
        max_tokens: int = 2000,
        schema: Mapping[str, Any] | None = None,
    ) -> Completion:
        if self._reads_markers:
            messages = list(map(inert, messages))
        formats = _response_formats(schema) if schema else []
        if budget is None:
            return await self._complete_with_retries(messages, max_tokens, formats)

        async def ask() -> tuple[dict[str, Any], Change]:
            if self.is_local:
                with budget.paused():  # its first use includes a download
                    await self._send("get", "/models")
            # No token is shorter than a byte, so this is the most that the prompt can be.
            longest = weight(messages) + len(json.dumps(schema or ""))
            reservation = await budget.reserve(longest, max_tokens)
            async with self._released_on_failure(budget, reservation):
                said = await self._complete_with_retries(messages, max_tokens, formats)
            return asdict(said), budget.settlement(
                reservation, said.prompt_tokens, said.output_tokens
            )

        return Completion(**await budget.journal.once_with("model", ask))

    async def prepare(self) -> None:
        """The SDK takes most of a second and 20 MiB, so a bot loads it when it first needs it."""
        if not self._client:
            client = await asyncio.to_thread(self._connect)
            self._client = self._client or client

    async def close(self) -> None:
        if self._client:
            await self._client.close()

    def _connect(self) -> Any:
        self._sdk: Any = importlib.import_module("openai")
        # _send times the whole exchange, and the SDK would also retry a spent quota.
        return self._sdk.AsyncOpenAI(
            http_client=self._sdk.DefaultAioHttpClient(), timeout=None, max_retries=0, **self._login
        )

    @asynccontextmanager
    async def _released_on_failure(
        self, budget: Budget, reservation: Reservation
    ) -> AsyncIterator[None]:
        try:
            yield
        except ModelError as error:
            await budget.report(error)
            if not isinstance(error, _TimedOut):
                await budget.settle(reservation, 0, 0)
            raise

    async def _complete_with_retries(
        self, messages: Sequence[Message], max_tokens: int, formats: list[dict[str, Any]]
    ) -> Completion:
        def wait(state: tenacity.RetryCallState) -> float:
            failure = state.outcome and state.outcome.exception()
            backoff: float = self._backoff * 2**state.attempt_number * random.uniform(0.5, 1)
            return (failure.wait if isinstance(failure, _Transient) else None) or backoff

        retrying = tenacity.AsyncRetrying(
            retry=tenacity.retry_if_exception_type(_Transient),
            wait=wait,
            stop=lambda s: s.attempt_number == ATTEMPTS or s.upcoming_sleep > LONGEST_WAIT,
            before_sleep=tenacity.before_sleep_log(log, logging.INFO),
            reraise=True,
        )
        dialect = copy.deepcopy(self._dialect)
        completion: Completion = await retrying(
            self._negotiate, messages, max_tokens, formats, dialect
        )
        # Kept only after a success: a request that fails in every format proves nothing about them.
        self._dialect = dialect
        return completion

    async def _negotiate(
        self,
        messages: Sequence[Message],
        max_tokens: int,
        formats: list[dict[str, Any]],
        dialect: _Dialect,
    ) -> Completion:
        """Asks again in another form for as long as the server rejects one, and notes which."""
        while True:
            body = {"model": self.name, "messages": messages, dialect.length_key: max_tokens}
            if self._effort:
                body["reasoning_effort"] = self._effort
            untried = (each for each in formats if each["type"] not in dialect.rejected_formats)
            if format := next(untried, None):
                body["response_format"] = format
            try:
                return await self._post(body)
            except _Rejected as rejection:
                wants_newer_key = "max_completion_tokens" in rejection.complaint
                if dialect.length_key == "max_tokens" and wants_newer_key:
                    dialect.length_key = "max_completion_tokens"
                elif format:
                    dialect.rejected_formats.add(format["type"])
                else:
                    log.warning("%s: %s", rejection, rejection.complaint[:500])
                    raise

    async def _post(self, body: dict[str, Any]) -> Completion:
        reply = await self._send("post", "/chat/completions", body=body)
        if completion := read_completion(reply, body["messages"]):
            return completion
        if "insufficient_quota" in reply:
            raise KeyRejected(QUOTA_SPENT)
        raise _Transient("the model's server sent something that is not a completion")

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
        """A server's own error text may quote the key, so people get our wording."""
        details = body if isinstance(body, dict) else {}
        codes = (details.get("code"), details.get("type"))
        if self.is_local and LOCAL_ERROR in codes:
            return ModelError(f"the local model could not be started. {details['message']}")
        if "insufficient_quota" in codes or status == 402:
            return KeyRejected(QUOTA_SPENT)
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


def _response_formats(schema: Mapping[str, Any]) -> list[dict[str, Any]]:
    """The formats to try, in order. If all are rejected, only the prompt asks for JSON."""
    strict = {
        "type": "json_schema",
        "json_schema": {"name": "step", "strict": is_strict(schema), "schema": schema},
    }
    return [strict, {"type": "json_object"}]
