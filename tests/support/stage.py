"""A playground with real discord.py bots in this process, and people to talk to them."""

import asyncio
import inspect
import json
from contextlib import AsyncExitStack
from functools import partial

from pydantic import SecretStr

from agents import create_agent
from bots import logins
from bots.client import create_bot, point_at
from bots.speaker import label_in
from parley.agent import Agent, Reply
from parley.roster import Entry
from parley.store import Store
from playground import Playground
from playground.drafts import Draft
from tests.support.one_bot import OneBotPlayground, Unlabelled
from tests.support.waiting import until


class Puppet(Agent):
    """An agent whose behaviour is a function from a request to a reply or a text."""

    example = "say something"

    def __init__(self, entry, settings, store, behaviour):
        super().__init__(entry, settings, store)
        self.requests = []
        self._behaviour = behaviour

    async def respond(self, request):
        self.requests.append(request)
        reply = self._behaviour(request)
        if inspect.isawaitable(reply):
            reply = await reply
        return Reply(reply) if isinstance(reply, str) else reply


def echo(request):
    return f"Result: {request.text}"


class Stage:
    def __init__(self, settings, model, one_bot=False):
        self.one_bot = one_bot
        self.shared = None  # the account of the agents that share a token
        self.settings = settings
        self.model = model
        self.accounts = {}
        self.bots = {}
        self.personas, self.profiles = {}, {}  # the roster's
        self._lives = {}
        self._stack = AsyncExitStack()

    async def __aenter__(self):
        self.playground = await self._stack.enter_async_context(
            OneBotPlayground() if self.one_bot else Playground()
        )
        self.playground.gateway.login_spacing.seconds = logins.SPACING / 2
        self.faults = self.playground.faults
        self.guild = self.playground.guild
        self.configure(discord_api_base=self.playground.api_base, openai_base_url=self.model.url)
        self.store = await self._stack.enter_async_context(Store(self.settings))
        self.channel = self.playground.add_channel("stage")
        self.ada = self.playground.add_person("ada")
        self.bob = self.playground.add_person("bob")
        api = self.playground.api
        # Tests ask, and change the team, far faster than people do.
        for limit in (api.posting_limit, api.reading_limit, api.editing_limit, api.command_limit):
            limit.limit = 1000
        point_at(self.playground.api_base)
        return self

    async def __aexit__(self, *_):
        await asyncio.gather(*map(self.stop, list(self._lives)))
        await self._stack.aclose()

    def configure(self, **settings):
        """For the bots that start after this."""
        self.settings = self.settings.model_copy(update=settings)

    async def start(self, name, behaviour=None, kind=None, copy=None, shared=None, **options):
        """Without a behaviour, it is the real agent of that kind. Gives the agent.

        A second process of the same bot is given a name of its own to `stop` it by: `copy`.
        With `shared`, it uses the shared token, as every agent does under --one-bot.
        """
        kind = kind or {"admin": "controller"}.get(name, name)
        entry = Entry(name=name, kind=kind, description=f"The {name} agent.", options=options)
        entry._personas, entry._profiles = self.personas, self.profiles
        if name not in self.accounts or shared is not None:
            self.accounts[name] = self._account(name, self.one_bot if shared is None else shared)
        settings = self.settings
        if self.accounts[name] is self.shared:
            settings = settings.model_copy(update={"discord_token": SecretStr(self.shared.token)})
        life = self._lives[copy or name] = AsyncExitStack()
        store = await life.enter_async_context(Store(settings))
        made_of = entry, settings, store
        agent = Puppet(*made_of, behaviour) if behaviour else create_agent(*made_of)
        life.push_async_callback(agent.close)
        bot = self.bots[copy or name] = create_bot(entry, agent, settings, store)
        await life.enter_async_context(bot)
        running = asyncio.create_task(bot.start(self.accounts[name].token))
        life.callback(running.cancel)
        await until(lambda: bot.listed.is_set() or (running.done() and running.result()))
        await self.register_commands()
        return agent

    async def register_commands(self):
        """The bots would do so within seconds."""
        for name in list(self._lives):
            if name in self.bots and self.bots[name].listed.is_set():
                await self.bots[name].registry.register()

    def _account(self, name, is_shared):
        add = partial(
            self.playground.add_bot, message_content=self.settings.discord_message_content
        )
        if not is_shared:
            return add(name.capitalize())
        self.shared = self.shared or add("Parley", is_shared=True)
        if self.one_bot:
            self.playground.sharers[name] = self.shared
        return self.shared

    def _is_by(self, name, message):
        is_right_label = self.accounts[name] is not self.shared or label_in(message.content) == name
        return message.author_id == self.id(name) and is_right_label

    def _as_read(self, message):
        is_labelled = self.one_bot and self.shared and message.author_id == self.shared.user.id
        return Unlabelled(message) if is_labelled else message

    async def stop(self, name):
        await self._lives.pop(name).aclose()

    def id(self, name):
        return self.accounts[name].user.id

    def link(self, message):
        server = "@me" if self.guild.channels[message.channel_id].is_dm else self.guild.id
        return f"https://discord.com/channels/{server}/{message.channel_id}/{message.id}"

    def post_as(self, user, channel, content, **fields):
        return self.playground.messages.post(user, channel, Draft(content=content, **fields))

    def posted(self, by=None, channel=None):
        """Oldest first."""
        channels = self.playground.messages.by_channel
        found = [message for messages in channels.values() for message in messages.values()]
        return [
            self._as_read(message)
            for message in sorted(found, key=lambda message: message.id)
            if (not by or self._is_by(by, message))
            and (not channel or message.channel_id == channel.id)
        ]

    async def outcome(self, question, by="admin"):
        return await until(lambda: self.store.runs.outcome(by, question.id))

    async def answer(self, question, by="admin"):
        """The one message that replies to the question, once the run is over."""
        await self.outcome(question, by)
        [answer] = [message for message in self.posted(by) if message.reply_to == question.id]
        return answer

    async def ask(self, text, by="admin", channel=None, person=None, **options):
        question = (person or self.ada).say(channel or self.channel, text, **options)
        return await self.answer(question, by)

    async def forget(self, person, channel=None):
        """Uses /forget and confirms it. Gives what the bot then says."""
        [question] = await person.command(channel or self.channel, "forget")
        responses = await person.click(question, "Yes")
        return (await until(lambda: responses))[-1].content

    async def settle(self):
        """Returns once every bot has dealt with all that was posted before."""
        quiet = self.playground.add_channel("quiet")
        for name in self._lives.keys() & self.accounts.keys():
            await self.ask(f"@{name}", name, quiet)
        self.playground.messages.by_channel[quiet.id].clear()

    async def file(self, message, name):
        [id] = [file.id for file in message.attachments if file.filename == name]
        return await self.playground.read_file(id)

    async def transcript(self, answer):
        return json.loads(await self.file(answer, "transcript.json"))
