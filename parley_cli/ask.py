"""`parley ask`: asks as a person would, through a private playground and real bot processes."""

import asyncio
import itertools
import json
import threading
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import asdict, dataclass
from typing import Any

from bots.mentions import defuse, with_names
from bots.outbound import buttons
from bots.outbound.splitting import shorten
from parley.agent import Reply, Status
from parley.logs import tell
from parley.processes import stdin_lines
from parley.roster import Entry
from parley.settings import Settings
from parley.store.choices import NOTHING
from parley_cli.team import Team, model_env, start_team
from playground import Playground
from playground.errors import ApiError
from playground.people import Person
from playground.records import Channel, Event, Message

MOST_FAILED_STARTS = 5
DAILY_LIMITS = {name for name in Settings.model_fields if name.startswith("daily_")}


@dataclass(frozen=True)
class Asking:
    to: str
    as_json: bool
    parallel: int
    conversation: bool


@dataclass(frozen=True)
class Record:
    """The JSON line. Scripts depend on it."""

    question: str
    status: Status
    answer: str
    transcript: Any
    messages: list[dict[str, str]]


class Seat:
    """A person in a channel of their own, and what is posted there and in its threads."""

    def __init__(self, playground: Playground, number: int) -> None:
        self.person: Person = playground.add_person(f"person{number}")
        self.channel: Channel = playground.add_channel(f"ask-{number}")
        self.posted: list[Message] = []
        self.choices: set[str] = set()  # that wait for a click
        self.news = asyncio.Event()


class Interview:
    def __init__(self, playground: Playground, team: Team, asking: Asking) -> None:
        self._playground = playground
        self._team = team
        self._asking = asking
        self._names = {id: name for name, id in team.user_ids.items()}
        self._numbers = itertools.count(1)
        self._seats: dict[int, Seat] = {}  # by channel
        playground.guild.listeners.append(self._hear)

    async def ask(self, question: str) -> Record:
        return (await self._ask(question))[0]

    async def ask_and_count(self, question: str) -> tuple[Record, int]:
        """With the tokens that the question took."""
        record, seat = await self._ask(question)
        runs = await self._team.store.history.records(1, seat.posted[0].id) if seat.posted else []
        return record, runs[0].tokens if runs else 0

    async def _ask(self, question: str) -> tuple[Record, Seat]:
        if self._asking.conversation and self._seats:
            [seat] = self._seats.values()
        else:
            seat = Seat(self._playground, next(self._numbers))
            self._seats[seat.channel.id] = seat
        seat.posted = []
        reply = await self._reply(seat, question)
        if not self._asking.conversation:
            del self._seats[seat.channel.id]
        messages = [{"author": self._author(m), "content": m.content} for m in seat.posted]
        return Record(question, reply.status, defuse(reply.text), reply.transcript, messages), seat

    async def _reply(self, seat: Seat, question: str) -> Reply:
        to, supervisor, store = self._asking.to, self._team.supervisor, self._team.store
        deaths = supervisor.deaths[to]
        try:
            asked = seat.person.say(seat.channel, f"<@{self._team.user_ids[to]}> {question}")
        except ApiError as error:
            return Reply(f"The question could not be posted: {error.message}", "failed")
        pause = 0.5
        while not (reply := await store.runs.outcome(to, asked.id)):
            if supervisor.deaths[to] >= deaths + MOST_FAILED_STARTS or supervisor.gave_up_on(to):
                return Reply(f"{to} keeps stopping before it replies.", "failed")
            with suppress(TimeoutError):
                await asyncio.wait_for(seat.news.wait(), pause)
            # A run is closed a moment after its last message.
            pause = 0.005 if seat.news.is_set() else min(pause * 2, 0.5)
            seat.news.clear()
            while seat.choices:  # nobody is here to click, and the agent would wait for long
                await store.choices.settle(seat.choices.pop(), NOTHING)
        return reply

    def _hear(self, event: Event) -> None:
        if event.name != "MESSAGE_CREATE" or not event.channel or not (message := event.message):
            return
        if seat := self._seats.get(event.channel.parent_id or event.channel.id):
            seat.posted.append(message)
            clicks = [buttons.read(button.get("custom_id", "")) for button in message.buttons]
            seat.choices.update(id for verb, id, _ in clicks if verb == "choose")
            seat.news.set()
            if event.channel.is_thread:
                text = " ".join(with_names(message.content, self._names).split())
                tell(f"  {self._author(message)}: {shorten(text, 200)}")

    def _author(self, message: Message) -> str:
        return self._names.get(message.author_id) or self._playground.messages.author(message).name


@asynccontextmanager
async def interviewing(
    entries: list[Entry], settings: Settings, asking: Asking
) -> AsyncIterator[Interview]:
    async with AsyncExitStack() as stack:
        playground = await stack.enter_async_context(Playground())
        env = await stack.enter_async_context(model_env(settings, tell, asking.parallel))
        settings = settings.model_copy(update={"metrics_port": None})
        env = env | {key.upper(): "off" for key in DAILY_LIMITS - settings.model_fields_set}
        team = await stack.enter_async_context(start_team(entries, settings, playground, env))
        interview = Interview(playground, team, asking)
        await team.supervisor.ready(MOST_FAILED_STARTS)
        yield interview


async def ask(entries: list[Entry], settings: Settings, text: str, asking: Asking) -> bool:
    """True unless a question failed. A `text` of "-" stands for the lines of stdin."""
    async with interviewing(entries, settings, asking) as interview:
        all_well = True
        async for record in _in_order(interview, _questions(text), asking.parallel):
            print(json.dumps(asdict(record)) if asking.as_json else record.answer, flush=True)
            all_well &= record.status != "failed"
        return all_well


async def _in_order(
    interview: Interview, questions: AsyncIterator[str], parallel: int
) -> AsyncIterator[Record]:
    slots = asyncio.Semaphore(parallel)
    asked: asyncio.Queue[asyncio.Task[Record] | None] = asyncio.Queue()

    async def put_questions() -> None:
        async for question in questions:
            await slots.acquire()
            asked.put_nowait(task := asyncio.create_task(interview.ask(question)))
            task.add_done_callback(lambda _: slots.release())
        asked.put_nowait(None)

    putting = asyncio.create_task(put_questions())
    try:
        while task := await asked.get():
            yield await task
    finally:
        putting.cancel()


async def _questions(text: str) -> AsyncIterator[str]:
    if text != "-":
        yield text.encode(errors="replace").decode()
        return
    loop = asyncio.get_running_loop()
    lines: asyncio.Queue[bytes | None] = asyncio.Queue()

    def read() -> None:
        with suppress(RuntimeError):  # the loop has closed
            for line in itertools.chain(stdin_lines(), [None]):
                loop.call_soon_threadsafe(lines.put_nowait, line)

    threading.Thread(target=read, daemon=True).start()
    while (line := await lines.get()) is not None:
        if question := line.decode("utf-8-sig", "replace").strip():
            yield question
