"""A town in words. All of it is read from the record, so none of it can be made up."""

from collections import Counter

from agents.town.scene import Scene
from agents.town.state import Happening, News

MOST_LINES = 5
MOST_HEARINGS = 6
MOST_NAMES = 50
LONGEST_QUOTE = 120


def digest(scene: Scene) -> str:
    """The scene notes whose words it draws on."""
    today = [each for each in scene.town.log if each.day == scene.day]
    talks = {(h.time, *sorted([h.who, h.to])) for h in today if h.kind == "speech" and h.to}
    lines = [f"**{scene.workflow.title}: day {scene.day}**", f"Conversations: {len(talks)}."]
    if busiest := Counter(h.place for h in today if h.kind == "speech").most_common(1):
        lines[-1] += f" Most was said at the {busiest[0][0]}."
    for heading, kind in [("Events", "event"), ("Trades", "trade"), ("Thoughts", "thought")]:
        if latest := [each for each in today if each.kind == kind][-MOST_LINES:]:
            lines += [f"**{heading}**", *(f"- {each.time} {describe(each)}" for each in latest)]
            scene.people.update(person for each in latest for person in each.people)
    if spread := travelled(scene.town.news):
        lines += ["**News**", *(f"- {trace(news, len(scene.town.residents))}" for news in spread)]
        scene.people.update(person for news in spread for person in news.people)
    return "\n".join(lines)


def travelled(news: list[News]) -> list[News]:
    """The latest pieces that went from one resident to another."""
    return [n for n in news if any(each.source for each in n.heard.values())][-MOST_LINES:]


def trace(news: News, residents: int) -> str:
    """Who knows it, and how the first of them came to."""
    knowers = [
        f"{each.who} (from {each.source}, {each.when})"
        if each.source and number < MOST_HEARINGS
        else each.who
        for number, each in enumerate(news.heard.values())
    ]
    who = ", ".join(knowers[:MOST_NAMES]) + (", …" if knowers[MOST_NAMES:] else "")
    text = " ".join(str(news).split())
    text = text if len(text) <= LONGEST_QUOTE else f"{text[:LONGEST_QUOTE]}…"
    return f"“{text}” is known to {len(news.heard)} of {residents}: {who}"


def describe(happening: Happening) -> str:
    who, place, text = happening.who, happening.place, happening.text
    match happening.kind:
        case "action":
            return f"{who}, at the {place}: {text}"
        case "speech":
            return f"{who}{f', to {happening.to}' if happening.to else ''}: “{text}”"
        case "thought":
            return f"{who} thinks: {text}"
        case "event" if place:
            return f"At the {place}: {text}"
    return text
