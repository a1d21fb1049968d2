"""One clause of plain English, such as "take 3 steps to the left" or "it is dark"."""

import re
from collections.abc import Collection

from agents.louise.almanac import BUILDINGS, WOOD, proper_name
from agents.louise.plans import Action, Call, Condition, Plan, Repeat
from agents.louise.skills import WAYS, Skills
from agents.world import DIRECTIONS

PLACES = ("farm", "forest", "village", "trade centre")
SOME = "3"
_AMOUNT = re.compile(r"\d+(-\d+)?|\$\w+")
_WALKING = r"move|moving|go|going|walk|walking|step|stepping|take|taking|run|running|head|hop|march"
_MOVE_FILLER = re.compile(
    rf"{_WALKING}|you|to|the|your|by|a|an|in|for|of|back|again|more|another|over|come|towards?|"
    r"(step|tile|square|space|pace|block|cell|unit|direction)s?|at|way|straight|around|bit|on"
)
_VERBS = {
    "pick up": r"pick(?:ing)? up|grab|take",
    "drop": r"drop(?:ping)?|put down",
    "use": r"use|using|swing",
    "till": r"till(?:ing)?|plough|plow|hoe|dig",
    "grow": r"grow(?:ing)?",
    "plant": r"plant(?:ing)?|sow(?:ing)?",
    "water": r"water(?:ing)?",
    "harvest": r"harvest(?:ing)?|reap|pick|bring in",
    "chop": r"(?:chop(?:ping)?|cut(?:ting)?)(?: down)?|fell",
    "build": r"build(?:ing)?|construct|put up|make|raise",
    "give": r"give|giving|hand|bring",
    "get": r"get|fetch|gather|collect",
    "sell": r"sell(?:ing)?|offer",
}
_VERB = re.compile("|".join(f"({pattern})\\b" for pattern in _VERBS.values()))
_ITEM_FILLER = re.compile(
    r"\b((from|in|on|at) the (farm|fields?|forest|ground)|(pieces?|units?|plots?|rows?) of|"
    r"(that|which) (is|are)|what(ever)?( is|'s)|you (have|got|harvested)|"
    r"the|some|your|yourself|our|my|of|new|nice|little|small|ripe|more|any|nearest|ready|us|me)\b"
)
_CONDITIONS = {
    r"(?:it is |it's |it gets )?(?:night(?:time|fall)?|dark)": "night",
    r"(?:it is |it's |it gets )?(?:day(?:time|light)?|light|morning|dawn)": "day",
    r"(?:(?P<what>[\w ]*?) ?(?:is|are|'s) )?(?:ripe|ready|grown)": "ripe",
    r"chance (?P<amount>\d+)": "chance",
    r"you(?: are|'re)? (?:have|hold|carry|carrying)(?: at least)? "
    r"(?P<amount>\d+)?(?P<what>.+)": "have",
    r"you(?: are|'re) (?:at|in|on) (?:the )?(?P<what>.+)": "at",
    r"(?:you (?:hit|reach|bump into) (?:a wall|something|an obstacle|the edge)|"
    r"(?:you(?: are|'re) |the way is )?blocked|you can't(?: go on| move| any ?more)?)"
    r"(?: (?:to|on) (?:the|your))? ?(?P<what>up|down|left|right)?": "blocked",
}


class Unread(Exception):
    """The words are not plain enough to be read by code."""


def read_action(text: str, skills: Skills, names: Collection[str], last: Action | None) -> Plan:
    text = re.sub(r"^(?:you |to )+", "", text)
    for reading in (_skill(text, skills), _move(text), _errand(text, names)):
        if reading:
            return reading
    text = re.sub(r"^go ", "", text)
    if not (verb := _VERB.match(text)):
        raise Unread
    return _work(list(_VERBS)[(verb.lastindex or 1) - 1], text[verb.end() :], names, last)


def read_condition(text: str, heading: str = "") -> Condition:
    text, negations = re.subn(r"\b(?:not|don't|do not) |(?<=is)n't|(?<=are)n't", "", text.strip())
    for pattern, test in _CONDITIONS.items():
        if found := re.fullmatch(pattern, text):
            what, amount = (found.groupdict().get(part) or "" for part in ("what", "amount"))
            if test in ("have", "ripe"):
                what = _item(re.sub(r"\b(an?|it|they|(any|some)thing)\b", "", what))
            elif test == "blocked" and (what := what or heading) not in DIRECTIONS:
                raise Unread
            return Condition(test, what, amount, bool(negations))
    raise Unread


