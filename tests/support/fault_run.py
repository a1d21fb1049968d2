"""Many people's questions, through every kind of fault at once, with no restart at the end."""

import asyncio
import itertools
import random
import sys
from collections import Counter
from contextlib import suppress

from bots.speaker import without_label
from playground import Playground
from playground.errors import ApiError
from playground.faults import Fault
from tests.support.deployment import Deployment
from tests.support.scripted_model import error, relay
from tests.support.store_trouble import disk_full, locked, stopped

ROUTES = ["POST .*/messages$", "POST .*/threads$", "GET .*/messages", "GET .*/members/", "PATCH "]
LONGEST_ANSWER = 300  # seconds, after which a question counts as lost
NAMES = ("admin", "wolfram", "clerk")
TURNS = (
    *("kill admin", "resume", "kill wolfram", "outage", "kill clerk", "forget"),
    *("terminate admin", "full", "terminate wolfram", "terminate clerk"),
)
FOR_THE_CLERK = 0.1  # of the questions
ROSTER = """
agents:
  - {name: admin, kind: controller, description: Answers questions.}
  - {name: wolfram, kind: wolfram, description: Does exact maths.}
  - {name: clerk, kind: python, description: Files things., code: "clerk.py:file", approval: true}
"""
# It reports over loopback, since it may have no disk to write to.
CLERK = """
import socket, time

def file(text):
    with socket.create_connection(("{host}", {port})) as tally:
        tally.sendall(text.encode())
    time.sleep(1)
    return "Filed " + text
"""


