"""What templates can read. Lists have the most useful first, since a budget cuts from the end."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

from agents.town.answer_shapes import FREE_TEXT, FreeText
from agents.town.scene import Scene
from agents.town.state import Derived, DerivedText, Fact
from agents.town.templates import Template, template
from agents.town.workflow import DAY, show_time
from agents.world import MONEY
from agents.world.goods import listed
from parley.memory.words import stems

MAX_ITEMS = 12
MAX_OPTIONS = 40
CHARACTERS_PER_TOKEN = 3.5  # on the low side for English, so that a prompt errs short
MIN_CUT_LENGTH = 24

Variables = dict[str, Callable[[Scene], Any]]


def focus(scene: Scene) -> str:
    """Returns text about the actor's current concerns, by which memories and facts are chosen."""
    if not scene.actor:
        return scene.workflow.about
    plan = scene.due_entry or scene.me.doing
    cues = [*map(str, scene.said[-2:]), scene.partner, plan.activity if plan else ""]
    return " ".join(filter(None, cues)) or " ".join(
        scene.workflow.characters[scene.actor].motivations
    )


def _relevant_facts(graph: list[Fact], scene: Scene) -> list[Fact]:
    """Ranks facts: those that share words with the focus, their neighbours, then the newest."""
    wanted = stems(f"{focus(scene)} {scene.me.place if scene.actor else ''}")
    ends = [stems(f"{fact.subject} {fact.object}") for fact in graph]
    reached = set().union(*(each for each in ends if each & wanted))
    ranks = [(len(each & wanted), bool(each & reached), n) for n, each in enumerate(ends)]
    return [graph[n] for *_, n in sorted(ranks, reverse=True)[:MAX_ITEMS]]


def _schedule(scene: Scene) -> list[DerivedText]:
    now, due = scene.since_waking(scene.minute), scene.due_entry
    ahead = [p for p in scene.me.schedule if p is due or scene.since_waking(p.at) > now]
    return [
        DerivedText(f"{show_time(p.at)} {p.place}: {p.activity}", people=p.people) for p in ahead
    ]


def _surroundings(scene: Scene) -> list[DerivedText]:
    """Describes the actor's place and what is in it, and then the rest of the tree of places."""
    here, paths = scene.me.place, scene.town.places
    objects = scene.objects(here)
    things = [f"{name} ({state})" for name, state in objects.items()]
    things += [each.name for each in scene.others_here()[:5]]
    things += [each.name for each in scene.non_residents()]
    branch = " > ".join([*paths[here].split("/"), ", ".join(things) or "nobody else"])
    children: dict[str, list[str]] = {}
    for name, path in paths.items():
        children.setdefault(path.rpartition("/")[0].replace("/", " > ") or "world", []).append(name)
    return [
        DerivedText(
            branch, people=[person for state in objects.values() for person in state.people]
        ),
        *(
            DerivedText(f"{parent} > {', '.join(names)}")
            for parent, names in reversed(children.items())
        ),
    ]


def _untold(scene: Scene) -> Any:
    known = [news for news in reversed(scene.town.news) if scene.actor in news.heard]
    return next((news for news in known if scene.partner not in news.heard), "")


def _residents(scene: Scene) -> list[dict[str, Any]]:
    characters = scene.workflow.characters
    return [
        {"name": name, "type": characters[name].type, "place": each.place, "notes": each.notes}
        for name, each in scene.town.residents.items()
    ]


