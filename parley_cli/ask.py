"""`parley ask`: asks as a person would, through a private playground and real bot processes."""

import asyncio
import itertools
import json
import re
import threading
from collections import deque
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import asdict, dataclass
from typing import Any

from bots.mentions import addressees, defuse, named_agent, with_names, without
from bots.outbound import buttons
from bots.outbound.rendering import HANDED_OVER
from bots.outbound.splitting import shorten
from bots.speaker import label_in, without_label
from parley.agent import Reply, Status
from parley.logs import tell
from parley.processes import stdin_lines
from parley.roster import Entry, select
from parley.settings import Settings
from parley.store.choices import NOTHING
from parley.text import clean
from parley_cli.scene import Line
from parley_cli.scene_actions import act
from parley_cli.team import SHARED_NAME, Team, model_env, require_one_able, start_team
from playground import Playground
from playground.errors import ApiError
from playground.people import Person
from playground.records import Channel, Event, Message

MOST_FAILED_STARTS = 5
PATIENCE = 10  # seconds for a click to take effect
DAILY_LIMITS = {name for name in Settings.model_fields if name.startswith("daily_")}

Waiting = tuple[int, str, str]  # a request's message id, the bot that is to answer, and its text


@dataclass(frozen=True)
class Asking:
    to: str
    as_json: bool
    parallel: int
    conversation: bool
    one_bot: bool = False


@dataclass(frozen=True)
class Record:
    """One line of `parley ask --json`. Scripts depend on its fields."""

    question: str
    status: Status
    answer: str
    transcript: Any
    messages: list[dict[str, str]]


class Participant:
    """A person in a channel of their own, and what is posted there and in its threads."""

    def __init__(self, playground: Playground, number: int) -> None:
        self.person: Person = playground.add_person(f"person{number}")
        self.channel: Channel = playground.add_channel(f"ask-{number}")
        self.posted: list[Message] = []
        self.choices: set[str] = set()  # the choices that wait for a click
        self.news = asyncio.Event()


