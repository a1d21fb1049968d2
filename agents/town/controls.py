"""Starting, pausing, stepping and stopping a server's town. The runner does the rest."""

import asyncio
import secrets
from collections.abc import Callable
from functools import partial
from pathlib import Path

from sqlalchemy import Connection

from agents.town.digest import describe_spread
from agents.town.loader import catalogue, find, load, parse
from agents.town.orders import Stop
from agents.town.storage import SavedTown, TownStore
from agents.town.workflow import Workflow, show_time
from agents.world import Refusal
from agents.world.attachments import map_of
from parley.agent import Reply, Request
from parley.approval import NotApproved, request_approval
from parley.commands import Command, Handover, Invocation, Parameter
from parley.errors import SetupError
from parley.people import Asker, Place
from parley.store import Store
from parley.store.journal import Journal

DEFAULT_TOWN = "party"
MAX_STEPS = 24
MAX_LISTED = 12
ENDING = "end the town for good, and remove its residents with their goods and memories"
NO_TOWN = "There is no town here yet: /town start founds one"


class Controls:
    def __init__(
        self,
        agent: str,
        store: Store,
        folder: Path,
        most_days: int,
        most_residents: int,
        wake: Callable[[], None],
    ) -> None:
        self._town_store = partial(TownStore, store, agent)
        self._folder = folder
        self._most_days = most_days
        self._most_residents = most_residents
        self._wake = wake

    def commands(self) -> list[Command]:
        async def start(call: Invocation) -> Reply:
            name, days = call.arguments.get("name", ""), call.arguments.get("days", 1)
            return await self.start(name, days, call.asker, call.place)

        async def step(call: Invocation) -> Reply:
            return await self.step(call.arguments.get("ticks", 1), call.asker, call.place)

        async def pause(call: Invocation) -> Reply:
            return await self.pause(call.asker, call.place)

        async def stop(call: Invocation) -> Handover:
            return Handover(Stop().written_out())

        towns = f"Which town: {', '.join(catalogue(self._folder))}"[:100]
        name = Parameter("name", towns, required=False)
        days = Parameter("days", f"How many days, up to {self._most_days}", "integer", False)
        ticks = Parameter("ticks", f"How many ticks, up to {MAX_STEPS}", "integer", False)
        return [
            Command("town start", "Found a town here, or let it go on", start, [name, days], True),
            Command("town pause", "Pause the town", pause, public=True),
            Command("town step", "Run the town for one tick", step, [ticks], public=True),
            Command("town status", "Show who is where", lambda call: self.status(call.place)),
            Command("town stop", "End the town for good", stop),
        ]

    async def start(
        self, name: str, days: int, asker: Asker, place: Place, journal: Journal | None = None
    ) -> Reply:
        try:
            path = find(name or DEFAULT_TOWN, self._folder)
            workflow = await asyncio.to_thread(load, path, path.name)
        except SetupError as error:
            return Reply(str(error), "gave_up")

        def is_meant(saved: SavedTown) -> bool:  # its file may have changed since it was founded
            return not name or saved.file == path.name

        return await self._start(workflow, path.name, is_meant, days, asker, place, journal)

    async def start_from(
        self, file: str, data: bytes, days: int, asker: Asker, place: Place, journal: Journal
    ) -> Reply:
        try:
            workflow = await asyncio.to_thread(parse, data.decode("utf-8-sig"), file)
        except UnicodeDecodeError:
            return Reply(f"{file} is not UTF-8 text. Save it again as UTF-8.", "gave_up")
        except SetupError as error:
            return Reply(str(error), "gave_up")

        def is_meant(saved: SavedTown) -> bool:
            return saved.workflow.source == workflow.source

        return await self._start(workflow, file, is_meant, days, asker, place, journal)

    async def step(
        self, ticks: int, asker: Asker, place: Place, journal: Journal | None = None
    ) -> Reply:
        def work(town_store: TownStore, connection: Connection, saved: SavedTown | None) -> str:
            if not 1 <= ticks <= MAX_STEPS:
                raise Refusal(f"A step is from 1 to {MAX_STEPS} ticks")
            saved = _require_control(saved, asker)
            _run(town_store, connection, saved, asker, saved.town.tick + ticks)
            last = saved.workflow.minute_of(saved.town.tick + ticks - 1)
            return f"The town lives through {show_time(last)}, and then waits."

        return await self._change(place, journal, work)

    async def pause(self, asker: Asker, place: Place, journal: Journal | None = None) -> Reply:
        def work(town_store: TownStore, connection: Connection, saved: SavedTown | None) -> str:
            _require_control(saved, asker)
            town_store.set(connection, until=0)
            return "The town is paused. `/town start` or `/town step` lets it go on."

        return await self._change(place, journal, work)

    async def stop(self, request: Request) -> Reply:
        """Ends the town once the person approves, even if another agent relayed the request."""
        person, place = request.person, request.place

        async def which() -> int:
            return _require_control(
                await self._town_store(place.server_id or 0).load_town(), person
            ).town.seed

        try:
            seed = await request.journal.once("town to end", which)
        except Refusal as refusal:
            return Reply(refusal.sentence, "gave_up")
        try:
            await request_approval(request.chat, ENDING, "")
        except NotApproved as denial:
            return Reply(str(denial), "gave_up")

        def work(town_store: TownStore, connection: Connection, saved: SavedTown | None) -> str:
            if (town := _require_control(saved, person).town).seed != seed:
                raise Refusal("That town has ended already, and this is a new one")
            town_store.remove_town(connection, town)
            return "The town has ended. Its residents have left, and taken their memories."

        return await self._change(place, request.journal, work)

    async def status(self, place: Place) -> Reply:
        if not (saved := await (town_store := self._town_store(place.server_id or 0)).load_town()):
            return Reply(f"{NO_TOWN}.", "gave_up")
        if not saved.is_open_to(place):
            return Reply("The town lives in a private channel, so ask there.", "gave_up")
        return Reply(_status(saved), files=[await map_of(await town_store.world())])

    async def _start(
        self,
        workflow: Workflow,
        file: str,
        is_meant: Callable[[SavedTown], bool],
        days: int,
        asker: Asker,
        place: Place,
        journal: Journal | None,
    ) -> Reply:
        def work(town_store: TownStore, connection: Connection, saved: SavedTown | None) -> str:
            if not 1 <= days <= self._most_days:
                raise Refusal(f"A town runs for 1 to {self._most_days} days at a time")
            if not saved:
                if len(workflow.characters) > self._most_residents:
                    raise Refusal(f"A town here may have at most {self._most_residents} residents")
                town_store.create_town(connection, workflow, file, place, new_seed())
            elif not is_meant(saved):
                raise Refusal("This server has another town. End that one first, with /town stop")
            ours = _require_control(town_store.read(connection), asker)
            last_day = ours.workflow.day_of(ours.town.tick) + days - 1
            _run(town_store, connection, ours, asker, ours.workflow.ticks_for(last_day))
            span = f"until {show_time(ours.workflow.ends)} on day {last_day}"
            if saved:
                return f"The town goes on in <#{ours.place.channel_id}>, {span}."
            names = ", ".join(list(workflow.characters)[:MAX_LISTED])
            return f"**{workflow.title}.** {workflow.about}\nLiving here {span}: {names}."

        return await self._change(place, journal, work)

    async def _change(
        self,
        place: Place,
        journal: Journal | None,
        work: Callable[[TownStore, Connection, SavedTown | None], str],
    ) -> Reply:
        town_store = self._town_store(place.server_id or 0)
        try:
            text = await town_store.transact(
                lambda c: work(town_store, c, town_store.read(c)), journal
            )
        except Refusal as refusal:
            return Reply(refusal.sentence, "gave_up")
        self._wake()
        # A command has no journal, and no agent behind it that would need a receipt.
        return Reply(text, receipts=text.split("\n")[-1:] if journal else ())


