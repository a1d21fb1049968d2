"""What a step can `do`. Arguments come as text, from the model's answer or the step's `with`."""

import math
from collections.abc import Callable
from functools import partial

from agents.town.scene import Scene
from agents.town.state import DerivedText, Fact, Plan, Task
from agents.town.workflow import read_time, show_time
from agents.world import Goods, Party, Refusal, World, read_goods, rules, trade
from parley.figures import read_number
from parley.memory.words import stems

MAX_NOTICED = 3  # people in a turn, however big the crowd
MAX_REMEMBERED_SIGHTS = 30
KEYWORDS_NEEDED = 3


def perceive(scene: Scene) -> None:
    me = scene.me
    for news in scene.town.news:
        if scene.town.tick <= news.last_tick and news.place in (None, me.place):
            scene.hear(me.name, news)
    here = f"at the {me.place}"
    sights = [
        DerivedText(f"The {name} {here} is {state}", people=state.people)
        for name, state in scene.town.objects.get(me.place, {}).items()
    ]
    others_here = scene.others_here()
    for other in scene.rng.sample(others_here, min(len(others_here), MAX_NOTICED)):
        scene.learn(me.facts, Fact(other.name, "was last seen at", f"the {me.place}"))
        if (doing := other.doing) and doing.activity:
            sights.append(
                DerivedText(f"I saw {other.name} {doing.activity} {here}", people=doing.people)
            )
    sights += [
        DerivedText(f"I saw {each.name}, the {each.role}, {here}") for each in scene.non_residents()
    ]
    sights += [DerivedText(f"{s.speaker}: {s.content}") for s in rules.heard(scene.world, me.name)]
    for sight in sights:
        if sight not in me.noticed:
            me.noticed = [*me.noticed, sight][-MAX_REMEMBERED_SIGHTS:]
            scene.remember(me.name, sight.text, 0.2, sight.people)


def plan(scene: Scene, hour: str, place: str, activity: str) -> None:
    """Adds an entry to the schedule, unless it already has one for that time."""
    try:
        entry = Plan(
            read_time(hour), scene.place_named(place), activity, people=sorted(scene.people)
        )
    except ValueError as error:
        raise Refusal(f"the hour {error}") from None
    if all(other.at != entry.at for other in scene.me.schedule):
        scene.me.schedule.append(entry)
        scene.me.schedule.sort(key=lambda each: scene.since_waking(each.at))


def act(scene: Scene, place: str, activity: str) -> None:
    me, place, activity = scene.me, scene.place_named(place), activity.rstrip(".")
    me.acted_at, me.is_surprised = scene.minute, False
    if me.doing and (me.place, me.doing.activity) == (place, activity):
        return
    # The whole server can see the world, so an activity that is private or comes from a person's
    # words is not stored there.
    shown = "" if scene.people or scene.town.private_to else activity
    scene.change(partial(_go, me.name, scene.town.places[place], shown))
    me.place, me.doing = place, Plan(scene.minute, place, activity, people=sorted(scene.people))
    scene.did(f"{show_time(scene.minute)} {place}: {activity}")
    scene.log("action", activity)


def follow_schedule(scene: Scene) -> None:
    if entry := scene.due_entry:
        scene.people.update(entry.people)
        act(scene, entry.place, entry.activity)


def use(scene: Scene, object: str, state: str) -> None:
    if object not in scene.objects(place := scene.me.place):
        raise Refusal(f"there is no {object} at the {place}")
    scene.town.objects.setdefault(place, {})[object] = scene.line(state)
    scene.did(f"left the {object} {state}")


def take(scene: Scene, goods: str) -> None:
    name, wanted = scene.actor, read_goods(goods)
    scene.change(lambda world: rules.take(world, name, wanted))
    scene.did(f"gathered {wanted}")
    scene.log("action", f"gather {wanted}")


def talk(scene: Scene, type: str = "", rest: str = "4") -> None:
    """Queues a conversation for after all turns, if the actor has had none for `rest` ticks."""
    town = scene.town
    last_talk = scene.me.last_talk
    if last_talk is None or town.tick - last_talk >= _number(rest):
        task = Task("conversation", scene.actor, type=type, rest=round(_number(rest)))
        town.agenda.insert(-1, task)


