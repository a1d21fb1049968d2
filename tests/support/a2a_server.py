"""A travel agent, served by the A2A SDK. The first word of a request says what it does."""

import asyncio

from a2a.helpers import new_data_part, new_task_from_user_message, new_text_message
from a2a.server.agent_execution import AgentExecutor
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import create_agent_card_routes, create_jsonrpc_routes, create_rest_routes
from a2a.server.tasks import InMemoryTaskStore, TaskUpdater
from a2a.types import AgentCard, AgentInterface, AgentSkill, Part, TaskState
from starlette.applications import Starlette
from starlette.responses import Response

from tests.support.image_server import picture


class Travel(AgentExecutor):
    def __init__(self):
        self.binding, self.version, self.address = "JSONRPC", "1.0", None  # for its card
        self.messages, self.cancelled, self.keys = [], [], []
        self.may_begin, self.may_end = asyncio.Event(), asyncio.Event()
        self.task = None  # the latest, through which a test can report progress
        self.fault = None  # a response to give to every request

    def app(self, url):
        skill = AgentSkill(id="t", name="Trains", description="Books.", tags=["t"])
        skill.examples.extend(["book a train\nto Oslo", "x" * 300])
        interface = {"protocol_binding": self.binding, "protocol_version": self.version}
        card = AgentCard(
            name="Travel",
            description="Plans trips.",
            version="1",
            capabilities={},
            default_input_modes=["text/plain"],
            default_output_modes=["text/plain"],
            supported_interfaces=[AgentInterface(url=self.address or url, **interface)],
            skills=[skill],
        )
        handler = DefaultRequestHandler(self, InMemoryTaskStore(), card)
        routes = create_jsonrpc_routes(handler, "/", enable_v0_3_compat=True)
        inner = Starlette(
            routes=[*create_agent_card_routes(card), *routes, *create_rest_routes(handler)]
        )

        async def with_faults(scope, receive, send):
            if scope["type"] != "http":
                return await inner(scope, receive, send)
            self.keys.append(dict(scope["headers"]).get(b"authorization"))
            own = Response(b"a ticket") if scope["path"] == "/ticket" else None
            return await (self.fault or own or inner)(scope, receive, send)

        return with_faults

    async def execute(self, context, event_queue):
        self.messages.append(context.message)
        verb, _, rest = context.get_user_input().partition(" ")
        if verb == "echo":
            return await event_queue.enqueue_event(new_text_message(rest))
        if verb == "dawdle":
            await self.may_begin.wait()
        if not context.current_task:
            await event_queue.enqueue_event(new_task_from_user_message(context.message))
        task = self.task = TaskUpdater(event_queue, context.task_id, context.context_id)

        def said(text):
            return task.new_agent_message([Part(text=text)])

        if verb == "book":
            return await task.requires_input(said("Which day?"))
        if verb == "end":
            return await task.update_status(TaskState.Value(f"TASK_STATE_{rest}"), said("Sorry."))
        if verb in ("search", "dawdle"):
            await task.start_work(said("Looking at timetables"))
            await self.may_end.wait()
        if verb == "fetch":
            await task.add_artifact([Part(url=link, filename="a.txt") for link in rest.split()])
        elif context.current_task:
            await task.add_artifact([Part(text="Booked for "), Part(text=f"{verb}.")])
            await task.add_artifact([new_data_part({"seat": 42})])
            await task.add_artifact([Part(raw=picture(), filename="../map.png")])
        else:
            await task.add_artifact([Part(text="The 9:05 is best.")])
        return await task.complete()

    async def cancel(self, context, event_queue):
        self.cancelled.append(context.task_id)
        await TaskUpdater(event_queue, context.task_id, context.context_id).cancel()
