"""Describes a town's day and news. The text comes from the log, so no model can invent any."""

from collections import Counter

from agents.town.scene import Scene
from agents.town.state import LogEntry, News

MAX_LINES = 5
MAX_HEARINGS = 6
MAX_NAMES = 50
MAX_QUOTE_LENGTH = 120


def digest(scene: Scene) -> str:
    """Summarises the day, and adds the people whose words it uses to `scene.people`."""
    today = [each for each in scene.town.log if each.day == scene.day]
    talks = {(h.time, *sorted([h.who, h.to])) for h in today if h.kind == "speech" and h.to}
    lines = [f"**{scene.workflow.title}: day {scene.day}**", f"Conversations: {len(talks)}."]
    if busiest := Counter(h.place for h in today if h.kind == "speech").most_common(1):
        lines[-1] += f" Most was said at the {busiest[0][0]}."
    for header, kind in [("Events", "event"), ("Trades", "trade"), ("Thoughts", "thought")]:
        if latest := [each for each in today if each.kind == kind][-MAX_LINES:]:
            lines += [f"**{header}**", *(f"- {each.time} {describe(each)}" for each in latest)]
            scene.people.update(person for each in latest for person in each.people)
    if spread := passed_on(scene.town.news):
        lines += [
            "**News**",
            *(f"- {describe_spread(news, len(scene.town.residents))}" for news in spread),
        ]
        scene.people.update(person for news in spread for person in news.people)
    return "\n".join(lines)


def passed_on(news: list[News]) -> list[News]:
    """Returns the latest news that one resident has passed to another."""
    return [n for n in news if any(each.source for each in n.heard.values())][-MAX_LINES:]


def describe_spread(news: News, residents: int) -> str:
    """Says who knows a piece of news, and from whom the first few of them heard it."""
    knowers = [
        f"{each.who} (from {each.source}, {each.when})"
        if each.source and number < MAX_HEARINGS
        else each.who
        for number, each in enumerate(news.heard.values())
    ]
    who = ", ".join(knowers[:MAX_NAMES]) + (", …" if knowers[MAX_NAMES:] else "")
    text = " ".join(str(news).split())
    text = text if len(text) <= MAX_QUOTE_LENGTH else f"{text[:MAX_QUOTE_LENGTH]}…"
    return f"“{text}” is known to {len(news.heard)} of {residents}: {who}"


def describe(entry: LogEntry) -> str:
    who, place, text = entry.who, entry.place, entry.text
    match entry.kind:
        case "action":
            return f"{who}, at the {place}: {text}"
        case "speech":
            return f"{who}{f', to {entry.to}' if entry.to else ''}: “{text}”"
        case "thought":
            return f"{who} thinks: {text}"
        case "event" if place:
            return f"At the {place}: {text}"
    return text
