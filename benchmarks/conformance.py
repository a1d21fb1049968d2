"""Runs the chat tests, and checks every REST request and reply against Discord's OpenAPI file."""

import json
import sys
from collections import Counter
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from playground import Playground
from playground.api import ROUTES

TESTS = Path(__file__).parent.parent / "tests"
# Between them they use every route. The rest add minutes, and no new kind of request.
CHAT_TESTS = [
    "playground/test_api.py",
    "playground/test_forums.py",
    "playground/test_interactions.py",
    "playground/test_polls_and_events.py",
    "bots/commands/test_commands.py",
    "bots/inbound/test_people.py",
    "bots/calls/test_protocol.py",
    "bots/test_shared_token.py",
    "agents/librarian/test_forums.py::test_people_are_pinged_once_and_it_then_stays_out",
    "agents/host/test_host.py",
    "agents/librarian/test_librarian.py::test_pins_are_cited_with_a_link_and_follow_unpinning",
]
JSON = "application/json"


class Inspector:
    """A pytest plugin that listens to each playground that a test starts."""

    def __init__(self, description):
        self.description = description
        self.routes = Counter()
        self.problems = Counter()

    @pytest.fixture(autouse=True)
    def listen(self, monkeypatch):
        start = Playground.__aenter__

        def listening(playground):
            playground.api.observers.append(self.inspect)
            return start(playground)

        monkeypatch.setattr(Playground, "__aenter__", listening)

    def inspect(self, traffic):
        name = f"{traffic.method} {traffic.route}"
        self.routes[name] += 1
        operation = self.description["paths"].get(traffic.route, {}).get(traffic.method.lower())
        if not operation:
            self.problems[f"{name} is not in Discord's API"] += 1
            return
        known = {parameter["name"] for parameter in operation.get("parameters", [])}
        for parameter in traffic.query.keys() - known:
            self.problems[f"{name} has no parameter {parameter}"] += 1
        # The playground's own tests send bad requests on purpose, which it refuses with a 400.
        if traffic.body is not None and traffic.status != 400:
            schema = operation["requestBody"]["content"][JSON]["schema"]
            self.check(f"request {name}", with_string_ids(traffic.body), schema)
        replies = operation["responses"]
        reply = replies.get(str(traffic.status)) or replies.get(f"{traffic.status // 100}XX")
        if reply and "$ref" in reply:
            reply = self.description["components"]["responses"][reply["$ref"].split("/")[-1]]
        if reply and traffic.reply is not None:
            self.check(f"reply {name}", traffic.reply, reply["content"][JSON]["schema"])
        elif not reply and traffic.status < 500:
            self.problems[f"{name} never gives {traffic.status}"] += 1

    def check(self, what, value, schema):
        validator = Draft202012Validator(schema | {"components": self.description["components"]})
        if error := best_match(validator.iter_errors(value)):
            self.problems[f"{what} at {error.json_path}: {error.message[-200:]}"] += 1


def with_string_ids(value, key=""):
    """discord.py sends ids as numbers, which Discord takes though its file says strings."""
    if isinstance(value, dict):
        return {key: with_string_ids(item, key) for key, item in value.items()}
    if isinstance(value, list):
        return [with_string_ids(item, key) for item in value]
    is_id = key in ("id", "users", "roles") or key.endswith("_id")
    return str(value) if is_id and isinstance(value, int) else value


def main(path):
    inspector = Inspector(json.loads(path.read_bytes()))
    files = [str(TESTS / name) for name in CHAT_TESTS]
    failed = pytest.main(["-q", "--tb=short", *files], [inspector])
    for line, count in [*sorted(inspector.routes.items()), *inspector.problems.items()]:
        print(f"{count:6} {line}")
    for method, route, *_ in ROUTES:
        if f"{method} {route}" not in inspector.routes:
            print(f"unused {method} {route}")
    exchanges, problems = inspector.routes.total(), inspector.problems.total()
    print(f"{exchanges} exchanges on {len(inspector.routes)} routes, {problems} problems")
    return bool(failed or problems or not exchanges)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
