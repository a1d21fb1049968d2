"""/config: what a server's moderators can set."""

from collections.abc import Callable
from functools import partial

from parley.agent import Reply
from parley.commands import Command, Invocation, Parameter
from parley.store import Store
from parley.store.servers import EVERY_AGENT, ChannelConfig, ServerConfig


class ConfigCommands:
    def __init__(self, store: Store) -> None:
        self._store = store

    def commands(self) -> list[Command]:
        listing = [
            Parameter("channel", "A channel, with its threads", "channel", required=False),
            Parameter("role", "A role", "role", required=False),
            Parameter("agent", "One agent's name. Leave it out for all of them", required=False),
        ]
        limit = [
            Parameter("per", "Whose limit it is", choices=["person", "server"]),
            Parameter("tokens", "Leave it out for the owner's limit", "integer", required=False),
        ]
        quiet = [Parameter("on", "Whether to be quiet", "boolean")]
        history = [Parameter("on", "Whether the bots may read earlier messages", "boolean")]
        alerts = [Parameter("channel", "Leave it out for no alerts", "channel", required=False)]
        command = partial(Command, moderators_only=True)
        return [
            command("config show", "Show this server's settings", self._show),
            command("config allow", "Add to an allow-list", partial(self._list, True), listing),
            command("config remove", "Take off an allow-list", partial(self._list, False), listing),
            command("config limit", "Lower a daily limit", self._limit, limit),
            command("config quiet", "Leave out thoughts and transcripts", self._quiet, quiet),
            command(
                "config history", "Let the bots read back in a channel", self._history, history
            ),
            command("config alerts", "Choose the channel for alerts", self._alerts, alerts),
        ]

    async def _show(self, call: Invocation) -> Reply:
        return await self._change(call, lambda config: None)

    async def _list(self, add: bool, call: Invocation) -> Reply:
        agent = call.arguments.get("agent", EVERY_AGENT).strip().lstrip("@").lower()
        names = [bot.name for bot in await self._store.directory.listings()]
        if add and agent not in (*names, EVERY_AGENT):
            return Reply(f"There is no such agent. There are: {', '.join(sorted(names))}.")
        if not call.arguments.keys() & {"channel", "role"}:
            return Reply("Give a channel, a role or both.")

        def change(config: ServerConfig) -> None:
            for lists, key in ((config.channels, "channel"), (config.roles, "role")):
                if id := call.arguments.get(key):
                    others = [other for other in lists.get(agent, []) if other != id]
                    lists[agent] = [*others, id] if add else others

        return await self._change(call, change)

    async def _limit(self, call: Invocation) -> Reply:
        tokens, per = call.arguments.get("tokens"), call.arguments["per"]
        if tokens is not None and tokens < 0:
            return Reply("A limit cannot be negative.")
        return await self._change(call, lambda config: setattr(config, f"tokens_per_{per}", tokens))

    async def _quiet(self, call: Invocation) -> Reply:
        return await self._change(
            call, lambda config: setattr(config, "quiet", call.arguments["on"])
        )

    async def _history(self, call: Invocation) -> Reply:
        is_on = call.arguments["on"]
        return await self._change(call, lambda config: setattr(config, "history", is_on))

    async def _alerts(self, call: Invocation) -> Reply:
        channel = call.arguments.get("channel")
        return await self._change(call, lambda config: setattr(config, "alert_channel", channel))

    async def _change(self, call: Invocation, change: Callable[[ServerConfig], None]) -> Reply:
        assert call.place.server_id
        config = await self._store.servers.configure(call.place.server_id, change)
        accounts = await self._store.usage.accounts(call.asker.id, call.place.server_id)
        person, server = (
            "no limit" if a.token_limit is None else f"{a.token_limit:,}" for a in accounts[:2]
        )
        lines = [
            f"**Channels:** {_listed(config.channels, '<#{}>')}",
            f"**Roles:** {_listed(config.roles, '<@&{}>')}",
            f"**Tokens a day:** {person} for each person, {server} for the server",
            f"**Quiet mode:** {'on' if config.quiet else 'off'}",
            f"**Reading history:** {'on' if config.history else 'off'}",
            f"**Alerts:** {f'<#{config.alert_channel}>' if config.alert_channel else 'none'}",
        ]
        lines += [describe_channel(*each) for each in config.by_channel.items()]
        return Reply("\n".join(lines))


def describe_channel(id: int, config: ChannelConfig) -> str:
    mention = "no mention needed" if config.listens_since else "a mention needed"
    persona = f"the persona {config.persona}" if config.persona else "the usual persona"
    model = f"the model {config.model}" if config.model else "the usual model"
    return f"**In** <#{id}>**:** {persona}, {model}, {mention}"


def _listed(lists: dict[str, list[int]], form: str) -> str:
    parts = [
        f"{', '.join(map(form.format, ids))} for {'every agent' if agent == EVERY_AGENT else agent}"
        for agent, ids in lists.items()
        if ids
    ]
    return "; ".join(parts) or "all"
