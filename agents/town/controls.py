"""Starting, pausing, stepping and stopping a server's town. The runner does the rest."""

import asyncio
import secrets
from collections.abc import Callable
from functools import partial
from pathlib import Path

from sqlalchemy import Connection

from agents.town.digest import trace
from agents.town.keeping import Charter, Saved
from agents.town.loading import catalogue, find, load, parse
from agents.town.orders import Stop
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

FIRST_TOWN = "party"
MOST_STEPS = 24
MOST_LISTED = 12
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
        self._charter = partial(Charter, store, agent)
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
        ticks = Parameter("ticks", f"How many ticks, up to {MOST_STEPS}", "integer", False)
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
            path = find(name or FIRST_TOWN, self._folder)
            workflow = await asyncio.to_thread(load, path, path.name)
        except SetupError as error:
            return Reply(str(error), "gave_up")

        def is_meant(saved: Saved) -> bool:  # its file may have changed since it was founded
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

        def is_meant(saved: Saved) -> bool:
            return saved.workflow.source == workflow.source

        return await self._start(workflow, file, is_meant, days, asker, place, journal)

    async def step(
        self, ticks: int, asker: Asker, place: Place, journal: Journal | None = None
    ) -> Reply:
        def work(charter: Charter, connection: Connection, saved: Saved | None) -> str:
            if not 1 <= ticks <= MOST_STEPS:
                raise Refusal(f"A step is from 1 to {MOST_STEPS} ticks")
            saved = _theirs(saved, asker)
            _run(charter, connection, saved, asker, saved.town.tick + ticks)
            last = saved.workflow.minute_of(saved.town.tick + ticks - 1)
            return f"The town lives through {show_time(last)}, and then waits."

        return await self._change(place, journal, work)

    async def pause(self, asker: Asker, place: Place, journal: Journal | None = None) -> Reply:
        def work(charter: Charter, connection: Connection, saved: Saved | None) -> str:
            _theirs(saved, asker)
            charter.set(connection, until=0)
            return "The town is paused. `/town start` or `/town step` lets it go on."

        return await self._change(place, journal, work)

    async def stop(self, request: Request) -> Reply:
        """Asks the person first, whoever passed the request on."""
        person, place = request.person, request.place

        async def which() -> int:
            return _theirs(await self._charter(place.server_id or 0).look(), person).town.seed

        try:
            seed = await request.journal.once("town to end", which)
        except Refusal as refusal:
            return Reply(refusal.sentence, "gave_up")
        try:
            await request_approval(request.chat, ENDING, "")
        except NotApproved as denial:
            return Reply(str(denial), "gave_up")

        def work(charter: Charter, connection: Connection, saved: Saved | None) -> str:
            if (town := _theirs(saved, person).town).seed != seed:
                raise Refusal("That town has ended already, and this is a new one")
            charter.dissolve(connection, town)
            return "The town has ended. Its residents have left, and taken their memories."

        return await self._change(place, request.journal, work)

    async def status(self, place: Place) -> Reply:
        if not (saved := await (charter := self._charter(place.server_id or 0)).look()):
            return Reply(f"{NO_TOWN}.", "gave_up")
        if not saved.is_open_to(place):
            return Reply("The town lives in a private channel, so ask there.", "gave_up")
        return Reply(_status(saved), files=[await map_of(await charter.world())])

    async def _start(
        self,
        workflow: Workflow,
        file: str,
        is_meant: Callable[[Saved], bool],
        days: int,
        asker: Asker,
        place: Place,
        journal: Journal | None,
    ) -> Reply:
        def work(charter: Charter, connection: Connection, saved: Saved | None) -> str:
            if not 1 <= days <= self._most_days:
                raise Refusal(f"A town runs for 1 to {self._most_days} days at a time")
            if not saved:
                if len(workflow.cast) > self._most_residents:
                    raise Refusal(f"A town here may have at most {self._most_residents} residents")
                charter.found(connection, workflow, file, place, new_seed())
            elif not is_meant(saved):
                raise Refusal("This server has another town. End that one first, with /town stop")
            ours = _theirs(charter.read(connection), asker)
            last_day = ours.workflow.day_of(ours.town.tick) + days - 1
            _run(charter, connection, ours, asker, ours.workflow.ticks_for(last_day))
            span = f"until {show_time(ours.workflow.ends)} on day {last_day}"
            if saved:
                return f"The town goes on in <#{ours.place.channel_id}>, {span}."
            names = ", ".join(list(workflow.cast)[:MOST_LISTED])
            return f"**{workflow.title}.** {workflow.about}\nLiving here {span}: {names}."

        return await self._change(place, journal, work)

    async def _change(
        self,
        place: Place,
        journal: Journal | None,
        work: Callable[[Charter, Connection, Saved | None], str],
    ) -> Reply:
        charter = self._charter(place.server_id or 0)
        try:
            text = await charter.transact(lambda c: work(charter, c, charter.read(c)), journal)
        except Refusal as refusal:
            return Reply(refusal.sentence, "gave_up")
        self._wake()
        return Reply(text)


def new_seed() -> int:
    return secrets.randbits(30)


def _theirs(saved: Saved | None, asker: Asker) -> Saved:
    if not saved:
        raise Refusal(NO_TOWN)
    if saved.sponsor.id not in (0, asker.id) and not asker.is_moderator:
        raise Refusal(
            f"Only {saved.sponsor.name}, who started the town, or a moderator can do that"
        )
    return saved


def _run(charter: Charter, connection: Connection, saved: Saved, asker: Asker, until: int) -> None:
    if saved.town.is_over:
        raise Refusal("This town's story is over. /town stop makes room for another")
    charter.set(connection, until=until, sponsor_id=asker.id, sponsor_name=asker.name)


def _status(saved: Saved) -> str:
    workflow, town = saved.workflow, saved.town
    tick = town.tick if town.agenda else max(town.tick - 1, 0)
    state = "over" if town.is_over else "running" if saved.is_running else "paused"
    lines = [
        f"**{workflow.title}** is {state}, on day {workflow.day_of(tick)} at "
        f"{show_time(workflow.minute_of(tick))}. Model calls so far: {town.calls:,}."
    ]
    for each in list(town.residents.values())[:MOST_LISTED]:
        doing = "asleep" if each.is_asleep else each.doing.activity if each.doing else "idle"
        lines.append(f"- {each.name}, at the {each.place}: {doing[:60]}")
    if unlisted := len(town.residents) - len(lines) + 1:
        lines.append(f"- and {unlisted} more")
    if known := [news for news in town.news if news.heard]:
        lines += ["**News**", *(f"- {trace(news, len(town.residents))}" for news in known)]
    return "\n".join(lines)
