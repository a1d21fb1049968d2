"""The owner's own function or class as an agent."""

import hashlib
import inspect
import json
import logging
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pydantic import create_model

from agents.python.function import Function
from agents.python.loader import explain, load
from parley.agent import Agent, Reply, Request, Venue
from parley.approval import Action, NotApproved
from parley.errors import SetupError
from parley.memory import Memory
from parley.memory.relevance import Relevance
from parley.model import Model
from parley.roster import Entry, Options
from parley.settings import Settings
from parley.store import Store
from react.tools import ToolCall
from react.typed_tools import shown, use_tools

log = logging.getLogger(__name__)


class PythonOptions(Options):
    code: str


class FunctionAgent(Agent):
    options_type = PythonOptions
    guards_its_actions = True

    def __init__(self, entry: Entry, settings: Settings, store: Store, code: Any) -> None:
        super().__init__(entry, settings, store)
        self.description = entry.needed_description(_summary(code))
        try:
            target: Any = code() if inspect.isclass(code) else code
            self._function = Function(self.name, getattr(target, "respond", target))
        except Exception as error:
            raise SetupError(
                f"{entry.where('code')}: this cannot be called. {explain(error)}. Name a function, "
                "or a class that takes no arguments and has a method respond or __call__."
            ) from None
        self._model = Model(settings, entry.read_options(PythonOptions).model)
        self._is_repeatable = entry.read_options(PythonOptions).safe_to_repeat
        self._is_on_default = not {"safe_to_repeat", "approval"} & entry.given.keys()
        self._store = store
        self._memory = Memory(self.name, settings, store)

    async def respond(self, request: Request) -> Reply:
        if not (tool := self._function.tool):
            return _with_receipt(await self._run(request, {}), request, request.text)

        async def run(call: ToolCall, is_written_out: bool) -> Reply:
            reply = await self._run(request, call.arguments)
            return _with_receipt(reply, request, call) if is_written_out else reply

        relevance = Relevance(self._memory, request)
        return await use_tools(
            self.name, self._model, request, relevance, self.description, [tool], run
        )

    async def _run(self, request: Request, arguments: Mapping[str, Any]) -> Reply:
        """A call that a restart cut off may have taken effect, so the person decides on another."""
        given = self._function.bind(request, arguments)
        details = json.dumps(arguments, ensure_ascii=False) if arguments else request.text
        call = f"function {hashlib.sha256(ascii(details).encode()).hexdigest()[:12]}"
        action = Action(f"{call} began", self._is_repeatable, result=call)
        try:
            await action.begin_or_ask_again(request, f"do this for {request.person.name}", details)
        except NotApproved as denial:
            return Reply(str(denial), "gave_up")

        async def run() -> dict[str, Any]:
            try:
                return (await self._function.run(given)).packed()
            except ValueError as refusal:  # other errors are only logged: they may quote a key
                return Reply(f"I cannot do that: {refusal}", "gave_up").packed()

        return Reply.unpacked(await request.journal.once_whole(call, run))

    async def background(self, venue: Venue) -> None:
        """An owner whose function is already in use is told once how restarts are handled."""
        is_news = self._is_on_default and await self._store.servers.is_first_time(
            f"safe_to_repeat of {self.name}"
        )
        if is_news and await self._store.runs.has_finished_any(self.name):
            log.warning(
                "If a restart cuts %s's function off, the person is asked before it runs again. "
                "If running twice does no harm, add safe_to_repeat: true to its entry.",
                self.name,
            )

    async def close(self) -> None:
        await self._model.close()
        await self._memory.close()


def create(entry: Entry, settings: Settings, store: Store) -> Agent:
    if not (target := entry.given.get("code")):
        entry.read_options(PythonOptions)  # raises the error that names the missing option
    code = load(str(target), entry.where("code"))
    if not (inspect.isclass(code) and issubclass(code, Agent)):
        return FunctionAgent(entry, settings, store, code)
    if inspect.isabstract(code):
        raise SetupError(f"{entry.where('code')}: give {code.__name__} a method respond(request).")
    agent = code(entry.without("code"), settings, store)
    agent.description = entry.needed_description(agent.description or _summary(code))
    # The bot validates the whole entry, so `code` is added to the class's own options.
    vars(agent)["options_type"] = create_model("Options", __base__=code.options_type, code=str)
    return agent


def _with_receipt(reply: Reply, request: Request, call: ToolCall | str) -> Reply:
    """For a call that no model made. A person needs none, since the text is the function's own."""
    if not request.asker.agent:
        return reply
    outcome = "gave" if reply.status == "answered" else "failed:"
    own = [reply.receipts] if isinstance(reply.receipts, str) else reply.receipts
    return replace(reply, receipts=[f"{shown(call)} {outcome} {shown(reply.text)}", *own])


def _summary(code: object) -> str:
    return " ".join((code.__doc__ or "").strip().split("\n\n")[0].split())


AGENT = create
