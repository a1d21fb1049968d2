"""Runs towns in the background. Each task is saved, so a restart repeats at most one."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import AsyncExitStack, suppress
from functools import partial
from itertools import groupby

from agents.town.digest import describe
from agents.town.keeping import Charter, Saved, busy_places
from agents.town.mind import ModelMind
from agents.town.simulation import advance
from agents.town.state import Happening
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

LOOK_EVERY = 2  # seconds, for what another copy of the bot was asked
MARKS = {"event": "⚡ ", "trade": "🤝 ", "thought": "💭 "}


class Runner:
    def __init__(
        self, agent: str, store: Store, model: Model, memory: Memory, pace: float, seconds: float
    ) -> None:
        """`pace` is the rest after a tick, and `seconds` the most that one task may take."""
        self._agent = agent
        self._store = store
        self._mind = partial(ModelMind, model, memory)
        self._pace = pace
        self._seconds = seconds
        self._woken = asyncio.Event()

    def wake(self) -> None:
        self._woken.set()

    async def run(self, venue: Venue) -> None:
        tending: dict[int | None, asyncio.Task[None]] = {}
        async with asyncio.TaskGroup() as tasks:
            while True:
                self._woken.clear()
                with suppress(StoreError):
                    for place in await busy_places(self._store, self._agent):
                        if place.server_id not in tending or tending[place.server_id].done():
                            tending[place.server_id] = tasks.create_task(self._tend(venue, place))
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._woken.wait(), LOOK_EVERY)

    async def _tend(self, venue: Venue, place: Place) -> None:
        charter = Charter(self._store, self._agent, place.server_id or 0)
        with suppress(StoreError):  # it is taken up again when the store is back
            try:
                while await venue.hold("town", place) and await self._go_on(venue, charter):
                    pass
            except StoreError:
                raise
            except (CallFailed, LimitReached, ModelError, SetupError) as trouble:
                await _halt(venue, charter, place, str(trouble))
            except Exception:
                log.exception("The town of server %s failed", place.server_id)
                await _halt(venue, charter, place, "something went wrong, which is in my log")

    async def _go_on(self, venue: Venue, charter: Charter) -> bool:
        """Posts what is waiting, and does a task. False once the town is not running."""
        if not (saved := await _post_all(venue, charter)):
            return False
        if not saved.is_running:
            await charter.mark_posted(saved, saved.town.logged)  # what is left was forgotten
            return False
        await self._do_task(venue, charter, saved)
        town = saved.town
        time = show_time(saved.workflow.minute_of(town.tick - 1))
        if not town.agenda and town.log and town.log[-1].time == time:
            await self._rest(venue, charter)
        return True

    async def _do_task(self, venue: Venue, charter: Charter, saved: Saved) -> None:
        async with AsyncExitStack() as stack:
            budgets: list[Budget] = []

            async def budget() -> Budget:
                """Most tasks call no model, and need none."""
                if not budgets:
                    budgets.append(await venue.budget(saved.place, saved.sponsor, self._seconds))
                    await stack.enter_async_context(budgets[0].watch())
                return budgets[0]

            mind = self._mind(charter.shelf, budget)
            scene = await advance(saved.workflow, saved.town, await charter.world(), mind)
        await charter.transact(lambda connection: charter.save(connection, scene, saved))

    async def _rest(self, venue: Venue, charter: Charter) -> None:
        """Gives people time to read the tick. A new order ends it."""
        if not (saved := await _post_all(venue, charter)) or not saved.is_running:
            return
        with suppress(TimeoutError):
            async with asyncio.timeout(self._pace):
                while (now := await charter.look()) and now.until == saved.until:  # noqa: ASYNC110
                    await asyncio.sleep(LOOK_EVERY / 2)


def _posts(saved: Saved) -> Iterator[list[Happening]]:
    """What is not yet posted, a message at a time. A tick's narration is gathered into one."""
    waiting = [each for each in saved.town.log if each.number > saved.posted]
    for alone, group in groupby(waiting, lambda each: each.kind in ("speech", "digest")):
        happenings = list(group)
        is_growing = saved.is_running and saved.town.agenda and happenings[-1] is waiting[-1]
        if alone:
            yield from ([each] for each in happenings)
        elif not is_growing:
            yield happenings


async def _post_all(venue: Venue, charter: Charter) -> Saved | None:
    while (saved := await charter.look()) and (post := next(_posts(saved), None)):
        await _post(venue, charter, saved, post)
    return saved


async def _post(venue: Venue, charter: Charter, saved: Saved, post: list[Happening]) -> None:
    first, place = post[0], saved.place
    if first.kind == "speech":
        whom = f"to {first.to}, " if first.to else ""
        await venue.say(place, f"*{whom}at the {first.place}:* {first.text}", persona=first.who)
    elif first.kind == "digest":
        rests = not saved.is_running and not saved.town.is_over
        text = first.text + "\nThe town rests until `/town start`." * rests
        await venue.say(place, text, [await map_of(await charter.world())])
    else:
        lines = [MARKS.get(each.kind, "") + describe(each) for each in post]
        await venue.say(place, "\n".join([f"**{post[-1].time}**", *lines]))
    await charter.mark_posted(saved, post[-1].number)


async def _halt(venue: Venue, charter: Charter, place: Place, reason: str) -> None:
    await charter.halt()
    try:
        await _post_all(venue, charter)
        await venue.say(place, f"The town is paused: {reason.rstrip('.')}. `/town start` goes on.")
    except StoreError:
        raise
    except Exception as failure:
        log.warning(
            "The town of server %s is paused, and cannot post: %s", place.server_id, failure
        )
        await charter.drop_posts()