def _skill(text: str, skills: Skills) -> Plan:
    for name in sorted(skills, key=len, reverse=True):
        asked = re.fullmatch(
            r"(?:(?:do|doing|perform|run|walk|make|take|use|try|start|go for|give me) )?"
            r"(?:(?:an?|the|your|that|some|another) )?(?:(?P<times>\d+) )?"
            rf"{re.escape(name)}(?:e?s)?(?: skill)?(?: again)?(?P<rest> .*)?",
            text,
        )
        if not asked:
            continue
        skill, filler = skills[name], "with of size side length to the and by steps tiles n"
        words = re.findall(r"[$\w-]+", asked["rest"] or "")
        words = [word for word in words if word not in (*filler.split(), *skill.parameters)]
        if len(words) <= len(skill.parameters) and all(
            _AMOUNT.fullmatch(word) or word in WAYS or proper_name(word) for word in words
        ):
            call = Call(skill.name, tuple(words))
            return (Repeat(asked["times"], (call,)),) if asked["times"] else (call,)
    return ()


def _move(text: str) -> Plan:
    text = re.sub(r"\b(randomly|any(?= direction))\b", "random", text)
    text = re.sub(r"\b(all the way|as far as (you can|possible))( to)?\b", "all", text)
    words = [word for word in text.split() if not _MOVE_FILLER.fullmatch(word)]
    ways = [word for word in words if word in WAYS]
    amounts = [word for word in words if _AMOUNT.fullmatch(word) or word == "all"]
    if not ways or len(ways) + len(amounts) < len(words):
        return ()
    if len(amounts) not in (0, len(ways)):
        return ()
    steps = [amount[:10] if amount.isdecimal() else amount for amount in amounts]
    return tuple(Action("move", *leg) for leg in zip(ways, steps or ["1"] * len(ways), strict=True))


def _errand(text: str, names: Collection[str]) -> Plan:
    if re.fullmatch(
        r"(run|work|tend|look after|take care of)( to)? the (farm|fields?|crops)", text
    ):
        work = ("harvest", "plant", "water")
        return tuple(Action(verb, "", "all") for verb in work)
    shape = r"(?:(?:go|walk|move|run) )(?:a?round )?(?:in )?a (?:small )?(?:square|circle|loop)"
    if found := re.fullmatch(rf"{shape}(?: (?:of|with) [a-z ]*(\d+|\$\w+)[a-z ]*)?", text):
        return tuple(
            Action("move", way, found[1] or "2") for way in ("right", "down", "left", "up")
        )
    going = rf"(?:{_WALKING}|come|return|visit)(?: back| over)?(?: to)? (?:the )?(.+)"
    if found := re.fullmatch(going, text):
        place = {"home": "farm", "woods": "forest", "market": "trade centre"}.get(
            found[1], found[1]
        )
        if (place := place.replace("center", "centre")) in (*PLACES, *names):
            return (Action("go", place),)
    if found := re.fullmatch(r"(?:wait|rest)(?: for)?(?: (\d+)(?: minutes?)?)?", text):
        return (Action("wait", "", found[1] or ""),)
    if found := re.fullmatch(r"(?:wait|sleep) (?:until|till|for) (.+)", text):
        awaited = re.sub(r"to (grow|ripen)$", "is ripe", found[1])
        return (Action("wait", awaited if awaited in names else read_condition(awaited).test),)
    return ()


def _work(verb: str, text: str, names: Collection[str], last: Action | None) -> Plan:
    to = price = ""
    if verb == "harvest":  # she waits for that in any case
        text = re.sub(
            r" (when|1 times) (it is|it's|they are|they're) (ripe|ready|grown)$", "", text
        )
    if verb == "sell" and (found := re.search(r" for €?(\d+(?:\.\d+)?)(?: euros?)?", text)):
        text, price = text.replace(found[0], ""), found[1]
    if verb in ("give", "sell"):
        anyone = "|".join(map(re.escape, ("me", "trader", *names)))
        if found := re.search(rf"(?:^| to) (?:the )?@?({anyone})\b", text):
            text, to = text.replace(found[0], ""), found[1]
    text = re.sub(r"\ban? (?=\w)", "1 ", re.sub(r"\b(everything|every)\b", "all", text))
    amounts = [word for word in text.split() if _AMOUNT.fullmatch(word) or word == "all"]
    words = " ".join(word for word in text.split() if word not in amounts)
    if len(amounts) > 1:
        raise Unread
    amount = "".join(amounts)
    if not amount and "some" in words.split() and verb not in ("harvest", "water", "sell"):
        amount = SOME
    if words in ("it", "them", "that", "those") and last:
        what = WOOD if last.verb == "chop" else last.what
    else:
        what = _item(words)
    if verb == "build" and what not in BUILDINGS:
        raise Unread
    if verb == "grow":
        return (
            Action("plant", what, amount),
            Action("water", what),
            Action("wait", "ripe"),
            Action("harvest", what),
        )
    return (Action(verb, what, "" if verb == "build" and amount == "1" else amount, to, price),)


def _item(words: str) -> str:
    words = " ".join(_ITEM_FILLER.sub("", words).split())
    name = words if words.startswith("$") else proper_name(words)
    if name is None:
        raise Unread
    return name
