"""Any MCP server as an agent. A request is one call to a tool, or a few in turn.

options.py reads the roster entry, server.py holds the connection, and results.py turns a tool's
result into a reply. For OAuth, sign_in.py gets the tokens, logins.py keeps them, and oauth.py sends
and renews them.
"""

import asyncio
import logging
from dataclasses import asdict, replace
from typing import Any

from agents.mcp.logins import SavedLogin
from agents.mcp.options import McpOptions, address_of
from agents.mcp.results import read_result
from agents.mcp.server import ConnectionLost, Server
from parley.agent import Agent, File, Reply, Request, Status
from parley.approval import Action
from parley.errors import CallFailed, NeedsOwner
from parley.memory import Memory
from parley.memory.relevance import Relevance
from parley.model import Model
from parley.roster import Entry, nearest
from parley.settings import Settings
from parley.store import Store
from parley.tool_output import shortened
from parley.variables import without_secrets
from react.tools import Tool, ToolCall
from react.typed_tools import shown, use_tools

log = logging.getLogger(__name__)

READ_ONLY = {"is_repeatable": True, "makes_changes": False}
INTERRUPTED_CALL = (
    "I was restarted while {} ran, so I cannot tell if it took effect. I did not repeat it."
)


class McpAgent(Agent):
    default_time_limit = 300
    guards_its_actions = True
    options_type = McpOptions

    def __init__(self, entry: Entry, settings: Settings, store: Store) -> None:
        super().__init__(entry, settings, store)
        self.description = entry.needed_description()
        self._entry = entry
        self._options = options = entry.read_options(McpOptions)
        self._needs_approval = () if isinstance(options.approval, bool) else options.approval
        self._address = address_of(entry, options)
        login = SavedLogin(store, self.name, self._address)
        self._server = Server(self._address, login, options.tool_time_limit)
        self._model = Model(settings, options.model)
        self._memory = Memory(self.name, settings, store, patience=10)  # for its embedder

    async def respond(self, request: Request) -> Reply:
        try:
            listed = await request.journal.once("tools", self._list_tools)
            tools = {fields["name"]: Tool(**fields) for fields in listed}
            offered = list(map(self._without_fixed_arguments, tools.values()))
            if request.text.lower().strip(" ?!.") in ("tools", "help", "list tools", ""):
                return Reply("\n".join(f"`{tool.signature}` {tool.summary}" for tool in offered))

            async def run(asked: ToolCall, is_written_out: bool) -> Reply:
                is_by_person = is_written_out and not request.asker.agent
                reply = await self._carry_out(request, asked, tools[asked.tool.name], is_by_person)
                return replace(reply, receipts=[shown(asked)]) if is_written_out else reply

            relevance = Relevance(self._memory, request)
            about = f"{self.description}\n{self._options.persona}"
            return await use_tools(self.name, self._model, request, relevance, about, offered, run)
        except CallFailed as failure:
            return await self._give_up(request, failure)

    async def close(self) -> None:
        await asyncio.gather(self._server.close(), self._model.close(), self._memory.close())

    async def _give_up(self, request: Request, failure: CallFailed) -> Reply:
        if isinstance(failure, NeedsOwner):
            await request.budget.report(failure)
        return Reply(without_secrets(str(failure), self._address.secrets), "gave_up")

    async def _list_tools(self) -> list[dict[str, Any]]:
        tools, allowed = await self._server.tools(), self._options.tools
        names, read_only = [tool.name for tool in tools], self._options.read_only
        named = {"approval": self._needs_approval, "tools": allowed, "read_only": read_only}
        # A misspelt name is an error, or the tool that was meant would run without approval.
        for option, given in named.items():
            for name in sorted(set(given) - set(names)):
                where = self._entry.where(option)
                mistake = f'{where}: the server has no tool "{name}". {nearest(name, names)}'
                log.error("%s", mistake)
                raise CallFailed(f"My owner has to mend {mistake}")
        if not tools:
            raise CallFailed("My MCP server has no tools.")
        return [
            asdict(tool) | (READ_ONLY if tool.name in read_only else {})
            for tool in tools
            if not allowed or tool.name in allowed
        ]

    def _without_fixed_arguments(self, tool: Tool) -> Tool:
        if not (fixed := self._options.arguments.keys() & tool.parameters.keys()):
            return tool
        properties = {name: each for name, each in tool.parameters.items() if name not in fixed}
        required = [name for name in tool.schema.get("required", []) if name not in fixed]
        return replace(tool, schema={**tool.schema, "properties": properties, "required": required})

    async def _carry_out(
        self, request: Request, asked: ToolCall, tool: Tool, is_by_person: bool
    ) -> Reply:
        """Checks a call, gets approval if it needs that, and runs it.

        `is_by_person` means that the person wrote the call out, and no model or bot did.
        """
        fixed = {k: v for k, v in self._options.arguments.items() if k in tool.parameters}
        call = ToolCall(tool, {**asked.arguments, **fixed})
        if problem := call.problem():
            raise CallFailed(problem)
        journal = request.journal
        action = Action("begin", tool.is_repeatable or self._options.safe_to_repeat, "result")
        asking = request, f"run this for {request.person.name}", str(asked)
        if tool.name in self._needs_approval or (tool.makes_changes and not is_by_person):
            await action.begin_once_approved(*asking)
        elif self._options.approval is True:  # the whole request was approved
            await action.begin_or_ask_again(*asking)
        elif not await action.begin(journal):
            raise CallFailed(INTERRUPTED_CALL.format(tool.name))
        try:
            result = await journal.once("result", lambda: self._call(call))
        except CallFailed as failure:
            return await self._give_up(request, failure)
        text, overflow = shortened(result["text"])
        files = list(map(File.unpacked, result["files"]))
        text = f"{tool.name} failed: {text}" if result["failed"] else text or "Done."
        status: Status = "gave_up" if result["failed"] else "answered"
        return Reply(text, status, [*overflow, *files])

    async def _call(self, call: ToolCall) -> dict[str, Any]:
        try:
            result = await self._server.call(call.tool.name, call.arguments)
        except ConnectionLost:
            if not call.tool.is_repeatable:
                raise
            result = await self._server.call(call.tool.name, call.arguments)
        text, files = read_result(result)
        return {
            "text": without_secrets(text, self._address.secrets),
            "files": [file.packed() for file in files],
            "failed": bool(result.is_error),
        }


AGENT = McpAgent