def new_seed() -> int:
    return secrets.randbits(30)


def _require_control(saved: SavedTown | None, asker: Asker) -> SavedTown:
    """Returns the town if the asker may control it, and raises Refusal otherwise."""
    if not saved:
        raise Refusal(NO_TOWN)
    if saved.sponsor.id not in (0, asker.id) and not asker.is_moderator:
        raise Refusal(
            f"Only {saved.sponsor.name}, who started the town, or a moderator can do that"
        )
    return saved


def _run(
    town_store: TownStore, connection: Connection, saved: SavedTown, asker: Asker, until: int
) -> None:
    if saved.town.is_over:
        raise Refusal("This town's story is over. /town stop makes room for another")
    town_store.set(connection, until=until, sponsor_id=asker.id, sponsor_name=asker.name)


def _status(saved: SavedTown) -> str:
    workflow, town = saved.workflow, saved.town
    tick = town.tick if town.agenda else max(town.tick - 1, 0)
    state = "over" if town.is_over else "running" if saved.is_running else "paused"
    lines = [
        f"**{workflow.title}** is {state}, on day {workflow.day_of(tick)} at "
        f"{show_time(workflow.minute_of(tick))}. Model calls so far: {town.calls:,}."
    ]
    for each in list(town.residents.values())[:MAX_LISTED]:
        doing = "asleep" if each.is_asleep else each.doing.activity if each.doing else "idle"
        lines.append(f"- {each.name}, at the {each.place}: {doing[:60]}")
    if unlisted := len(town.residents) - len(lines) + 1:
        lines.append(f"- and {unlisted} more")
    if known := [news for news in town.news if news.heard]:
        lines += [
            "**News**",
            *(f"- {describe_spread(news, len(town.residents))}" for news in known),
        ]
    return "\n".join(lines)
