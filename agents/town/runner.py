"""Runs towns in the background. Each task is saved, so a restart repeats at most one."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import AsyncExitStack, suppress
from functools import partial
from itertools import groupby

from agents.town.digest import describe
from agents.town.responder import ModelResponder
from agents.town.simulation import advance
from agents.town.state import LogEntry
from agents.town.storage import SavedTown, TownStore, busy_places
from agents.town.workflow import show_time
from agents.world.attachments import map_of
from parley.agent import Venue
from parley.budget import Budget
from parley.errors import CallFailed, LimitReached, ModelError, SetupError, StoreError
from parley.memory import Memory
from parley.model import Model
from parley.people import Place
from parley.store import Store

log = logging.getLogger(__name__)

POLL_SECONDS = 2  # seconds between checks for orders that another process received
ICONS = {"event": "⚡ ", "trade": "🤝 ", "thought": "💭 "}


class Runner:
    def __init__(
        self, agent: str, store: Store, model: Model, memory: Memory, pace: float, seconds: float
    ) -> None:
        """`pace` is the pause after a tick, and `seconds` is the time limit of one task."""
        self._agent = agent
        self._store = store
        self._responder = partial(ModelResponder, model, memory)
        self._pace = pace
        self._seconds = seconds
        self._woken = asyncio.Event()

    def wake(self) -> None:
        self._woken.set()

    async def run(self, venue: Venue) -> None:
        workers: dict[int | None, asyncio.Task[None]] = {}
        async with asyncio.TaskGroup() as tasks:
            while True:
                self._woken.clear()
                with suppress(StoreError):
                    for place in await busy_places(self._store, self._agent):
                        if place.server_id not in workers or workers[place.server_id].done():
                            workers[place.server_id] = tasks.create_task(
                                self._run_town(venue, place)
                            )
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._woken.wait(), POLL_SECONDS)

    async def _run_town(self, venue: Venue, place: Place) -> None:
        town_store = TownStore(self._store, self._agent, place.server_id or 0)
        with suppress(StoreError):  # it is taken up again when the store is back
            try:
                while await venue.hold("town", place) and await self._post_and_advance(
                    venue, town_store
                ):
                    pass
            except StoreError:
                raise
            except (CallFailed, LimitReached, ModelError, SetupError) as error:
                await _halt(venue, town_store, place, str(error))
            except Exception:
                log.exception("The town of server %s failed", place.server_id)
                await _halt(venue, town_store, place, "something went wrong, which is in my log")

    async def _post_and_advance(self, venue: Venue, town_store: TownStore) -> bool:
        """Posts what is waiting and does one task. Returns False once the town is not running."""
        if not (saved := await _post_all(venue, town_store)):
            return False
        if not saved.is_running:
            # /forget removed any entries that were still unposted.
            await town_store.mark_posted(saved, saved.town.logged)
            return False
        await self._do_task(venue, town_store, saved)
        town = saved.town
        time = show_time(saved.workflow.minute_of(town.tick - 1))
        if not town.agenda and town.log and town.log[-1].time == time:
            await self._pause_after_tick(venue, town_store)
        return True

    async def _do_task(self, venue: Venue, town_store: TownStore, saved: SavedTown) -> None:
        async with AsyncExitStack() as stack:
            budgets: list[Budget] = []

            async def budget() -> Budget:
                """Opens the budget on first use, because most tasks call no model."""
                if not budgets:
                    budgets.append(await venue.budget(saved.place, saved.sponsor, self._seconds))
                    await stack.enter_async_context(budgets[0].watch())
                return budgets[0]

            responder = self._responder(town_store.shelf, budget)
            scene = await advance(saved.workflow, saved.town, await town_store.world(), responder)
        await town_store.transact(lambda connection: town_store.save(connection, scene, saved))

    async def _pause_after_tick(self, venue: Venue, town_store: TownStore) -> None:
        """Pauses so that people can read the tick. The pause ends early if `until` changes."""
        if not (saved := await _post_all(venue, town_store)) or not saved.is_running:
            return
        with suppress(TimeoutError):
            async with asyncio.timeout(self._pace):
                while (now := await town_store.load_town()) and now.until == saved.until:  # noqa: ASYNC110
                    await asyncio.sleep(POLL_SECONDS / 2)


def _posts(saved: SavedTown) -> Iterator[list[LogEntry]]:
    """Yields the unposted log entries, grouped by message. A tick's narration is one message."""
    waiting = [each for each in saved.town.log if each.number > saved.posted]
    for alone, group in groupby(waiting, lambda each: each.kind in ("speech", "digest")):
        entries = list(group)
        is_growing = saved.is_running and saved.town.agenda and entries[-1] is waiting[-1]
        if alone:
            yield from ([each] for each in entries)
        elif not is_growing:
            yield entries


async def _post_all(venue: Venue, town_store: TownStore) -> SavedTown | None:
    while (saved := await town_store.load_town()) and (post := next(_posts(saved), None)):
        await _post(venue, town_store, saved, post)
    return saved


async def _post(
    venue: Venue, town_store: TownStore, saved: SavedTown, post: list[LogEntry]
) -> None:
    first, place = post[0], saved.place
    if first.kind == "speech":
        whom = f"to {first.to}, " if first.to else ""
        await venue.say(place, f"*{whom}at the {first.place}:* {first.text}", persona=first.who)
    elif first.kind == "digest":
        rests = not saved.is_running and not saved.town.is_over
        text = first.text + "\nThe town rests until `/town start`." * rests
        await venue.say(place, text, [await map_of(await town_store.world())])
    else:
        lines = [ICONS.get(each.kind, "") + describe(each) for each in post]
        await venue.say(place, "\n".join([f"**{post[-1].time}**", *lines]))
    await town_store.mark_posted(saved, post[-1].number)


async def _halt(venue: Venue, town_store: TownStore, place: Place, reason: str) -> None:
    await town_store.halt()
    try:
        await _post_all(venue, town_store)
        await venue.say(place, f"The town is paused: {reason.rstrip('.')}. `/town start` goes on.")
    except StoreError:
        raise
    except Exception as failure:
        log.warning(
            "The town of server %s is paused, and cannot post: %s", place.server_id, failure
        )
        await town_store.drop_posts()