class PrivateChat:
    def __init__(self, playground: Playground, team: Team, asking: Asking) -> None:
        self._playground = playground
        self._team = team
        self._asking = asking
        self._names = {id: name for name, id in team.user_ids.items() if not team.shared}
        self._shared_name = {team.shared.user.id: SHARED_NAME} if team.shared else {}
        self._numbers = itertools.count(1)
        self._participants: dict[int, Participant] = {}  # by channel
        playground.guild.listeners.append(self._hear)

    async def ask(self, question: str) -> Record:
        return (await self._ask(question))[0]

    async def ask_and_count(self, question: str) -> tuple[Record, int]:
        """Gives the record, and the tokens that the question took."""
        record, participant = await self._ask(question)
        posted = participant.posted
        runs = await self._team.store.history.records(1, posted[0].id) if posted else []
        return record, runs[0].tokens if runs else 0

    async def play(self, scene: Sequence[Line]) -> AsyncIterator[Record]:
        """Plays each line in one channel, and waits for every bot that it addresses.

        A bot that asks for a choice is waited for later, if a click comes next.
        """
        participant = self._join()
        names = {line.author.casefold(): line.author for line in reversed(scene)}
        moderators = {line.author.casefold() for line in scene if line.is_moderator}
        people = {
            k: self._playground.add_person(name, k in moderators) for k, name in names.items()
        }
        ids: dict[int | None, int] = {}
        by_line: dict[int | None, list[Message]] = {}
        waiting: deque[Waiting] = deque()
        for line, following in zip(scene, [*scene[1:], None], strict=True):
            participant.posted = participant.posted if waiting else []
            by_line[line.number], person = participant.posted, people[line.author.casefold()]
            if line.action:
                among = [by_line[line.on]] if line.on else list(by_line.values())
                outcome = await self._act(line, person, participant, [*itertools.chain(*among)])
                if isinstance(outcome, Record):
                    yield outcome
                else:
                    waiting += outcome
            else:
                text, replied_to = self._typed(line.text), ids.get(line.reply_to)
                message = person.say(participant.channel, text, replied_to, line.uploads)
                ids[line.number] = message.id
                waiting += [
                    (message.id, name, q or line.text) for name, q in self._addressed(message)
                ]
            while waiting:
                id, name, question = waiting[0]
                if following and following.click and await self._is_asking(participant, id, name):
                    break
                yield self._record(participant, question, await self._reply(participant, id, name))
                waiting.popleft()

    async def _act(
        self, line: Line, person: Person, participant: Participant, among: list[Message]
    ) -> Record | list[Waiting]:
        """The response, or else the request that it became, if any."""
        by_channel, before = self._playground.messages.by_channel, len(participant.posted)
        present = [m for m in among if m.is_ephemeral or m.id in by_channel[m.channel_id]]
        try:
            interaction = await act(line, person, participant.channel, present)
        except ApiError as error:
            failure = Reply(f"Line {line.number}: {error.message}.", "failed")
            return self._record(participant, line.action, failure)
        verb, subject, _ = buttons.read(interaction.data.get("custom_id", ""))
        for _ in range(
            PATIENCE * 20
        ):  # the click, or a command's request, is stored a moment later
            for message in participant.posted[before:]:
                for run in await self._team.store.runs.claims_on(message.id):
                    if run.sender == "command":
                        return [(message.id, run.bot, line.action)]
            choice = (
                await self._team.store.choices.find(subject) if verb in buttons.CHOOSING else None
            )
            if choice and choice[1] is not None:
                participant.choices.discard(subject)
                return []
            said = "\n".join(map(self._content, interaction.responses))
            if (said and said != HANDED_OVER) or interaction.form:
                break
            await asyncio.sleep(0.05)
        opened = f'It opens the form "{interaction.form["title"]}".' if interaction.form else ""
        return self._record(participant, line.action, Reply(said or opened))

    async def _is_asking(self, participant: Participant, id: int, to: str) -> bool:
        """Waits until the bot has replied, or has asked for a choice."""
        replying = asyncio.create_task(self._reply(participant, id, to, is_attended=True))
        while not (replying.done() or participant.choices):
            await asyncio.wait([replying], timeout=0.05)
        return replying.cancel()

    def _typed(self, text: str) -> str:
        """With one bot, a scene's first "@Wolfram" becomes "@Parley wolfram:", at the start."""
        for found in re.finditer(r"(?<!\S)@([\w-]+)[,:]?", text) if self._team.shared else ():
            if (name := found[1].lower()) in self._team.user_ids:
                rest = text[: found.start()] + text[found.end() :].lstrip()
                return self._team.speaker(name).address + rest
        return text

    def _addressed(self, message: Message) -> list[tuple[str, str]]:
        """Each agent that the message is for, with its question."""
        team = self._team.user_ids
        everyone = {user.id: user.name for user in self._playground.guild.users.values()}
        addressed = addressees(message.content, team.values())
        question = with_names(without(addressed, message.content), everyone)
        if not (self._team.shared and addressed):
            return [(name, question) for name, id in team.items() if id in addressed]
        named, question = named_agent(question, team)
        leads = [name for name, entry in self._team.entries.items() if entry.kind == "controller"]
        return [(name, question) for name in ([named] if named else leads[:1])]

    def _join(self) -> Participant:
        participant = Participant(self._playground, next(self._numbers))
        self._participants[participant.channel.id] = participant
        return participant

    async def _ask(self, question: str) -> tuple[Record, Participant]:
        if self._asking.conversation and self._participants:
            [participant] = self._participants.values()
        else:
            participant = self._join()
        participant.posted, to = [], self._asking.to
        try:
            asked = participant.person.say(
                participant.channel, self._team.speaker(to).address + question
            )
        except ApiError as error:
            reply = Reply(f"The question could not be posted: {error.message}", "failed")
        else:
            reply = await self._reply(participant, asked.id, to)
        if not self._asking.conversation:
            del self._participants[participant.channel.id]
        return self._record(participant, question, reply), participant

    def _record(self, participant: Participant, question: str, reply: Reply) -> Record:
        """Notices that were deleted again are left out."""
        by_channel = self._playground.messages.by_channel
        kept = [each for each in participant.posted if each.id in by_channel[each.channel_id]]
        messages = [{"author": self._author(each), "content": self._content(each)} for each in kept]
        return Record(question, reply.status, defuse(reply.text), reply.transcript, messages)

    async def _reply(
        self, participant: Participant, id: int, to: str, is_attended: bool = False
    ) -> Reply:
        supervisor, store = self._team.supervisor, self._team.store
        deaths = supervisor.deaths[to]
        pause = 0.5
        while not (reply := await store.runs.outcome(to, id)):
            if supervisor.deaths[to] >= deaths + MOST_FAILED_STARTS or supervisor.gave_up_on(to):
                return Reply(f"{to} keeps stopping before it replies.", "failed")
            with suppress(TimeoutError):
                await asyncio.wait_for(participant.news.wait(), pause)
            # A run is closed a moment after its last message.
            pause = 0.005 if participant.news.is_set() else min(pause * 2, 0.5)
            participant.news.clear()
            while participant.choices and not is_attended:  # the agent would wait for long
                await store.choices.settle(participant.choices.pop(), NOTHING)
        return reply

    def _hear(self, event: Event) -> None:
        if event.name != "MESSAGE_CREATE" or not event.channel or not (message := event.message):
            return
        if participant := self._participants.get(event.channel.parent_id or event.channel.id):
            participant.posted.append(message)
            clicks = [buttons.read(button.get("custom_id", "")) for button in message.buttons]
            participant.choices.update(id for verb, id, _ in clicks if verb in buttons.CHOOSING)
            participant.news.set()
            # Past Discord's limit on threads, calls and results go in the channel.
            bots = {*self._team.user_ids.values()}
            if event.channel.is_thread or (
                message.author_id in bots and bots & {*message.mentions}
            ):
                text = " ".join(
                    with_names(self._content(message), self._names | self._shared_name).split()
                )
                tell(f"  {self._author(message)}: {shorten(text, 200)}")

    def _author(self, message: Message) -> str:
        name = label_in(message.content) if self._is_labelled(message) else None
        name = name or self._names.get(message.author_id)
        return name or self._playground.messages.author(message).name

    def _content(self, message: Message) -> str:
        return without_label(message.content) if self._is_labelled(message) else message.content

    def _is_labelled(self, message: Message) -> bool:
        return message.author_id in self._shared_name


