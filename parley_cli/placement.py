"""Which container runs an agent under Compose: its own service, or `team`.

Every container works that out alone from what docker-compose.yml tells it, and they must agree.
"""

from collections.abc import Mapping, Sequence

from parley.roster import Entry
from parley.settings import BOT_KEY

BOT_SERVICES = "BOT_SERVICES"  # the agents that have a service in the file
WITH_TOKENS = "BOT_SERVICES_WITH_TOKENS"  # those of them whose own token is set
OWN_CONTAINERS = "OWN_CONTAINERS"  # the owner's setting: agents that `team` must leave alone
STAND_IN_KEY = "STAND_IN_KEY"  # what the console's container has in place of each key


def token_setting(name: str) -> str:
    return f"DISCORD_{name.upper().replace('-', '_')}_TOKEN"


def is_left_to_team(name: str, environ: Mapping[str, str]) -> bool:
    """For an agent's own service. One that the owner wrote has no BOT_SERVICES."""
    is_shared = "DISCORD_TOKEN" in environ and token_setting(name) not in environ
    return is_shared and BOT_SERVICES in environ and name not in _names(environ, OWN_CONTAINERS)


def has_any_token(environ: Mapping[str, str]) -> bool:
    """For `team`, which is told of the other services' tokens but is not given them."""
    own = [key for key in environ if BOT_KEY.fullmatch(key) and key.endswith("_TOKEN")]
    return bool(own or environ.keys() & {"DISCORD_TOKEN", WITH_TOKENS})


def run_by_team(roster: Sequence[Entry], environ: Mapping[str, str]) -> list[Entry]:
    is_shared = "DISCORD_TOKEN" in environ
    elsewhere = _names(environ, OWN_CONTAINERS)
    elsewhere += _names(environ, WITH_TOKENS if is_shared else BOT_SERVICES)
    rest = [entry for entry in roster if not (entry.is_external or entry.name in elsewhere)]
    if is_shared or not has_any_token(environ):  # with none, they use the playground
        return rest
    return [entry for entry in rest if token_setting(entry.name) in environ]


def _names(environ: Mapping[str, str], key: str) -> list[str]:
    return environ.get(key, "").lower().replace(",", " ").split()