def say(scene: Scene, text: str) -> None:
    """Says the text to the partner or to everyone here.

    News spreads only if the text conveys it.
    """
    speaker, line = scene.actor, f"{scene.actor}: {text}"
    hearers = [scene.partner] if scene.partner else [each.name for each in scene.others_here()]
    for who in (speaker, *hearers):
        scene.remember(who, line, 0.5, continues=bool(scene.said and scene.partner))
    for news in scene.town.news:
        if speaker in news.heard and conveys(text, news.text, f"{speaker} {scene.partner}"):
            scene.people.update(news.people)
            for who in hearers:
                scene.hear(who, news, speaker, text)
    scene.said.append(scene.line(line))
    scene.log("speech", text, to=scene.partner)


def sell(scene: Scene, goods: str, price: str) -> None:
    """Sells goods from the actor to the partner. The price is the total, in euros."""
    sold, money = read_goods(goods), read_goods(f"{price} euros")
    scene.change(partial(_sell, scene.actor, scene.partner, sold, money))
    deal = f"{scene.actor} sold {scene.partner} {sold} for {money}"
    for who in (scene.actor, scene.partner):
        scene.remember(who, deal, 0.7)
        fact = Fact(sold.item, "last sold at", f"{money} for {sold}", people=sorted(scene.people))
        scene.learn(scene.town.residents[who].facts, fact)
    scene.log("trade", deal, to=scene.partner)


def remember(scene: Scene, text: str, importance: str = "0.8") -> None:
    scene.remember(scene.actor, text, min(1, _number(importance)))
    scene.log("thought", text)


def learn(scene: Scene, subject: str, relation: str, object: str) -> None:
    graph = scene.me.facts if scene.actor else scene.town.facts
    scene.learn(graph, Fact(subject, relation, object, people=sorted(scene.people)))


def news(scene: Scene, text: str) -> None:
    scene.hear(scene.actor, scene.add_news(text, f"known to {scene.actor}"))


def note(scene: Scene, name: str, value: str) -> None:
    (scene.me if scene.actor else scene.town).notes[name] = scene.line(value)


def event(scene: Scene, text: str, place: str = "") -> None:
    scene.add_event(text, scene.place_named(place) if place else None)


def announce(scene: Scene, text: str) -> None:
    scene.log("notice", text)


def end(scene: Scene) -> None:
    scene.town.agenda = [Task("close", is_last=True)]


def conveys(words: str, news: str, present: str = "") -> bool:
    """Whether the words include three of the news's keywords, or half of them.

    The names in `present` do not count as keywords.
    """
    keys = stems(news) - stems(present) or stems(news)
    return len(keys & stems(words)) >= max(1, min(KEYWORDS_NEEDED, math.ceil(len(keys) / 2)))


def _go(name: str, path: str, activity: str, world: World) -> None:
    if world.inhabitant(name).inside != path:
        rules.go_to(world, name, path)
    world.inhabitant(name).activity = activity


def _sell(seller: str, buyer: str, sold: Goods, money: Goods, world: World) -> None:
    world.ledger.require(buyer, money)  # so that no offer is left standing
    parties = Party(seller, seller), Party(buyer, buyer)
    trade.offer(world, *parties, sold, money)
    trade.accept(world, parties[1], parties[0])


def _number(text: str) -> float:
    if len(text) > 9 or (value := read_number(text)) is None or value < 0:
        raise Refusal(f'"{text[:40]}" is not a number')
    return float(value)


def _by_name(*actions: Callable[..., None]) -> dict[str, Callable[..., None]]:
    return {action.__name__: action for action in actions}


TOWN_ACTIONS = _by_name(learn, note, event, announce, end)
_SHARED_ACTIONS = TOWN_ACTIONS | _by_name(plan, say, remember, news, use, take)
RESIDENT_ACTIONS = _SHARED_ACTIONS | _by_name(perceive, act, follow_schedule, talk)
CONVERSATION_ACTIONS = _SHARED_ACTIONS | _by_name(sell)