@asynccontextmanager
async def private_chat(
    entries: list[Entry], settings: Settings, asking: Asking
) -> AsyncIterator[PrivateChat]:
    require_one_able(select(entries, [asking.to]), settings)
    async with AsyncExitStack() as stack:
        playground = await stack.enter_async_context(Playground())
        env = await stack.enter_async_context(model_env(settings, asking.parallel))
        settings = settings.model_copy(update={"metrics_port": None})
        env = env | {key.upper(): "off" for key in DAILY_LIMITS - settings.model_fields_set}
        env["STREAM_ANSWERS"] = "false"  # nobody is watching
        team = await stack.enter_async_context(
            start_team(entries, settings, playground, env, asking.one_bot)
        )
        chat = PrivateChat(playground, team, asking)
        await team.supervisor.ready(MOST_FAILED_STARTS)
        yield chat


async def ask(
    entries: list[Entry], settings: Settings, text: str | list[Line], asking: Asking
) -> bool:
    """True unless a question failed. `text` is a question, "-" for those on stdin, or a scene."""
    async with private_chat(entries, settings, asking) as chat:
        all_well = True
        if isinstance(text, str):
            records = _in_order(chat, _questions(text), asking.parallel)
        else:
            records = chat.play(text)
        async for record in records:
            print(json.dumps(asdict(record)) if asking.as_json else record.answer, flush=True)
            all_well &= record.status != "failed"
        return all_well


async def _in_order(
    chat: PrivateChat, questions: AsyncIterator[str], parallel: int
) -> AsyncIterator[Record]:
    slots = asyncio.Semaphore(parallel)
    asked: asyncio.Queue[asyncio.Task[Record] | None] = asyncio.Queue()

    async def put_questions() -> None:
        async for question in questions:
            await slots.acquire()
            asked.put_nowait(task := asyncio.create_task(chat.ask(question)))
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
        yield clean(text)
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
