"""What each agent knows and does. The module `agents.KIND` offers its class as `AGENT`."""

import importlib
import pkgutil

from parley.agent import Agent
from parley.errors import SetupError
from parley.roster import Entry, nearest
from parley.settings import Settings
from parley.store import Store

NOT_KINDS = ("world",)  # what several kinds share


def create_agent(entry: Entry, settings: Settings, store: Store) -> Agent:
    """Imports only the kind that is asked for, which keeps each bot's process small."""
    kinds = [
        module.name for module in pkgutil.iter_modules(__path__) if module.name not in NOT_KINDS
    ]
    if entry.kind not in kinds:
        raise SetupError(
            f'{entry.where("kind")}: there is no kind "{entry.kind}". {nearest(entry.kind, kinds)}'
        )
    kind: type[Agent] = importlib.import_module(f"agents.{entry.kind}").AGENT
    agent = kind(entry, settings, store)
    agent.example = entry.read_options(agent.options_type).example or agent.example
    return agent
