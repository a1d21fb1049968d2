"""An owner's agents, written against the manual of release a3fb138.

They use each Python name that the manual shows or needs. Owners do not rewrite their files when
they upgrade, so if a test of this file fails, mend Parley and leave the file as it is.
"""

import asyncio
import io
import json
from contextlib import suppress

from agents.society import RolePlaying, RoleType
from agents.world import (
    MONEY,
    Goods,
    Party,
    Refusal,
    Thing,
    World,
    Worlds,
    drawing,
    new_world,
    rules,
    trade,
)
from parley.agent import Agent, Button, File, Reply, Request
from parley.commands import Command, Handover, Invocation, Parameter
from parley.errors import CallFailed
from parley.memory import Cue, Memory, Note
from parley.roster import Entry, Options
from parley.settings import Settings
from parley.store import Store

CENTURY = 100 * 365 * 86_400


def shout(text: str) -> str:
    """Repeats the words loudly."""
    return text.upper()


async def count_words(text: str) -> int:
    """Counts words."""
    return len(text.split())


def roll(count: int = 1, sides: int = 6) -> list:
    """Rolls loaded dice."""
    if not 0 < count <= 100:
        raise ValueError("I roll from 1 to 100 dice.")
    return [sides] * count


def sign(text: str, request) -> File:
    """Signs a note."""
    return File("note.txt", f"{text}, from {request.asker.name}".encode())


class Tally:
    """Counts requests."""

    def __init__(self):
        self.count = 0

    def respond(self, text: str) -> dict:
        self.count += 1
        return {text: self.count}


class Parrot:
    """Repeats the words."""

    def __call__(self, text: str) -> Reply:
        return Reply(text)


class GrocerOptions(Options):
    greeting: str = "Hello"


