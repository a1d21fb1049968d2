"""/config persona, model and listen: how the controller behaves in the channel."""

import time
from collections.abc import Awaitable, Callable, Collection
from functools import partial

from bots.commands.config import describe_channel
from bots.context import BotContext
from bots.inbound.quotes import HOW_TO_GIVE_THE_INTENT
from parley.agent import Reply
from parley.commands import Command, Invocation, Parameter
from parley.roster import Entry, nearest
from parley.store.servers import ChannelConfig, ServerConfig


class ChannelCommands:
    def __init__(
        self, entry: Entry, context: BotContext, on_change: Callable[[], Awaitable[None]]
    ) -> None:
        self._context = context
        self._on_change = on_change
        self._offered: dict[str, Collection[str]] = {
            "persona": entry.personas,
            "model": entry.profiles,
        }

    def commands(self) -> list[Command]:
        on = [Parameter("on", "Whether a message here needs no mention", "boolean")]
        about = "Answer in this channel without a mention"
        listen = Command("config listen", about, self._listen, on, moderators_only=True)
        return [*map(self._choosing, self._offered), listen]

    def _choosing(self, what: str) -> Command:
        async def names() -> list[str]:
            return sorted(self._offered[what])

        name = Parameter("name", "Leave it out for the usual one", required=False, suggest=names)
        about, run = f"Choose this channel's {what}", partial(self._choose, what)
        return Command(f"config {what}", about, run, [name], moderators_only=True)

    async def _choose(self, what: str, call: Invocation) -> Reply:
        offered = {name.casefold(): name for name in self._offered[what]}
        typed = call.arguments.get("name", "").strip().casefold()
        if typed and not offered:
            return Reply(
                f'There is none to choose. My owner adds them under "{what}s:" in agents.yaml.'
            )
        if typed and typed not in offered:
            return Reply(f"There is no such {what}. {nearest(typed, list(offered.values()))}")
        return await self._set(call, **{what: offered.get(typed, "")})

    async def _listen(self, call: Invocation) -> Reply:
        is_on = call.arguments["on"]
        if is_on and not self._context.settings.discord_message_content:
            return Reply(f"Discord hides such messages from me. {HOW_TO_GIVE_THE_INTENT}")
        return await self._set(call, listens_since=time.time() if is_on else None)

    async def _set(self, call: Invocation, **values: object) -> Reply:
        place = call.place
        assert place.server_id

        def change(config: ServerConfig) -> None:
            config.by_channel[place.channel_id] = config.of_channel(place).model_copy(update=values)
            if config.by_channel[place.channel_id] == ChannelConfig():
                del config.by_channel[place.channel_id]

        config = await self._context.store.servers.configure(place.server_id, change)
        await self._on_change()
        return Reply(describe_channel(place.channel_id, config.of_channel(place)))