class FaultRun:
    def __init__(self, model, folder, seed, postgres=None, outage_seconds=(3, 35)):
        self.faults = Counter()
        self._model = model
        self._folder = folder
        self._postgres = postgres
        self._outage_seconds = itertools.cycle(outage_seconds)
        self._longest_outage = max(outage_seconds)
        self._random = random.Random(seed)
        self._asked = []
        self._failed_last = set()
        self._actions, self._approvals = Counter(), Counter()  # by the question's text
        self._clicking = []
        self._is_over = False
        model.brain = self._think
        model.before_piece = self._write_slowly

    async def run(self, people, questions_each, sharing=(), **env):
        """Counts the questions by what became of them."""
        host = self._model.host
        async with (
            Playground(host) as chat,
            await asyncio.start_server(self._count, host) as tally,
        ):
            (self._folder / "agents.yaml").write_text(ROSTER)
            port = tally.sockets[0].getsockname()[1]
            (self._folder / "clerk.py").write_text(CLERK.format(host=host, port=port))
            team = self._deploy(chat, sharing, env)
            team.folder, self._chat, self._team = self._folder, chat, team
            self._moderator = chat.add_person("mod", moderator=True)
            chat.guild.listeners.append(self._hear)
            async with team:
                await self._ask_all(people, questions_each)
            self.faults["draft shown"] = team.drafts
            self.faults["approval"] = self._approvals.total()
            self.faults["refused log-in"] = chat.gateway.refused_logins
            return Counter(self._verdict(*asked) for asked in self._asked)

    def _deploy(self, chat, sharing, env):
        return Deployment(chat, self._model, NAMES, sharing, **env)

    async def _ask_all(self, people, questions_each):
        chat = self._chat
        chat.faults.deliveries = self._deliveries
        channels = [chat.add_channel(f"room-{n}") for n in range(max(people // 2, 1))]
        askers = [(chat.add_person(f"p{n}"), channels[n % len(channels)]) for n in range(people)]
        async with asyncio.TaskGroup() as group:
            group.create_task(self._wreak_havoc())
            await asyncio.gather(*(self._ask(*asker, questions_each - 1) for asker in askers))
            self._is_over = True
        # A restart or a new connection reads the channels again, which would hide a dropped
        # question. So the last questions come in an outage that neither follows.
        self.faults["store outage"] += 1
        outage = self._take_the_store_away(self._longest_outage)
        await asyncio.gather(outage, *(self._ask(*asker, 1) for asker in askers))
        await asyncio.sleep(5)  # for any repeat that is still to come
        for task in self._clicking:
            task.cancel()

    async def _ask(self, person, channel, count):
        for _ in range(count):
            await asyncio.sleep(self._random.uniform(0, 2))
            a, b = self._random.randrange(10**6), self._random.randrange(10**6)
            name = "clerk" if self._random.random() < FOR_THE_CLERK else "admin"
            question = person.say(channel, self._team.address(name) + (text := f"{a} * {b}"))
            answer = f"The final answer is {a * b}\n-# Wolfram: {a} × {b} = {a * b}"
            right = f"Filed {text}" if name == "clerk" else answer
            self._asked.append((question, name, text, right))
            with suppress(TimeoutError):
                await asyncio.wait_for(self._team.answer(question), LONGEST_ANSWER)

    def _verdict(self, question, name, text, right):
        replies = [without_label(reply.content) for reply in self._team.replies_to(question)]
        if replies != [right]:
            return replies[0] if len(replies) == 1 else f"{len(replies)} replies"
        if name == "clerk":
            actions, approvals = self._actions[text], self._approvals[text]
            return (
                "right"
                if 1 <= actions <= approvals
                else f"{actions} actions, {approvals} approvals"
            )
        everywhere = self._chat.messages.by_channel
        work = [*everywhere[question.id].values(), *everywhere[question.channel_id].values()]
        calls = [each.id for each in work if each.embeds and each.content.endswith(f" {text}")]
        results = [each for each in work if each.reply_to in calls]
        return (
            "right"
            if len(calls) == len(results) == 1
            else f"{len(calls)} calls, {len(results)} results"
        )

    async def _count(self, reader, writer):
        action = (await reader.read()).decode()
        self._actions[action] += 1
        writer.close()

    def _hear(self, event):
        if event.name == "MESSAGE_CREATE" and "May I do this" in event.message.content:
            self._approvals[event.message.content.split("```")[1].strip()] += 1
            self._clicking.append(asyncio.create_task(self._approve(event.message)))

    async def _approve(self, message):
        """A click on a bot that is down fails, and the person tries again."""
        while message.buttons:
            await asyncio.sleep(self._random.uniform(0.5, 2))
            with suppress(ApiError):
                await self._moderator.click(message, "Approve")

    async def _think(self, body):
        await asyncio.sleep(self._random.uniform(0, 0.3))
        question = body["messages"][-1]["content"]
        if self._random.random() < 0.1 and question not in self._failed_last:
            self._failed_last.add(question)
            self.faults["model error"] += 1
            return error(self._random.choice([429, 500, 503]))
        self._failed_last.discard(question)
        return relay(body)

    async def _write_slowly(self, sent):
        """Slowly enough for a draft, so that faults also come in mid-answer."""
        await asyncio.sleep(0.3 if "FinalAnswer" in sent else 0)

    def _deliveries(self, bot, event):
        is_repeated = self._random.random() < 0.1
        self.faults["repeated event"] += is_repeated
        return 1 + is_repeated

    def _spoil_a_request(self, faults):
        route, status = self._random.choice(ROUTES), self._random.choice([429, 502, 503])
        after = status != 429 and self._random.random() < 0.5  # the work is done, and then it fails
        faults.pending = [fault for fault in faults.pending if fault.times]
        if all(fault.route != route for fault in faults.pending):
            self.faults["Discord error"] += 1
            faults.pending.append(Fault(route, status, after=after))

    async def _wreak_havoc(self):
        for turn in itertools.takewhile(lambda _: not self._is_over, itertools.cycle(TURNS)):
            for _ in range(6):
                await asyncio.sleep(self._random.uniform(0.1, 0.6))
                self._spoil_a_request(self._chat.faults)
            if not self._is_over and (fault := await self._cause(*turn.split())):
                self.faults[fault] += 1

    async def _cause(self, verb, name=""):
        team = self._team
        match verb:
            case "kill":
                await team.kill(name)
                await team.start(name)
                return "kill -9"
            case "terminate":  # Admin would rightly say that a stopped Wolfram is offline
                await team.terminate(name, overlapping=name == "wolfram")
                return "SIGTERM"
            case "resume" | "forget":
                await self._chat.gateway.disconnect(forget=verb == "forget")
                return "gateway drop"
            case "outage":
                await self._take_the_store_away(next(self._outage_seconds))
                return "store outage"
            case "full" if not self._postgres and sys.platform == "linux":
                async with disk_full(team.processes.values()):
                    await asyncio.sleep(3)
                return "full disk"
        return None

    async def _take_the_store_away(self, seconds):
        path = self._folder / "data" / "parley.db"
        async with stopped(self._postgres) if self._postgres else locked(path):
            await asyncio.sleep(seconds)