class Grocer(Agent):
    """Keeps a shop. The first word of a request says what to do."""

    example = "greet"
    default_time_limit = 300
    requests_per_person = 2
    leads = False
    options_type = GrocerOptions

    def __init__(self, entry: Entry, settings: Settings, store: Store) -> None:
        super().__init__(entry, settings, store)
        self.options = entry.read_options(GrocerOptions)
        self.store = store
        self.memory = Memory(self.name, settings, store, patience=1)
        self.worlds = Worlds(store)
        self.openings = asyncio.Queue()

    async def respond(self, request: Request) -> Reply:
        verb, _, rest = request.text.partition(" ")
        try:
            reply = await getattr(self, f"do_{verb}")(request, rest)
        except (Refusal, CallFailed) as refusal:
            return Reply(f"No: {refusal}", status="gave_up")
        return reply if isinstance(reply, Reply) else Reply(json.dumps(reply))

    def commands(self):
        parameters = [
            Parameter("item", "What to order.", choices=["bread", "cheese"]),
            Parameter("count", "How many.", type="integer", required=False),
        ]
        flags = {"public": True, "moderators_only": False, "in_dms": False}
        return [
            self.memory.command(),
            Command("shop order", "Orders goods.", self.order, parameters=parameters, **flags),
            Command(name="shop greet", description="Says hello.", run=self.hand_over),
        ]

    async def order(self, invocation: Invocation) -> Reply:
        count, item = invocation.arguments.get("count", 1), invocation.arguments["item"]
        self.openings.put_nowait((invocation.place, invocation.asker))
        return Reply(f"{invocation.asker.name} orders {count} {item}.")

    async def hand_over(self, invocation: Invocation) -> Handover:
        return Handover(text="greet")

    async def background(self, venue) -> None:
        while True:
            place, person = await self.openings.get()
            if await venue.hold("deliveries", place):
                budget = await venue.budget(place, person, seconds=60)
                await budget.check()
                await venue.say(place, f"A parcel for {person.name}.", files=[], persona="Porter")

    async def close(self) -> None:
        await self.memory.close()

    async def do_greet(self, request, _):
        return Reply(
            text=f"{self.options.greeting}, {request.person.name}. {self.description}",
            files=[File(name="hours.txt", data=b"9 to 5")],
            transcript={"greeted": request.person.name},
            buttons=[Button(label="Look", text="look")],
        )

    async def do_look(self, request, _):
        asker, place = request.asker, request.place
        return {
            "id": request.id,
            "asker": [asker.id, asker.name, asker.agent, asker.is_moderator, [*asker.role_ids]],
            "place": [place.server_id, place.channel_id, place.parent_id, place.private_to],
            "history": [[e.question, e.answer[:5], e.transcript] for e in request.history],
            "files": [
                [file.name, file.size, file.content_type[:10], (await file.read()).decode()]
                for file in request.files
            ],
            "time_limit": self.time_limit,
        }

    async def do_consult(self, request, name):
        peers = await request.chat.peers()
        await request.chat.say("One moment.", files=[File("wait.txt", b"...")], persona="Clerk")
        result = await request.chat.ask(name, "An order", thought="It needs signing.")
        return {
            "peers": [[p.name, p.kind, p.description, p.absence, p.example] for p in peers],
            "text": result.text,
            "files": [(await file.read()).decode() for file in result.files],
        }

    async def do_remember(self, request, text):
        await self.memory.remember(request, text, importance=0.9)
        return Reply("Kept.")

    async def do_recall(self, request, text):
        return {
            "mine": await self.memory.recall(request, text),
            "anyone's": await self.memory.recall(request, text, limit=1, anyone=True),
        }

    async def do_note(self, request, text):
        shelf = self.memory.shelf(request.place)

        def write(connection):
            first = shelf.add(connection, Note(text, people=[request.person.id], importance=0.7))
            shelf.add(connection, Note(f"So: {text}", sources=[first], continues=True))

        await self.store.database.transact(write, shelf.lock)
        found = await self.memory.search(shelf, Cue(text, limit=5))
        cosines = await self.memory.similarities(text, [text])
        return {
            "found": sorted([each.text, [*each.people]] for each in found if each.id and each.at),
            "similar": cosines is None or cosines[0] > 0.99,
        }

    async def do_sell(self, request, _):
        """All that it does before the click must outlast a restart, and not be done again."""

        def pick_apples(world):
            rules.settle(world, self.name, "village", role="grocer", holdings={MONEY: 100})
            rules.go_to(world, self.name, "forest")
            rules.take(world, self.name, Goods("apples", 5))

        async def receipt():
            return f"Receipt {request.id}"

        await self.worlds.change(request.place.server_id, pick_apples, request.journal)
        await self.memory.remember(request, f"{request.person.name} shops for apples")
        heading = await request.journal.once("receipt", receipt)
        wrappings = ["Bag", "Box"]
        index = await request.chat.choose("How shall I wrap them?", wrappings, seconds=CENTURY)
        world = await self.worlds.snapshot(request.place.server_id)
        apples = world.ledger.amount(self.name, "apples")
        return Reply(f"{heading}: {apples} apples in a {wrappings[index].lower()}.")

    async def do_haggle(self, request, _):
        server, me = request.place.server_id, Party(self.name, self.name)

        def haggle(world):
            rules.settle(world, self.name, "trade centre", holdings={"bread": 3})
            buyer = trade.party_of(world, request.asker)
            bread = Goods("bread", 1)
            trade.offer(world, me, buyer, bread, Goods(MONEY, 900))
            trade.decline(world, buyer, me)
            trade.offer(world, me, buyer, bread, Goods(MONEY, 500))
            trade.withdraw(world, me.account, buyer.account)
            none_stands = trade.standing(world, me.account, buyer.account) is None
            trade.offer(world, me, buyer, give=bread, want=Goods(MONEY, 250))
            offer = trade.standing(world, me.account, buyer.account)
            trade.accept(world, buyer, me, id=offer.id)
            terms = [offer.maker.name, offer.taker.name, offer.give.item, offer.want.amount]
            return [none_stands, terms, world.ledger.holdings(buyer.account)]

        def overreach(world):
            rules.drop(world, self.name, Goods("bread", 1))
            raise Refusal("on second thoughts")

        outcome = await self.store.database.transact(
            lambda connection: self.worlds.apply(connection, server, haggle),
            self.worlds.lock(server),
        )
        with suppress(Refusal):
            await self.worlds.change(server, overreach)
        return [*outcome, (await self.worlds.snapshot(server)).ledger.amount(self.name, "bread")]

    async def do_draw(self, request, _):
        world = new_world(seed=1, now=0)
        start = rules.settle(world, self.name, "farm").tile
        route = [start, rules.step(world, self.name, "right")]
        image = await asyncio.to_thread(drawing.draw, world)
        image.save(drawn := io.BytesIO(), "BMP")
        files = [
            File("map.png", await asyncio.to_thread(drawing.png, world)),
            File("walk.gif", await asyncio.to_thread(drawing.gif, world, self.name, route)),
            File("corner.bmp", drawn.getvalue()[:100]),
        ]
        return Reply("Drawn.", files=files)