TOWN_VARIABLES: Variables = {
    "title": lambda scene: scene.workflow.title,
    "about": lambda scene: scene.workflow.about,
    "world_facts": lambda scene: _relevant_facts(scene.town.facts, scene),
    "date": lambda scene: f"{scene.world.clock.moment:%A %d %B}",
    "time": lambda scene: show_time(scene.minute),
    "day": lambda scene: scene.day,
    "tick": lambda scene: scene.town.tick,
    "places": lambda scene: _places(scene),
    "residents": _residents,
    "story": lambda scene: scene.town.notes,
}
RESIDENT_VARIABLES: Variables = {
    "name": lambda scene: scene.actor,
    "role": lambda scene: scene.workflow.characters[scene.actor].role,
    "home": lambda scene: scene.workflow.characters[scene.actor].home,
    "motivations": lambda scene: scene.workflow.characters[scene.actor].motivations,
    "own_facts": lambda scene: _relevant_facts(scene.me.facts, scene),
    "schedule": _schedule,
    "memories": lambda scene: [],  # filled in only for prompts, since recall is slow
    "recent": lambda scene: scene.me.recent[::-1],
    "surroundings": _surroundings,
    "place": lambda scene: scene.me.place,
    "nearby": lambda scene: [each.name for each in scene.others_here()[:MAX_ITEMS]],
    "news": lambda scene: [n for n in scene.town.news if scene.actor in n.heard][::-1][:MAX_ITEMS],
    "holdings": lambda scene: listed(scene.world.ledger.holdings(scene.actor)),
    "notes": lambda scene: scene.me.notes,
    "due": lambda scene: _schedule(scene)[0] if scene.due_entry else "",
    "just_woke": lambda scene: scene.me.just_woke,
    "surprised": lambda scene: scene.me.is_surprised,
}
CONVERSATION_VARIABLES: Variables = {
    "partner": lambda scene: scene.partner,
    "partner_role": lambda scene: scene.workflow.characters[scene.partner].role,
    "said": lambda scene: scene.said,
    "untold": _untold,
}
VARIABLES = TOWN_VARIABLES | RESIDENT_VARIABLES | CONVERSATION_VARIABLES


def build_context(scene: Scene, names: Collection[str], **given: object) -> dict[str, Any]:
    """Builds a template's context from the names that it uses.

    The people from whose words the values derive are added to `scene.people`.
    """
    context: dict[str, Any] = {"_chance": scene.rng}
    for name in names:
        if name in given:
            context[name] = _plain(given[name], scene.people)
        elif name in scene.saved_answers:
            context[name], people = scene.saved_answers[name]
            scene.people |= people
        elif name in VARIABLES:
            context[name] = _plain(VARIABLES[name](scene), scene.people)
    return context


def render(scene: Scene, source: str, **given: object) -> str:
    compiled = template(source)
    return compiled.render(build_context(scene, compiled.names, **given))


def fit(prompt: Template, context: dict[str, Any], tokens: int) -> str:
    """Renders a prompt, shortening the longest list and then the longest text until it fits.

    No part is removed completely.
    """
    while len(text := prompt.render(context)) > tokens * CHARACTERS_PER_TOKEN:
        sizes = {name: len(str(part)) for name, part in sorted(context.items())}
        lists = [name for name in sizes if isinstance(context[name], list) and context[name][1:]]
        texts = [name for name in sizes if len(_only_text(context[name])) > MIN_CUT_LENGTH]
        if not (name := max(lists or texts, key=sizes.__getitem__, default=None)):
            break
        part = context[name]
        if lists:
            context[name] = part[1:] if name == "said" else part[: len(part) * 4 // 5]
        else:
            cut = (whole := _only_text(part))[: len(whole) * 4 // 5] + "…"
            context[name] = [cut] if isinstance(part, list) else cut
    return text


def options(scene: Scene, shape: Sequence[str]) -> FreeText | list[str]:
    """Returns the values that an answer's field may take.

    An empty list means it cannot be asked.
    """
    found: Iterable[str]
    match shape:
        case ["place"]:
            found = _places(scene)
        case ["resident"]:
            nearby = [each.name for each in scene.others_here()] if scene.actor else []
            found = [name for name in [*nearby, *scene.town.residents] if name != scene.actor]
        case ["hour"]:
            ahead = range(scene.minute // 60 * 60 + 60, scene.minute + DAY, 60)
            sleeps = scene.workflow.type_of(scene.actor).sleeps if scene.actor else 0
            left = (sleeps - scene.minute) % DAY or DAY
            found = [show_time(hour) for hour in ahead if hour - scene.minute < left]
        case ["item"]:
            found = sorted(scene.world.ledger.holdings(scene.actor).keys() - {MONEY})
        case ["object"]:
            found = scene.objects(scene.me.place) if scene.actor else []
        case [name]:
            return FREE_TEXT[name]
        case _:
            found = shape
    return list(dict.fromkeys(found))[:MAX_OPTIONS]


def _places(scene: Scene) -> list[str]:
    # The village is left out because it only contains other places.
    return [name for name in scene.town.places if name != "village"]


def _plain(value: object, people: set[int]) -> Any:
    if isinstance(value, Derived):
        people.update(value.people)
        return str(value)
    if isinstance(value, list):
        return [_plain(item, people) for item in value]
    if isinstance(value, Mapping):
        return {name: _plain(item, people) for name, item in value.items()}
    return value


def _only_text(part: object) -> str:
    text = part[0] if isinstance(part, list) and part else part
    return text if isinstance(text, str) else ""
