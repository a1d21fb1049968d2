"""The connection to the other agent, through the A2A SDK. Importing this takes most of a second."""

import asyncio
import logging
from collections.abc import AsyncIterator, Mapping
from contextlib import aclosing, asynccontextmanager, suppress

import httpx2
from a2a.client import A2ACardResolver, A2AClientError, Client, ClientConfig, ClientFactory
from a2a.types import (
    AgentCard,
    CancelTaskRequest,
    GetTaskRequest,
    Message,
    SendMessageRequest,
    Task,
    TaskState,
    TaskStatus,
)
from a2a.utils.constants import AGENT_CARD_WELL_KNOWN_PATH, TransportProtocol
from a2a.utils.errors import A2AError, TaskNotFoundError
from google.protobuf.json_format import ParseError

from agents.scout.guard import Guard
from parley.errors import CallFailed, NeedsOwner
from parley.replies import LARGEST_FILE
from parley.size_limit import size_limit

log = logging.getLogger(__name__)

BINDINGS: list[str] = [TransportProtocol.JSONRPC, TransportProtocol.HTTP_JSON]
LARGEST_REPLY = 3 * LARGEST_FILE  # bytes, with its files in base64
CARD_TIMEOUT, CHECK_TIMEOUT = 10, 30  # seconds
LONGEST_ERROR = 500  # characters


class Unreachable(CallFailed):
    """It may be back in a moment, and a task of its may be going on."""


class Refused(CallFailed):
    """It answered with an error of the protocol, so the same request would fail again."""


class Remote:
    """Every method raises CallFailed."""

    def __init__(self, name: str, url: str, headers: Mapping[str, str], guard: Guard) -> None:
        self._name = name
        self._url = url
        self._guard = guard
        too_large = f"The agent's reply is larger than {LARGEST_REPLY // 2**20} MiB."
        self._http = httpx2.AsyncClient(
            headers={**headers, "Accept-Encoding": "identity"},
            timeout=httpx2.Timeout(None, connect=CARD_TIMEOUT),
            event_hooks={
                "response": [self._check, size_limit(LARGEST_REPLY, lambda: CallFailed(too_large))]
            },
        )
        self._connection: tuple[AgentCard, Client] | None = None

    async def card(self) -> AgentCard:
        return (await self._connect())[0]

    async def send(self, message: Message) -> Task:
        """Gives the task as it begins. A plain message in reply becomes a task that is complete."""
        _, client = await self._connect()
        request = SendMessageRequest(message=message, configuration={"history_length": 0})
        async with self._naming_failures(None), aclosing(client.send_message(request)) as replies:  # type: ignore[type-var]
            reply = await anext(replies)
        if reply.HasField("task"):
            return reply.task
        status = TaskStatus(state=TaskState.TASK_STATE_COMPLETED, message=reply.message)
        return Task(context_id=reply.message.context_id, status=status)

    async def check(self, task_id: str) -> Task:
        _, client = await self._connect()
        async with self._naming_failures(CHECK_TIMEOUT):
            return await client.get_task(GetTaskRequest(id=task_id, history_length=0))

    async def cancel(self, task_id: str) -> None:
        """It raises nothing, since there is no more that we could do."""
        with suppress(CallFailed):
            _, client = await self._connect()
            async with self._naming_failures(CHECK_TIMEOUT):
                await client.cancel_task(CancelTaskRequest(id=task_id))

    async def close(self) -> None:
        await self._http.aclose()

    async def _connect(self) -> tuple[AgentCard, Client]:
        """The card is read once, so that what the controller is told cannot change unseen."""
        if not self._connection:
            is_the_card = self._url.endswith(".json")
            path = "" if is_the_card else AGENT_CARD_WELL_KNOWN_PATH
            async with self._naming_failures(CARD_TIMEOUT):
                card = await A2ACardResolver(self._http, self._url, path).get_agent_card()
            self._keep_allowed_interfaces(card)
            config = ClientConfig(
                streaming=False,
                polling=True,
                httpx_client=self._http,
                supported_protocol_bindings=BINDINGS,
            )
            try:
                self._connection = card, ClientFactory(config).create(card)
            except ValueError:
                raise self._needs_owner("its card offers neither JSON-RPC nor HTTP+JSON") from None
        return self._connection

    def _keep_allowed_interfaces(self, card: AgentCard) -> None:
        """Requests carry the owner's key, so a card cannot send them to a host of its choosing."""
        usable = [each for each in card.supported_interfaces if each.protocol_binding in BINDINGS]
        allowed = [each for each in usable if self._is_allowed(each.url)]
        if usable and not allowed:
            raise self._needs_owner(
                f"its card points to {usable[0].url[:200]!r}. If you trust that host, "
                'add it to "allow_hosts"'
            )
        card.ClearField("supported_interfaces")
        card.supported_interfaces.extend(allowed)

    def _is_allowed(self, link: str) -> bool:
        try:
            return self._guard.trusts(self._guard.check(link))
        except CallFailed:
            return False

    async def _check(self, response: httpx2.Response) -> None:
        if response.status_code in (401, 403):
            raise self._needs_owner(f'it answers HTTP {response.status_code}. Check its "headers"')
        if response.headers.get("Content-Encoding", "identity") != "identity":
            raise CallFailed("The agent compressed its reply, though I asked it not to.")

    def _needs_owner(self, why: str) -> NeedsOwner:
        message = "I cannot use the agent that I speak for. My owner has to mend my set-up."
        return NeedsOwner(message, f"{self._name} cannot use its agent: {why}.")

    @asynccontextmanager
    async def _naming_failures(self, seconds: float | None) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(seconds):
                yield
        except (A2AClientError, TimeoutError) as error:
            log.warning("The A2A agent failed: %r", error)
            raise Unreachable("The agent that I speak for is not answering.") from None
        except TaskNotFoundError:
            raise Refused("The agent has lost that task. Ask again from the start.") from None
        except A2AError as error:
            raise Refused(f"The agent refused: {str(error.message)[:LONGEST_ERROR]}") from None
        except (ParseError, ValueError, TypeError, LookupError, AttributeError) as error:
            log.warning("The A2A agent's reply cannot be read: %r", error)
            raise CallFailed("The agent sent something that is not an A2A reply.") from None