# With this file among the kinds, `kind: owner` is a grocer too.
AGENT = Grocer


def move_in(entry: Entry, world: World) -> None:
    rules.settle(world, entry.name, "village", holdings={"cheese": 7})


def a_day_in_a_private_world() -> dict:
    world: World = new_world(7, 0)
    x, y = rules.settle(world, "ann", "farm", holdings={"wood": 2}).tile
    rules.settle(world, "ben", "farm")
    rules.talk(world, "ann", "Good morning", volume="shout")
    heard = [(speech.speaker, speech.content) for speech in rules.heard(world, "ben")]
    near = [other.name for other in world.near("ann", 3)]
    rules.step(world, "ann", "right")
    rules.walk(world, "ann", path := world.path((x + 1, y), (x + 1, y + 2)))
    rules.drop(world, "ann", Goods("wood", 2))
    lying = [(thing.item, thing.amount, thing.owner) for thing in world.things_at(path[-1])]
    rules.take(world, "ann", Goods(item="wood", amount=1))
    rules.put(world, Thing("fence", (x - 2, y - 2), solid=True))
    rules.add_place(world, "bakery", parent="village", usage="Bread is baked here.")
    rules.add_place(world, "kitchen", "bakery")
    rules.go_to(world, "ben", "kitchen")
    world.clock.advance(3600)
    return {
        "heard": heard,
        "near": near,
        "steps": len(path),
        "lying": lying,
        "holdings": world.ledger.holdings("ann"),
        "obstacle": world.obstacle((x - 2, y - 2)),
        "place": world.place("kitchen").path,
        "rooms": [place.name for place in world.places_in("village/bakery")],
        "ben is in": world.place_of("ben").name,
        "now": world.clock.now,
    }


def plan_a_trip() -> tuple[RolePlaying, list, dict]:
    """The manual's example, which takes its settings from the environment."""
    session = RolePlaying(
        "Plan a trip to the past.",
        with_task_specify=True,
        user_role_name="Aspiring Time Traveller",
        assistant_role_name="Experimental Physicist",
    )
    message, said = session.init_chat(), []
    while True:
        assistant, user = session.step(message)
        assert (user.msg.role_type, assistant.msg.role_type) == (RoleType.USER, RoleType.ASSISTANT)
        said += [(side.msg.role_name, side.msg.content) for side in (user, assistant)]
        if user.terminated:
            return session, said, user.info
        message = assistant.msg


async def steer_a_trip(settings: Settings, choose, critic: str) -> tuple[RolePlaying, dict]:
    session = RolePlaying(
        task_prompt="Plan a trip to the past.",
        task_specify_agent_kwargs={"model_type": "specifying"},
        task_planner_agent_kwargs={"model_type": "planning"},
        user_agent_kwargs={"model_type": "instructing"},
        assistant_agent_kwargs={"model_type": "solving"},
        critic_kwargs={"model_type": "judging"},
        with_task_planner=True,
        with_critic_in_the_loop=True,
        critic_role_name=critic,
        choose=choose,
        round_limit=5,
        token_limit=50_000,
        guards=False,
        settings=settings,
    )
    await session.ainit_chat()
    await session.astep("Travel light.")
    session.stop()
    assistant, _ = await session.astep("")
    return session, assistant.info
