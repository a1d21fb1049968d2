"""Checks of where the bots are members, and what they may do there."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import cast

import discord

from bots.servers import NOT_THE_OWNERS, how_to_serve
from bots.setup.findings import Finding, ok, problem, warning
from bots.setup.identities import Identity
from parley.settings import Settings

MOST_NAMED = 5
VIEWING = discord.Permissions(view_channel=True)
# Where Discord's app and its API have different names for a permission.
LABELS = {"read_messages": "View Channel", "send_polls": "Create Polls"}


def check_servers(
    identity: Identity, clients: Mapping[str, discord.Client], settings: Settings, served: list[int]
) -> Iterator[Finding]:
    """`clients` has a connected client for this bot and for each of its teammates, by name."""
    client = clients[identity.name]
    link = identity.invite_link(cast(int, client.application_id))
    if not client.guilds:
        yield problem(f"{identity.name}: it is in no server.", f"Open {link}")
        return
    ours = {server.id for server in client.guilds}
    theirs = {server.id: server.name for other in clients.values() for server in other.guilds}
    if absent := [name for id, name in theirs.items() if id not in ours]:
        text = (
            f"{identity.name}: it is not in {_some(absent)}, so its teammates there cannot ask it."
        )
        yield warning(text, f"Open {link}")
    allowed = [server for server in client.guilds if server.id in served]
    if settings.allowed_servers is None:
        for server in (each for each in client.guilds if each not in allowed):
            text = f"{identity.name}: {server.name} is not served, since {NOT_THE_OWNERS}."
            yield (warning if allowed else problem)(text, how_to_serve([*served, server.id]))
    elif not allowed:
        ids = _some([f"{server.id} ({server.name})" for server in client.guilds])
        text = f"{identity.name}: ALLOWED_SERVERS has none of its servers, so it refuses everyone."
        yield problem(text, f"Add one of these ids: {ids}.")
    for server in allowed:
        views = [view for other in clients.values() if (view := other.get_guild(server.id))]
        yield from _check_channels(identity, server, views, link)


def _check_channels(
    identity: Identity, server: discord.Guild, views: Sequence[discord.Guild], link: str
) -> Iterator[Finding]:
    """A channel in which no bot may post is taken to be closed to them on purpose."""
    in_use = {
        channel.id
        for view in views
        for channel in view.channels
        if isinstance(channel, discord.TextChannel | discord.ForumChannel)
        and channel.permissions_for(view.me).send_messages
    }
    needed = identity.permissions
    by_lack: defaultdict[discord.Permissions, list[str]] = defaultdict(list)
    for channel in server.channels:
        if channel.id in in_use:
            granted = channel.permissions_for(server.me)
            lacking = needed & ~granted if granted.view_channel else VIEWING
            by_lack[lacking].append(f"#{channel.name}")
    where = f"{identity.name}: in {server.name},"
    fix = "Allow that for the bot's role, under Edit Channel, Permissions"
    if not any(
        c.permissions_for(server.me).send_messages for c in server.channels if c.id in in_use
    ):
        fix = f"Open {link} again, and see that a channel lets the bot's role view and send."
        yield problem(f"{where} there is no channel that it may post in.", fix)
        return
    for lacking, channels in by_lack.items():
        if lacking.value:
            text = f"{where} it lacks {_labels(lacking)} in {_some(channels)}."
            yield warning(text, f"{fix}. If every channel lacks it, open {link} again.")
        else:
            yield ok(f"{where} it has all that it needs in {_some(channels)}.")
    if server.me.guild_permissions.administrator:
        text = f"{where} it is an administrator, so its token could wreck the server."
        yield warning(text, f"Take Administrator off its roles, and open {link} again.")


def _labels(permissions: discord.Permissions) -> str:
    names = [name for name, is_set in permissions if is_set]
    return ", ".join(LABELS.get(name, name.replace("_", " ").title()) for name in names)


def _some(names: Sequence[str]) -> str:
    more = len(names) - MOST_NAMED
    return ", ".join(names[:MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
