"""Reads plainly worded instructions as a plan, with no model call.

It reads all of a text or none of it: a word that it does not know may be "don't".
"""

import re
from collections.abc import Collection

from agents.louise.clauses import Unread, read_action, read_condition
from agents.louise.plans import Action, Either, If, Plan, Repeat, Step, Until, verbs_in
from agents.louise.skills import Skills

_NUMBERS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
)
_UNIT = "(?:step|tile|square|pace)"
_WAY = "(?:up|down|left|right)"
_SAME = {
    **{word: str(value) for value, word in enumerate(_NUMBERS.split())},
    "a couple(?: of)?": "2",
    "a few|several": "2-4",
    "a random (?:number|amount) of|a random distance": "1-5",
    "a single": "1",
    "a dozen": "12",
    "once": "1 times",
    "twice": "2 times",
    "thrice": "3 times",
    "north(?:wards?)?|upwards?": "up",
    "south(?:wards?)?|downwards?": "down",
    "west(?:wards?)?|leftwards?": "left",
    "east(?:wards?)?|rightwards?": "right",
    "otherwise|or else|if not": "else",
    # What speech recognition makes of numbers and of "right".
    rf"won(?=,? {_UNIT})": "1",
    rf"(?<=move )too?(?=,? {_UNIT})|too?(?=,? {_UNIT}s)": "2",
    rf"fore?(?=,? {_UNIT})": "4",
    rf"ate(?=,? {_UNIT})": "8",
    "write": "right",
}
_COURTESY = re.compile(
    r"\b(please|kindly|thanks|thank you|for (me|us)|now|just|simply|first|finally|lastly|"
    r"(can|could|would|will) you|i(?:'d| would) like you to|i (want|need) you to|let's( see)?|"
    r"you (should|must|need to|have to|will)|go ahead and|try to|time to|show me|"
    r"(and )?that's (it|all)|(all |al)right|^right(?=[.!]*$|[,.!] [a-z]+ [a-z])|"
    r"okay|ok|great|good|hey|hi|hello|also|"
    r"(so (that )?you (end|are back|get back|finish)|ending( up)? (where|back))[^,.;]*)\b"
)
_NUMBER = r"(\d+(?:-\d+)?|\$\w+)"
_SENTENCE = re.compile(r"(?<!\d)[.](?!\d)|(?<=\d)[.](?!\d)|[!?\n;]")
_CLAUSE = re.compile(r",|\b(?:and|then|next|after that|afterwards|followed by)\b")
_NESTING = re.compile(
    r"\b(if|until|either|or|times|once|twice|thrice|maybe|sometimes|perhaps)\b", re.I
)
MOST_NESTING = 12  # each such word may send the reader over the text again
_AGAIN = re.compile(
    r"\b(?:repeat(?:ing)?(?: (?:all of )?(?:that|this|it))?|do (?:that|this|it))"
    rf" {_NUMBER} (more )?times$"
)


def read_plan(text: str, skills: Skills, names: Collection[str] = ()) -> Plan | None:
    """`names` are those of the people and agents to whom something may be given."""
    if len(_NESTING.findall(text)) > MOST_NESTING:
        return None
    try:
        return _Reader(skills, names).text(plain(text)) or None
    except Unread:
        return None


def plain(text: str) -> str:
    text = re.sub(r"[\"“”*`]", "", text.lower().replace("’", "'"))
    text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text)
    for words, same in _SAME.items():
        text = re.sub(rf"\b(?:{words})\b", same, text)
    text = re.sub(r"(?:between (\d+) and|(?:from )?\b(\d+) (?:to|or)) (\d+)", r"\1\2-\3", text)
    # A comma within one move, as in "move 2 steps, right" and "go left, 3 tiles."
    text = re.sub(
        rf"(^(?:move|go|walk)(?: \d+(?: {_UNIT}s?)?)?),(?= (?:{_WAY}|\d|{_UNIT}))", r"\1", text
    )
    text = re.sub(rf"(?<!\d )({_WAY}),(?= \d+(?: {_UNIT}s?)?\W*$)", r"\1", text)
    return re.sub(r"[^\S\n]+", " ", _COURTESY.sub(" ", text)).strip()


