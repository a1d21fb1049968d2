"""Fills in `${NAME}` in the options of a roster entry, so that no key is written there."""

import io
import os
import re
from pathlib import Path

from dotenv import dotenv_values

from parley.errors import SetupError
from parley.roster import Entry
from parley.settings import read_text

VARIABLE = re.compile(r"\$\{(\w+)\}")
SHORTEST_SECRET = 16  # characters. A shorter value, such as "true", is no key


class Variables:
    def __init__(self, entry: Entry) -> None:
        self.secrets: set[str] = set()  # the values that were used
        self._entry = entry
        text = read_text(path) if (path := Path(".env")).is_file() else ""
        saved = dotenv_values(stream=io.StringIO(text), interpolate=False)
        self._values = {k: value for k, value in [*saved.items(), *os.environ.items()] if value}

    def expand(self, option: str, text: str) -> str:
        """Raises SetupError."""
        for name in VARIABLE.findall(text):
            if name not in self._values:
                raise SetupError(f"{self._entry.where(option)}: {name} is not set. Add it to .env.")
            self.secrets.add(self._values[name])
        return VARIABLE.sub(lambda found: self._values[found[1]], text)


def without_secrets(text: str, secrets: set[str]) -> str:
    for secret in sorted(secrets, key=len, reverse=True):
        text = text.replace(secret, "[key]") if len(secret) >= SHORTEST_SECRET else text
    return text
