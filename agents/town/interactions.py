"""What people can do in a town: interview a resident, tell them news, or make something happen."""

from collections.abc import Callable
from functools import partial

from sqlalchemy import Connection

from agents.town.controls import NO_TOWN
from agents.town.orders import Event, Interview, Tell
from agents.town.responder import ModelResponder, shelf_of
from agents.town.scene import Scene, match_name
from agents.town.state import Derived
from agents.town.storage import SavedTown, TownStore
from agents.town.workflow import Step
from agents.world import Refusal, World
from parley.agent import Reply, Request
from parley.budget import Budget
from parley.commands import Command, Handover, Invocation, Parameter
from parley.memory import Cue, Memory, Note
from parley.memory.shelf import private_channel_id
from parley.model import Model
from parley.store import Store
from react.orders import Call

MAX_TEXT_LENGTH = 500
INTERVIEW = Step.model_validate({"prompt": "interview", "answer": {"text": "text"}})


class Interactions:
    def __init__(self, agent: str, store: Store, model: Model, memory: Memory) -> None:
        self._town_store = partial(TownStore, store, agent)
        self._model = model
        self._memory = memory

    def commands(self) -> list[Command]:
        async def hand_over(kind: type[Call], call: Invocation) -> Handover:
            return Handover(kind(**call.arguments).written_out())

        interview, tell, event = (partial(hand_over, kind) for kind in (Interview, Tell, Event))
        who = Parameter("resident", "The resident's name")
        question = Parameter("question", "What to ask")
        news = Parameter("news", "What to tell them")
        what = Parameter("what", "What happens")
        place = Parameter("place", "Where; everywhere by default", required=False)
        return [
            Command("town interview", "Ask a resident something", interview, [who, question]),
            Command("town tell", "Tell a resident some news", tell, [who, news]),
            Command("town event", "Make something happen", event, [what, place]),
        ]

    async def receive(self, order: Interview | Tell | Event, request: Request) -> Reply:
        town_store = self._town_store(request.place.server_id or 0)
        try:
            if not (saved := await town_store.load_town()):
                raise Refusal(NO_TOWN)
            if not saved.is_open_to(request.place):
                raise Refusal("The town lives in a private channel, so ask there")
            if max(map(len, order.model_dump().values())) > MAX_TEXT_LENGTH:
                raise Refusal(
                    f"That is longer than the {MAX_TEXT_LENGTH} characters that a resident takes in"
                )
            if isinstance(order, Event):
                return await _change_town(town_store, request, partial(_add_event, order))
            if not (name := match_name(order.resident, names := list(saved.town.residents))):
                raise Refusal(f"Say which resident you mean: {', '.join(names[:20])}")
            if isinstance(order, Tell):
                tell = partial(_tell, name, order.news.strip(), request.person.name)
                return await _change_town(town_store, request, tell)
            return await self._interview(
                town_store, saved, request, name, order.question or "Hello."
            )
        except Refusal as refusal:
            return Reply(refusal.sentence, "gave_up")

    async def _interview(
        self, town_store: TownStore, saved: SavedTown, request: Request, name: str, question: str
    ) -> Reply:
        """The resident remembers the interview. One in a private channel is recalled only there."""
        person, private_to = request.person, private_channel_id(request.place)
        scene = Scene(
            saved.workflow, saved.town, await town_store.world(), name, people={person.id}
        )

        async def budget() -> Budget:
            return request.budget

        responder = ModelResponder(self._model, self._memory, town_store.shelf, budget)
        cue = Cue(question, private_to=private_to)
        if not (
            answers := await responder.ask(
                scene, INTERVIEW, cue, question=question, visitor=person.name
            )
        ):
            return Reply(f"I could not read the model's answer for {name}. Ask again.", "gave_up")
        lines = f"{person.name}: {question}", f"{name}: {answers[0]['text']}"

        def remember(connection: Connection) -> None:
            if (now := town_store.read(connection)) and now.town.seed == saved.town.seed:
                about, at = sorted(scene.people), scene.world.clock.now
                for number, line in enumerate(lines):
                    note = Note(line, about, private_to, 0.6, at, continues=number > 0)
                    shelf_of(town_store.shelf, name).add(connection, note)
                # Listing the visitor makes /forget change the town's state, so that a turn in
                # progress that recalled this interview is not saved.
                if (visitor := Derived(people=[person.id])) not in now.town.visitors:
                    now.town.visitors.append(visitor)
                    town_store.save(connection, Scene(now.workflow, now.town, scene.world), now)

        await town_store.transact(remember, request.journal)
        return Reply(f"**{name}:** {answers[0]['text']}")


async def _change_town(
    town_store: TownStore, request: Request, change: Callable[[Scene], str]
) -> Reply:
    def work(connection: Connection) -> str:
        if not (saved := town_store.read(connection)):
            raise Refusal(NO_TOWN)
        if private_channel_id(request.place) not in (0, saved.town.private_to):
            raise Refusal("Residents pass on what they learn, so say that where the town lives")
        world: World = town_store.apply(connection, lambda world: world)
        outcome = change(
            scene := Scene(saved.workflow, saved.town, world, people={request.person.id})
        )
        town_store.save(connection, scene, saved)
        return outcome + ("" if saved.is_running else " The town is not running: try `/town step`.")

    return Reply(await town_store.transact(work, request.journal))


def _tell(name: str, text: str, teller: str, scene: Scene) -> str:
    if not text:
        raise Refusal(f"Say what the news is, as in `tell {name} that the bridge is down`")
    news = scene.add_news(text[0].upper() + text[1:], f"told by {teller}")
    news.teller = teller
    scene.hear(name, news)
    return f"{name} has heard it, and may pass it on: “{news.text}”"


def _add_event(event: Event, scene: Scene) -> str:
    if not (text := event.what.strip()):
        raise Refusal("Say what happens, as in `event at the cafe: a dog runs in`")
    scene.add_event(text, place := scene.place_named(event.place) if event.place else None)
    who = f"Those who are at the {place}" if place else "All who are awake"
    return f"{who} in the next three hours will notice: “{text}”"
