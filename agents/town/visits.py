"""What people can do in a town: interview a resident, tell them news, or make something happen."""

import re
from collections.abc import Callable, Iterable
from functools import partial

from sqlalchemy import Connection

from agents.town.controls import NO_TOWN
from agents.town.keeping import Charter, Saved
from agents.town.mind import ModelMind, shelf_of
from agents.town.scene import Scene
from agents.town.state import Derived
from agents.town.workflow import Step
from agents.world import Refusal, World
from parley.agent import Reply, Request
from parley.budget import Budget
from parley.commands import Command, Handover, Invocation, Parameter
from parley.memory import Cue, Memory, Note
from parley.memory.shelf import kept_to
from parley.model import Model
from parley.store import Store

LONGEST = 500
EVENT = re.compile(
    r"event\b(?:\s+(?:at|in)\s+(?P<place>[^:]{1,60})(?=:))?\s*:?(?P<text>.*)", re.I | re.S
)
ADDRESS = re.compile(r"(?P<verb>tell|ask|interview)\s+|(?:hi|hey|hello),?\s+", re.I)
FIRST_PERSON = re.compile(r"\b(?:I|me|my|we|our)\b", re.I)
INTERVIEW = Step.model_validate(
    {"prompt": "interview", "answer": {"text": "text"}, "form": '{{ name }}: "<text>"'}
)


class Visits:
    def __init__(self, agent: str, store: Store, model: Model, memory: Memory) -> None:
        self._charter = partial(Charter, store, agent)
        self._model = model
        self._memory = memory

    def commands(self) -> list[Command]:
        async def interview(call: Invocation) -> Handover:
            return Handover("ask {resident}: {question}".format_map(call.arguments))

        async def tell(call: Invocation) -> Handover:
            return Handover("tell {resident}: {news}".format_map(call.arguments))

        async def event(call: Invocation) -> Handover:
            where = f" at {call.arguments['place']}" if "place" in call.arguments else ""
            return Handover(f"event{where}: {call.arguments['what']}")

        who = Parameter("resident", "The resident's name")
        question, news = (
            Parameter("question", "What to ask"),
            Parameter("news", "What to tell them"),
        )
        what = Parameter("what", "What happens")
        place = Parameter("place", "Where; everywhere by default", required=False)
        return [
            Command("town interview", "Ask a resident something", interview, [who, question]),
            Command("town tell", "Tell a resident some news", tell, [who, news]),
            Command("town event", "Make something happen", event, [what, place]),
        ]

    async def receive(self, request: Request) -> Reply | None:
        """None if the request is none of the three."""
        charter, text = self._charter(request.place.server_id or 0), request.text.strip()
        address, event = ADDRESS.match(text), EVENT.fullmatch(text)
        verb = (address["verb"] or "").lower() if address else ""
        if not (saved := await charter.look()):
            return Reply(f"{NO_TOWN}.", "gave_up") if event or verb else None
        try:
            if not saved.is_open_to(request.place):
                raise Refusal("The town lives in a private channel, so ask there")
            if len(text) > LONGEST:
                raise Refusal(
                    f"That is longer than the {LONGEST} characters that a resident takes in"
                )
            if event:
                return await _enter(
                    charter, request, partial(_happen, event["place"], event["text"])
                )
            names = saved.town.residents
            name, words = addressed(text[address.end() if address else 0 :], names)
            if name and verb == "tell":
                return await _enter(
                    charter, request, partial(_tell, name, words, request.person.name)
                )
            if name:
                return await self._interview(charter, saved, request, name, words or "Hello.")
            if name := _last_interviewed(request, names) or _only_one_named(text, names):
                return await self._interview(charter, saved, request, name, text)
            if verb:
                raise Refusal(f"Say which resident you mean: {', '.join(list(names)[:20])}")
        except Refusal as refusal:
            return Reply(refusal.sentence, "gave_up")
        return None

    async def _interview(
        self, charter: Charter, saved: Saved, request: Request, name: str, question: str
    ) -> Reply:
        """What is said is remembered, and kept to the place where it was said."""
        person, private_to = request.person, kept_to(request.place)
        scene = Scene(saved.workflow, saved.town, await charter.world(), name, people={person.id})

        async def budget() -> Budget:
            return request.budget

        mind = ModelMind(self._model, self._memory, charter.shelf, budget)
        cue = Cue(question, private_to=private_to)
        if not (
            answers := await mind.ask(scene, INTERVIEW, cue, question=question, visitor=person.name)
        ):
            return Reply(f"I could not read the model's answer for {name}. Ask again.", "gave_up")
        lines = f"{person.name}: {question}", f"{name}: {answers[0]['text']}"

        def remember(connection: Connection) -> None:
            if (now := charter.read(connection)) and now.town.seed == saved.town.seed:
                about, at = sorted(scene.people), scene.world.clock.now
                for number, line in enumerate(lines):
                    note = Note(line, about, private_to, 0.6, at, continues=number > 0)
                    shelf_of(charter.shelf, name).add(connection, note)
                # So that /forget changes the town, and a turn that recalled this is not saved.
                if (visitor := Derived(people=[person.id])) not in now.town.visitors:
                    now.town.visitors.append(visitor)
                    charter.save(connection, Scene(now.workflow, now.town, scene.world), now)

        await charter.transact(remember, request.journal)
        return Reply(f"**{name}:** {answers[0]['text']}")


