"""Many people's questions, through every kind of fault at once."""

import asyncio
import itertools
import random
from collections import Counter
from contextlib import suppress

from playground import Playground
from playground.faults import Fault
from tests.support.deployment import Deployment
from tests.support.scripted_model import error, relay

ROUTES = ["POST .*/messages$", "POST .*/threads$", "GET .*/messages", "GET .*/members/", "PATCH "]
LONGEST_ANSWER = 240  # seconds, after which a question counts as lost


class FaultRun:
    def __init__(self, model, seed):
        self.faults = Counter()
        self._model = model
        self._random = random.Random(seed)
        self._asked = []
        self._failed_last = set()
        model.brain = self._think
        model.before_piece = self._write_slowly

    async def run(self, people, questions_each, **env):
        """Counts the questions by what became of them."""
        async with Playground() as chat, Deployment(chat, self._model, **env) as team:
            chat.faults.deliveries = self._deliveries
            channels = [chat.add_channel(f"room-{n}") for n in range(max(people // 2, 1))]
            havoc = asyncio.create_task(self._wreak_havoc(chat, team))
            asking = [
                self._ask(
                    team, chat.add_person(f"p{n}"), channels[n % len(channels)], questions_each
                )
                for n in range(people)
            ]
            await asyncio.gather(*asking)
            havoc.cancel()
            with suppress(asyncio.CancelledError):
                await havoc
            # A last restart gives every repeat that is still to come its chance.
            await asyncio.gather(*map(team.kill, list(team.processes)))
            await asyncio.gather(*map(team.start, team.accounts))
            await self._ask(team, chat.add_person("last"), channels[0], 1)
            self.faults["draft shown"] = team.drafts
            return Counter(self._verdict(chat, team, *asked) for asked in self._asked[:-1])

    async def _ask(self, team, person, channel, count):
        for _ in range(count):
            await asyncio.sleep(self._random.uniform(0, 2))
            a, b = self._random.randrange(10**6), self._random.randrange(10**6)
            self._asked.append((question := person.say(channel, f"@Admin {a} * {b}"), a * b))
            with suppress(TimeoutError):
                await asyncio.wait_for(team.answer(question), LONGEST_ANSWER)

    def _verdict(self, chat, team, question, product):
        replies = [reply.content for reply in team.replies_to(question)]
        if len(replies) != 1:
            return f"{len(replies)} replies"
        if replies != [f"The final answer is {product}"]:
            return replies[0]
        in_thread = len(chat.messages.by_channel[question.id])
        return "right" if in_thread == 2 else f"right, with {in_thread} messages in its thread"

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

    async def _wreak_havoc(self, chat, team):
        for turn in itertools.cycle(["admin", "resume", "wolfram", "forget"]):
            for _ in range(6):
                await asyncio.sleep(self._random.uniform(0.1, 0.6))
                self._spoil_a_request(chat.faults)
            if turn in team.accounts:
                self.faults["kill -9"] += 1
                await team.kill(turn)
                await team.start(turn)
            else:
                self.faults["gateway drop"] += 1
                await chat.gateway.disconnect(forget=turn == "forget")
