"""The keys that an agent's entry in the roster asks for, by name."""

import importlib

from agents import kind_of
from parley.profiles import DEFAULT, names_in
from parley.roster import Entry
from parley.variables import VARIABLE


def keys_named_by(entry: Entry) -> list[str]:
    """Raises SetupError for a mistake in the entry. The owner's own code is not run."""
    agent = importlib.import_module(kind_of(entry).package).AGENT
    options = entry.given
    if isinstance(agent, type):  # and not a function that loads the owner's class
        options = entry.read_options(agent.options_type).model_dump()  # type: ignore[attr-defined]
    # Moderators may give the leading agent any profile, for their channel.
    usable = entry.profiles if getattr(agent, "leads", False) else names_in(entry.model_choice)
    profiles = [profile for name, profile in entry.profiles.items() if name in (*usable, DEFAULT)]
    of_servers = [options.get("api_key_env"), *(profile.api_key_env for profile in profiles)]
    return [*VARIABLE.findall(str(options)), *filter(None, of_servers)]
