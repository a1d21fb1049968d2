"""Real bot processes on a playground, started and killed as containers would be."""

import asyncio
import os
from asyncio.subprocess import PIPE
from collections import defaultdict
from contextlib import suppress

from bots.outbound.drafts import LAST_LINE
from bots.speaker import Speaker
from tests.support.command import PARLEY

IS_OFFLINE = "is offline. It answers"  # a notice, which the answer follows


class Deployment:
    def __init__(self, playground, model, names=("admin", "wolfram"), sharing=(), **env):
        """The agents in `sharing` use one token, under the name of the first of them."""
        self.playground = playground
        shared = sharing and playground.add_bot(sharing[0].capitalize(), is_shared=True)
        self.accounts = {
            name: shared if name in sharing else playground.add_bot(name.capitalize())
            for name in names
        }
        self.processes = {}
        self.stderr = None
        self.folder = None  # the working folder, which may have a roster
        self._env = {"DISCORD_API_BASE": playground.api_base, "OPENAI_BASE_URL": model.url, **env}
        self._replies = defaultdict(list)
        self._waiting = {}
        self.drafts = 0
        playground.guild.listeners.append(self._hear)

    async def __aenter__(self):
        await asyncio.gather(*map(self.start, self.accounts))
        return self

    async def __aexit__(self, *_):
        await asyncio.gather(*map(self.kill, list(self.processes)))

    async def start(self, name, copy=None, launcher=(), **env):
        """A second process of the bot is given a name of its own in `processes`: `copy`."""
        account = self.accounts[name]
        key = "DISCORD_TOKEN" if account.is_shared else f"DISCORD_{name.upper()}_TOKEN"
        token = {key: account.token}
        self.processes[copy or name] = process = await asyncio.create_subprocess_exec(
            *(*launcher, PARLEY, "run", name),
            env=os.environ | self._env | token | env,
            cwd=self.folder,
            stdout=PIPE,
            stderr=self.stderr,
        )
        await process.stdout.readuntil(b"Ready")

    async def terminate(self, name, overlapping=False):
        """Restarts it with SIGTERM. With `overlapping`, the new process starts first."""
        old = self.processes[name]
        try:
            if overlapping:
                await self.start(name)
            old.terminate()
            await old.wait()
        finally:
            with suppress(ProcessLookupError):
                old.kill()
        if not overlapping:
            await self.start(name)

    def address(self, name):
        account = self.accounts[name]
        return Speaker(name, account.user.id, account.is_shared).address

    async def kill(self, name):
        process = self.processes.pop(name)
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()

    def replies_to(self, question):
        return self._replies[question.id]

    async def answer(self, question):
        if not self._finished_reply(question.id):
            self._waiting[question.id] = replied = asyncio.Event()
            await replied.wait()
        return self._finished_reply(question.id)

    def _hear(self, event):
        if not (event.message and (asked := event.message.reply_to)):
            return
        if IS_OFFLINE in event.message.content:
            return
        if event.name == "MESSAGE_CREATE":
            self._replies[asked].append(event.message)
            self.drafts += event.message.content.endswith(LAST_LINE)
        elif event.name == "MESSAGE_DELETE":
            self._replies[asked].remove(event.message)
        if asked in self._waiting and self._finished_reply(asked):
            self._waiting.pop(asked).set()

    def _finished_reply(self, question_id):
        replies = self._replies[question_id]
        return next((each for each in replies if not each.content.endswith(LAST_LINE)), None)
