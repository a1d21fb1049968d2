"""What templates can read. Lists have the most useful first, since a budget cuts from the end."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

from agents.town.answers import FREE, Free
from agents.town.scene import Scene
from agents.town.state import Derived, Fact, Line
from agents.town.templates import Template, template
from agents.town.workflow import DAY, show_time
from agents.world import MONEY
from agents.world.goods import listed
from parley.memory.words import stems

MOST_ITEMS = 12
MOST_OPTIONS = 40
CHARACTERS_PER_TOKEN = 3.5  # on the low side for English, so that a prompt errs short
SHORTEST_CUT = 24

Parts = dict[str, Callable[[Scene], Any]]


def focus(scene: Scene) -> str:
    """What is on the actor's mind, by which memories and facts are chosen."""
    if not scene.actor:
        return scene.workflow.about
    plan = scene.appointment or scene.me.doing
    cues = [*map(str, scene.said[-2:]), scene.partner, plan.activity if plan else ""]
    return " ".join(filter(None, cues)) or " ".join(scene.workflow.cast[scene.actor].motivations)


def _nearest(graph: list[Fact], scene: Scene) -> list[Fact]:
    """Edges that touch what is on the actor's mind, then their neighbours, then the newest."""
    wanted = stems(f"{focus(scene)} {scene.me.place if scene.actor else ''}")
    ends = [stems(f"{fact.subject} {fact.object}") for fact in graph]
    reached = set().union(*(each for each in ends if each & wanted))
    ranks = [(len(each & wanted), bool(each & reached), n) for n, each in enumerate(ends)]
    return [graph[n] for *_, n in sorted(ranks, reverse=True)[:MOST_ITEMS]]


def _schedule(scene: Scene) -> list[Line]:
    now, due = scene.since_waking(scene.minute), scene.appointment
    ahead = [p for p in scene.me.schedule if p is due or scene.since_waking(p.at) > now]
    return [Line(f"{show_time(p.at)} {p.place}: {p.activity}", people=p.people) for p in ahead]


def _surroundings(scene: Scene) -> list[Line]:
    """The branch of the tree of places that the actor is on, and then the other branches."""
    here, paths = scene.me.place, scene.town.places
    objects = scene.objects(here)
    things = [f"{name} ({state})" for name, state in objects.items()]
    things += [each.name for each in scene.company()[:5]]
    things += [each.name for each in scene.strangers()]
    branch = " > ".join([*paths[here].split("/"), ", ".join(things) or "nobody else"])
    children: dict[str, list[str]] = {}
    for name, path in paths.items():
        children.setdefault(path.rpartition("/")[0].replace("/", " > ") or "world", []).append(name)
    return [
        Line(branch, people=[person for state in objects.values() for person in state.people]),
        *(Line(f"{parent} > {', '.join(names)}") for parent, names in reversed(children.items())),
    ]


def _untold(scene: Scene) -> Any:
    known = [news for news in reversed(scene.town.news) if scene.actor in news.heard]
    return next((news for news in known if scene.partner not in news.heard), "")


def _residents(scene: Scene) -> list[dict[str, Any]]:
    cast = scene.workflow.cast
    return [
        {"name": name, "type": cast[name].type, "place": each.place, "notes": each.notes}
        for name, each in scene.town.residents.items()
    ]


OF_TOWN: Parts = {
    "title": lambda scene: scene.workflow.title,
    "about": lambda scene: scene.workflow.about,
    "world_facts": lambda scene: _nearest(scene.town.facts, scene),
    "date": lambda scene: f"{scene.world.clock.moment:%A %d %B}",
    "time": lambda scene: show_time(scene.minute),
    "day": lambda scene: scene.day,
    "tick": lambda scene: scene.town.tick,
    "places": lambda scene: _places(scene),
    "residents": _residents,
    "story": lambda scene: scene.town.notes,
}
OF_RESIDENT: Parts = {
    "name": lambda scene: scene.actor,
    "role": lambda scene: scene.workflow.cast[scene.actor].role,
    "home": lambda scene: scene.workflow.cast[scene.actor].home,
    "motivations": lambda scene: scene.workflow.cast[scene.actor].motivations,
    "own_facts": lambda scene: _nearest(scene.me.facts, scene),
    "schedule": _schedule,
    "memories": lambda scene: [],  # only a prompt is worth recalling for
    "recent": lambda scene: scene.me.recent[::-1],
    "surroundings": _surroundings,
    "place": lambda scene: scene.me.place,
    "nearby": lambda scene: [each.name for each in scene.company()[:MOST_ITEMS]],
    "news": lambda scene: [n for n in scene.town.news if scene.actor in n.heard][::-1][:MOST_ITEMS],
    "holdings": lambda scene: listed(scene.world.ledger.holdings(scene.actor)),
    "notes": lambda scene: scene.me.notes,
    "due": lambda scene: _schedule(scene)[0] if scene.appointment else "",
    "just_woke": lambda scene: scene.me.just_woke,
    "surprised": lambda scene: scene.me.is_surprised,
}
OF_CONVERSATION: Parts = {
    "partner": lambda scene: scene.partner,
    "partner_role": lambda scene: scene.workflow.cast[scene.partner].role,
    "said": lambda scene: scene.said,
    "untold": _untold,
}
PARTS = OF_TOWN | OF_RESIDENT | OF_CONVERSATION


def gather(scene: Scene, names: Collection[str], **given: object) -> dict[str, Any]:
    """Only what is named, as plain text. The scene notes whose words are among it."""
    context: dict[str, Any] = {"_chance": scene.chance}
    for name in names:
        if name in given:
            context[name] = _plain(given[name], scene.people)
        elif name in scene.kept:
            context[name], people = scene.kept[name]
            scene.people |= people
        elif name in PARTS:
            context[name] = _plain(PARTS[name](scene), scene.people)
    return context


def render(scene: Scene, source: str, **given: object) -> str:
    compiled = template(source)
    return compiled.render(gather(scene, compiled.names, **given))


def fit(prompt: Template, context: dict[str, Any], tokens: int) -> str:
    """Cuts the longest list, and then the longest text, until the prompt fits. No part is lost."""
    while len(text := prompt.render(context)) > tokens * CHARACTERS_PER_TOKEN:
        sizes = {name: len(str(part)) for name, part in sorted(context.items())}
        lists = [name for name in sizes if isinstance(context[name], list) and context[name][1:]]
        texts = [name for name in sizes if len(_only_text(context[name])) > SHORTEST_CUT]
        if not (name := max(lists or texts, key=sizes.__getitem__, default=None)):
            break
        part = context[name]
        if lists:
            context[name] = part[1:] if name == "said" else part[: len(part) * 4 // 5]
        else:
            cut = (whole := _only_text(part))[: len(whole) * 4 // 5] + "…"
            context[name] = [cut] if isinstance(part, list) else cut
    return text


def options(scene: Scene, shape: Sequence[str]) -> Free | list[str]:
    """What a field of an answer may be. With no options, there is nothing to ask."""
    found: Iterable[str]
    match shape:
        case ["place"]:
            found = _places(scene)
        case ["resident"]:
            nearby = [each.name for each in scene.company()] if scene.actor else []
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
            return FREE[name]
        case _:
            found = shape
    return list(dict.fromkeys(found))[:MOST_OPTIONS]


def _places(scene: Scene) -> list[str]:
    return [name for name in scene.town.places if name != "village"]  # which only holds the others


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
