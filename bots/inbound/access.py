"""Who may use an agent, and where. The owner has allow-lists, and so does each server."""

from bots.context import BotContext
from parley.people import Asker, Place
from parley.roster import Options
from parley.settings import Settings
from parley.store.servers import EVERY_AGENT, ServerConfig

NOT_HERE = "My owner has not allowed me to answer here."


async def own_refusal(
    context: BotContext, person: Asker, place: Place, options: Options, config: ServerConfig
) -> str | None:
    """Why this bot refuses the request, or None. Raises Outage."""
    has_no_list = context.settings.allowed_servers is None and not options.allow_servers
    if has_no_list and not await context.servers.serves(place.server_id, person.id):
        return NOT_HERE
    return refusal(context.listing.name, person, place, context.settings, options, config)


async def is_strangers_server(context: BotContext, server_id: int | None, options: Options) -> bool:
    """Whether the owner has left this server out altogether. Raises Outage."""
    allowed = context.settings.allowed_servers
    if not server_id or allowed == ():
        return False
    is_named = allowed is None and server_id in options.allow_servers
    return not (is_named or await context.servers.is_trusted(server_id))


def refusal(
    agent: str,
    person: Asker,
    place: Place,
    settings: Settings,
    options: Options,
    config: ServerConfig,
) -> str | None:
    """Why the allow-lists refuse the request, or None.

    Each non-empty list must allow it, and DMs are on none.
    """
    for servers in (settings.allowed_servers, options.allow_servers):
        if servers and place.server_id not in servers:
            return NOT_HERE
    for channels in (options.allow_channels, *map(config.channels.get, (agent, EVERY_AGENT))):
        if channels and not {place.channel_id, place.parent_id} & set(channels):
            listed = ", ".join(f"<#{id}>" for id in channels[:5])
            return f"I am not allowed to answer in this channel. Try {listed}."
    for roles in (options.allow_roles, *map(config.roles.get, (agent, EVERY_AGENT))):
        if roles and not set(person.role_ids) & set(roles):
            return "I answer only people with certain roles, and you have none of them."
    return None
