"""What each agent knows and does. The module `agents.KIND` offers its class as `AGENT`."""

import importlib
import pkgutil

from parley.agent import Agent
from parley.errors import SetupError
from parley.roster import Entry
from parley.settings import Settings


def create_agent(entry: Entry, settings: Settings) -> Agent:
    """Imports only the kind that is asked for, which keeps each bot's process small."""
    kinds = [module.name for module in pkgutil.iter_modules(__path__)]
    if entry.kind not in kinds:
        raise SetupError(
            f'agents.yaml: {entry.name} has the unknown kind "{entry.kind}". '
            f"The kinds are: {', '.join(kinds)}"
        )
    kind: type[Agent] = importlib.import_module(f"agents.{entry.kind}").AGENT
    return kind(entry, settings)
