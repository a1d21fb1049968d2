"""Prints the message that each recorded Wolfram|Alpha reply in a folder gives."""

import sys
from pathlib import Path

from agents.wolfram.answer import AlphaError
from agents.wolfram.pods import read_reply

for path in sorted(Path(sys.argv[1]).rglob("*")):
    if path.suffix in (".json", ".xml"):
        try:
            reading = read_reply(path.stem, path.read_bytes())
            print(f"## {path.name}, {len(reading.plot_urls)} plots\n{reading.answer.text()}\n")
        except AlphaError as error:
            print(f"## {path.name}\nThe built-in engine answers instead, since: {error}\n")
