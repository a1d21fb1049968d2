"""A town with its own temporary world and store, which last for one run."""

import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import asdict
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

from agents.town.lifecycle import create_town
from agents.town.responder import ModelResponder, Responder
from agents.town.simulation import advance
from agents.town.state import LogEntry
from agents.town.storage import save_memories
from agents.town.workflow import Workflow
from agents.world import new_world
from agents.world.goods import shown
from parley.memory import Memory, Shelf
from parley.model import Model
from parley.settings import Settings
from parley.store import Store

FIRST_DAY = datetime(2000, 6, 3, tzinfo=UTC).timestamp()  # fixed, so that a run can be repeated
EMBEDDER_TIMEOUT = 120  # seconds, for the embedder's first download


class PrivateTown:
    def __init__(self, workflow: Workflow, seed: int, store: Store, responder: Responder) -> None:
        self.responder = responder
        self.world = new_world(seed, FIRST_DAY)
        self.town = create_town(workflow, self.world, seed)
        self.log: list[LogEntry] = []
        self._workflow = workflow
        self._store = store

    async def run_ticks(self, ticks: int) -> AsyncIterator[list[LogEntry]]:
        """Runs the town until `ticks` ticks are done, and yields each task's new log entries."""
        town, shelf = self.town, _shelf(self._store)
        while town.tick < ticks and not town.is_over:
            before = town.logged
            scene = await advance(self._workflow, town, self.world, self.responder)
            if scene.memories:
                await self._store.database.transact(partial(save_memories, shelf, scene))
            fresh = town.log[len(town.log) - (town.logged - before) :]
            self.log += fresh
            yield fresh

    def report(self) -> dict[str, Any]:
        """What `parley simulate --json` prints."""
        town = self.town
        residents = {
            name: {
                "place": each.place,
                "activity": each.doing.activity if each.doing else "",
                "holdings": shown(self.world.ledger.holdings(name)),
                "facts": [[fact.subject, fact.relation, fact.object] for fact in each.facts],
                "notes": {key: line.text for key, line in each.notes.items()},
            }
            for name, each in town.residents.items()
        }
        news = [
            {"text": n.text, "origin": n.origin, "heard": list(map(_public, n.heard.values()))}
            for n in town.news
        ]
        return {
            "title": self._workflow.title,
            "seed": town.seed,
            "ticks": town.tick,
            "model_calls": town.calls,
            "unread_answers": town.unread_answers,
            "residents": residents,
            "news": news,
            "log": list(map(_public, self.log)),
        }


@asynccontextmanager
async def private_town(
    workflow: Workflow, seed: int, settings: Settings
) -> AsyncIterator[PrivateTown]:
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="parley-town-")))
        settings = settings.model_copy(update={"data_dir": folder, "database_url": None})
        store = await stack.enter_async_context(Store(settings))
        model, memory = Model(settings), Memory("town", settings, store, EMBEDDER_TIMEOUT)
        stack.push_async_callback(model.close)
        stack.push_async_callback(memory.close)
        yield PrivateTown(workflow, seed, store, ModelResponder(model, memory, _shelf(store)))


def _shelf(store: Store) -> Shelf:
    return Shelf(store.backend, 0, "town")


def _public(record: Any) -> dict[str, Any]:
    return {key: value for key, value in asdict(record).items() if key not in ("people", "number")}
