"""Discord on loopback, with a chat page. Unmodified discord.py bots log in to it.

- server.py puts the parts together.
- records.py has the data, and guild.py, messages.py and interactions.py have Discord's rules.
  archive.py stores the history.
- Bots connect to gateway.py and api.py, whose routes are in chat_routes.py and app_routes.py.
  payloads.py writes the JSON for both.
- page.py serves the chat page in static/. people.py acts as a person, for the page and for tests,
  and faults.py injects failures.
"""

from playground.server import Playground

__all__ = ["Playground"]
