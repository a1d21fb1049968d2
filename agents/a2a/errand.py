"""One request to the other agent, from sending it to the end of its task."""

import asyncio
import base64
import hashlib
import mimetypes
import time
import uuid
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from a2a.types import Message, Part, Role, Task, TaskState

from agents.a2a.conversations import Conversation
from agents.a2a.remote import CHECK_TIMEOUT, Refused, Remote, Unreachable
from agents.a2a.results import read_task, text_in, text_of
from agents.scout.fetching import Fetcher
from parley.agent import Reply, Request, Status
from parley.approval import Action
from parley.errors import CallFailed, LimitReached
from parley.passages.attachments import pass_on
from parley.tool_output import shortened

FIRST_PAUSE, LONGEST_PAUSE = 0.1, 2  # seconds between checks on a task
# Where each note of progress is a message of its own, the later ones are seconds apart.
FIRST_NOTES, NOTE_EVERY = 5, 20
LONGEST_NOTE = 300  # characters

# What the reply's status is, and what the receipt says.
ENDINGS: dict[int, tuple[Status, str]] = {
    TaskState.TASK_STATE_COMPLETED: ("answered", "An outside agent wrote this."),
    TaskState.TASK_STATE_INPUT_REQUIRED: ("answered", "An outside agent waits for your answer."),
    TaskState.TASK_STATE_FAILED: ("failed", "The outside agent failed."),
    TaskState.TASK_STATE_REJECTED: ("gave_up", "The outside agent declined."),
    TaskState.TASK_STATE_CANCELED: ("gave_up", "The outside agent cancelled the task."),
    TaskState.TASK_STATE_AUTH_REQUIRED: ("gave_up", "The outside agent wants a further sign-in."),
}

Spawn = Callable[[Coroutine[Any, Any, None]], None]


class Errand:
    def __init__(
        self, request: Request, remote: Remote, spawn: Spawn, hide: Callable[[str], str]
    ) -> None:
        """`spawn` is for work that outlives the request. `hide` takes keys out of a text."""
        self.is_answered = False  # whether the agent has replied to the request, even to refuse it
        self._request = request
        self._remote = remote
        self._spawn = spawn
        self._hide = hide
        self._task_id = ""
        self._sending: asyncio.Task[Task] | None = None
        self._note, self._notes_said, self._said_at = "", 0, 0.0

    async def run(self, earlier: Conversation, is_repeatable: bool) -> Task:
        """Gives the task once it has ended, or has asked something.

        A restart leaves the task running, and finds it again. A stop or a time limit cancels it.
        """
        try:
            async with self._request.budget.watch():
                task = await self._send_once(earlier, is_repeatable)
                self._task_id, self.is_answered = task.id, True
                task = await self._follow(task, answered=earlier.question)
        except (LimitReached, CallFailed) as failure:
            self.is_answered |= isinstance(failure, Refused)
            self._spawn(self._cancel())
            raise
        if task.status.state == TaskState.TASK_STATE_AUTH_REQUIRED:  # which nobody here can give
            self._spawn(self._cancel())
        return task

    async def reply(self, task: Task, fetcher: Fetcher) -> Reply:
        status, receipt = ENDINGS[task.status.state]
        text, files, notes = await read_task(task, fetcher)
        text, overflow = shortened(self._hide(text))
        text = text or ("Done." if status == "answered" else "It gave no reason.")
        return Reply(text, status, [*overflow, *files], receipts=[receipt, *notes])

    def conversation_after(self, task: Task) -> Conversation:
        if task.status.state != TaskState.TASK_STATE_INPUT_REQUIRED:
            return Conversation(task.context_id)
        return Conversation(task.context_id, task.id, _digest(task), self._request.budget.chain.id)

    async def _send_once(self, earlier: Conversation, is_repeatable: bool) -> Task:
        request = self._request
        files, left = await pass_on(request.files)
        if left:
            raise CallFailed(f"I could not pass on {', '.join(left)}, so I sent nothing.")
        parts = [Part(text=request.text)] * bool(request.text)
        for file in files:
            media_type = mimetypes.guess_type(file.name)[0] or "application/octet-stream"
            parts.append(Part(raw=file.data, filename=file.name, media_type=media_type))
        message = Message(
            # The same after a restart, so that the agent can tell if it has had this before.
            message_id=str(uuid.uuid5(uuid.NAMESPACE_OID, str(request.id))),
            role=Role.ROLE_USER,
            parts=parts,
            context_id=earlier.context_id,
            task_id=earlier.task_id,
        )

        async def send() -> str:
            # If we are stopped meanwhile, we still need the task's id in order to cancel it.
            self._sending = asyncio.create_task(self._remote.send(message))
            return base64.b64encode(
                (await asyncio.shield(self._sending)).SerializeToString()
            ).decode()

        action = Action("sending", is_repeatable, result="task")
        await action.begin_or_ask_again(request, "send this", request.text)
        return Task.FromString(base64.b64decode(await request.journal.once("task", send)))

    async def _follow(self, task: Task, answered: str) -> Task:
        """Just after it is answered, a task may still show its question."""
        pause = FIRST_PAUSE
        while task.status.state not in ENDINGS or _digest(task) == answered:
            if task.status.state not in ENDINGS:
                await self._show_progress(task)
            await asyncio.sleep(pause)
            pause = min(pause * 1.5, LONGEST_PAUSE)
            with suppress(Unreachable):  # the request's time limit ends the wait
                task = await self._remote.check(self._task_id)
        return task

    async def _show_progress(self, task: Task) -> None:
        """In a draft for the person who asked, or else in the thread of the agent that did."""
        if show_draft := self._request.show_draft:
            text = self._hide(text_of(task))
            show_draft(lambda: text)
            return
        note = self._hide(text_in(task.status.message.parts))[:LONGEST_NOTE]
        is_due = self._notes_said < FIRST_NOTES or time.monotonic() - self._said_at > NOTE_EVERY
        if note and note != self._note and is_due:
            self._note, self._said_at = note, time.monotonic()
            self._notes_said += 1
            await self._request.chat.say(note)

    async def _cancel(self) -> None:
        if self._sending and not self._task_id:
            with suppress(CallFailed, TimeoutError):
                self._task_id = (await asyncio.wait_for(self._sending, CHECK_TIMEOUT)).id
        if self._task_id:
            await self._remote.cancel(self._task_id)


def _digest(task: Task) -> str:
    return hashlib.sha256(task.status.SerializeToString(deterministic=True)).hexdigest()