def addressed(text: str, names: Iterable[str]) -> tuple[str | None, str]:
    """Whose name, or a word of it that is theirs alone, begins the text; and the rest of it."""
    words = [(word, name) for name in names for word in name.split() if word.isalpha()]
    unique = [pair for pair in words if sum(word == pair[0] for word, _ in words) == 1]
    for called, name in sorted([*((n, n) for n in names), *unique], key=lambda pair: -len(pair[0])):
        if found := re.match(rf"@?{re.escape(called)}(?![\w'’])[\s,:]*", text, re.I):
            return name, text[found.end() :]
    return None, text


def _last_interviewed(request: Request, names: Iterable[str]) -> str | None:
    last = request.history[-1].answer if request.history else ""
    return next((name for name in names if last.startswith(f"**{name}:**")), None)


def _only_one_named(text: str, names: Iterable[str]) -> str | None:
    named = [name for name in names if re.search(rf"\b{re.escape(name)}\b", text, re.I)]
    return named[0] if len(named) == 1 else None


async def _enter(charter: Charter, request: Request, deed: Callable[[Scene], str]) -> Reply:
    def work(connection: Connection) -> str:
        if not (saved := charter.read(connection)):
            raise Refusal(NO_TOWN)
        if kept_to(request.place) not in (0, saved.town.private_to):
            raise Refusal("Residents pass on what they learn, so say that where the town lives")
        world: World = charter.apply(connection, lambda world: world)
        outcome = deed(
            scene := Scene(saved.workflow, saved.town, world, people={request.person.id})
        )
        charter.save(connection, scene, saved)
        return outcome + ("" if saved.is_running else " The town is not running: try `/town step`.")

    return Reply(await charter.transact(work, request.journal))


def _tell(name: str, words: str, teller: str, scene: Scene) -> str:
    if not (news := re.sub(r"^that\b", "", words, flags=re.I).strip()):
        raise Refusal(f"Say what the news is, as in `tell {name} that the bridge is down`")
    if FIRST_PERSON.search(news):  # or the resident would take it to be about themselves
        news = f"{teller} says: {news}"
    scene.hear(name, scene.add_news(news[0].upper() + news[1:], f"told by {teller}"))
    return f"{name} has heard it, and may pass it on."


def _happen(place: str | None, text: str, scene: Scene) -> str:
    if not text.strip():
        raise Refusal("Say what happens, as in `event at the cafe: a dog runs in`")
    scene.add_event(text.strip(), place and scene.place_named(place))
    return "Those who are there in the next three hours will notice."