class _Reader:
    def __init__(self, skills: Skills, names: Collection[str]) -> None:
        self._skills = {plain(name): skill for name, skill in skills.items()}
        self._names = names
        self._last: Action | None = None  # what "it" and a bare "3 down" go on from

    def text(self, text: str) -> Plan:
        plan: Plan = ()
        text = re.sub(r"[.;] *else\b", ", else", text)
        for sentence in _SENTENCE.split(text):
            sentence = sentence.strip(" ,:")
            if again := _AGAIN.search(sentence):
                before = self._sentence(sentence[: again.start()])
                plan, body = (plan, before) if before else ((), plan)
                if not body:
                    raise Unread
                plan += (*(body if again[2] else ()), Repeat(again[1], body))
            else:
                plan += self._sentence(sentence)
        return plan

    def _sentence(self, text: str) -> Plan:
        text = re.sub(r"^(?:[ ,]|(?:and|then)\b)+", "", text).strip(" ,")
        if found := re.match(rf"(?:repeat |do this )?{_NUMBER} times(?: over)?[:, ]+(.+)", text):
            return (Repeat(found[1], self._some(found[2])),)
        if found := re.fullmatch(rf"(.+,.+|.+ and .+), {_NUMBER} times(?: over)?", text):
            return (Repeat(found[2], self._some(found[1])),)
        if found := re.fullmatch(r"(.*?)\bif (.+?)(?:,? then |, )(.+?)(?:,? else,? (.+))?", text):
            before, condition = self._sentence(found[1]), read_condition(found[2])
            body = self._some(found[3])
            return (*before, If(condition, body, self._some(found[4]) if found[4] else ()))
        if found := re.fullmatch(r"(.*?)\beither (.+)", text):
            before = self._sentence(found[1])
            return (*before, Either(tuple(map(self._some, re.split(r",? or ", found[2])))))
        text = re.sub(
            r"\b(?:pick|choose|select)\w* (?:a random direction|(?:a|any) direction"
            r"(?: at random| randomly)?)(?:,| and| then)+ ([^,]*)",
            lambda found: (
                re.sub(r"(in )?(that|this) (direction|way)|in it", "", found[1]) + " random"
            ),
            text,
        )
        clauses = [clause.strip() for clause in _CLAUSE.split(text)]
        return tuple(step for clause in clauses if clause for step in self._clause(clause))

    def _some(self, text: str) -> Plan:
        if plan := self._sentence(text):
            return plan
        raise Unread

    def _clause(self, text: str) -> Plan:
        if not text.startswith("wait") and (found := re.fullmatch(r"(.+) until (.+)", text)):
            body = self._clause(re.sub(r"^keep (on )?", "", found[1]))
            way = self._last.what if self._last and verbs_in(body) == {"move"} else ""
            return (Until(read_condition(found[2], way), body),)
        if found := re.fullmatch(r"(.+) if (.+)", text):
            return (If(read_condition(found[2]), self._clause(found[1])),)
        if found := re.fullmatch(r"(?:maybe|sometimes|perhaps) (.+)", text):
            return (If(read_condition("chance 50"), self._clause(found[1])),)
        if found := re.fullmatch(rf"(?:repeat )?(.+?) {_NUMBER} times", text):
            match self._clause(found[1]):
                case (Action("move", way, "" | "1"),) if way != "random":
                    return (Action("move", way, found[2]),)
                case body:
                    return (Repeat(found[2], body),)
        if " or " in text:
            options = re.sub(r" (at random|randomly)$|^randomly ", "", text).split(" or ")
            return (Either(tuple(map(self._clause, options))),)
        return self._action(text)

    def _action(self, text: str) -> tuple[Step, ...]:
        steps = read_action(text, self._skills, self._names, self._last)
        self._last = next((step for step in steps[::-1] if isinstance(step, Action)), self._last)
        return steps
