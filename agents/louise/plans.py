"""The plan language, in which skills are kept and tasks are set. A plan is data, never code.

repeat 4 (move random 1-3); if have 2 wood (build fence) else (chop); do lap with $size
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

MAX_PLAN_LENGTH = 4000  # characters
MAX_DEPTH = 8
VERBS = (
    *("move", "go", "pick up", "drop", "use", "till", "plant", "water", "harvest", "chop"),
    *("build", "give", "get", "sell", "wait"),
)
TRANSFER_VERBS = ("sell", "give")  # by which goods stop being hers
TESTS = ("have", "blocked", "at", "ripe", "night", "day", "chance")
KEYWORDS = ("repeat", "until", "if", "else", "either", "or", "do", "with", "not", "to", "for")
AMOUNT = re.compile(r"\d{1,10}(-\d{1,10})?|all")
_TOKEN = re.compile(r"\d+\.\d+|\d+,\d\d?\b|\$?\w[\w'-]*|[();,\n]|\S")
_SEPARATORS = (";", ",", "\n")


class PlanError(Exception):
    """Why a plan cannot be used, in words for the person or the model who wrote it."""


@dataclass(frozen=True)
class Action:
    verb: str
    what: str = ""  # a direction, an item, a place, or what is waited for
    amount: str = ""  # "3", "1-3" for a number by chance, or "all"
    to: str = ""
    price: str = ""  # in euros
    is_each: bool = False  # whether the price is for each unit or for the lot
    along_with: tuple["Action", ...] = ()  # the other goods of a mixed lot

    @property
    def parts(self) -> tuple["Action", ...]:
        """One action for each kind of goods."""
        return replace(self, along_with=()), *self.along_with

    def __str__(self) -> str:
        middle = [self.what, self.amount] if self.verb == "move" else [self.amount, self.what]
        for other in self.along_with:
            middle += ["and", other.amount, other.what]
        ending = (
            self.to and f"to {self.to}",
            self.price and f"for {self.price}",
            "each" * self.is_each,
        )
        return " ".join(filter(None, (self.verb, *middle, *ending)))


@dataclass(frozen=True)
class Condition:
    test: str
    what: str = ""
    amount: str = ""
    negated: bool = False

    def __str__(self) -> str:
        return " ".join(filter(None, ("not" * self.negated, self.test, self.amount, self.what)))


@dataclass(frozen=True)
class Call:
    skill: str
    arguments: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"do {self.skill}" + (" with " + " ".join(self.arguments) if self.arguments else "")


@dataclass(frozen=True)
class Repeat:
    times: str
    body: "Plan"

    def __str__(self) -> str:
        return f"repeat {self.times} ({write(self.body)})"


@dataclass(frozen=True)
class Until:
    condition: Condition
    body: "Plan"

    def __str__(self) -> str:
        return f"until {self.condition} ({write(self.body)})"


@dataclass(frozen=True)
class If:
    condition: Condition
    body: "Plan"
    otherwise: "Plan" = ()

    def __str__(self) -> str:
        otherwise = f" else ({write(self.otherwise)})" if self.otherwise else ""
        return f"if {self.condition} ({write(self.body)}){otherwise}"


@dataclass(frozen=True)
class Either:
    options: tuple["Plan", ...]

    def __str__(self) -> str:
        return "either " + " or ".join(f"({write(option)})" for option in self.options)


Step = Action | Call | Repeat | Until | If | Either
Plan = tuple[Step, ...]


def write(plan: Plan) -> str:
    return "; ".join(map(str, plan))


def steps_in(plan: Plan) -> Iterator[Step]:
    """Yields every step of a plan, including nested steps."""
    for step in plan:
        yield step
        match step:
            case Repeat(body=body) | Until(body=body):
                yield from steps_in(body)
            case If():
                yield from steps_in(step.body + step.otherwise)
            case Either():
                yield from steps_in(sum(step.options, ()))


def verbs_in(plan: Plan) -> set[str]:
    return {step.verb for step in steps_in(plan) if isinstance(step, Action)}


def transfers_in(plan: Plan) -> list[Action]:
    actions = (step for step in steps_in(plan) if isinstance(step, Action))
    return [action for action in actions if action.verb in TRANSFER_VERBS]


def cents_in(price: str) -> int:
    return round(float(price) * 100)


def parse(text: str, max_length: int = MAX_PLAN_LENGTH) -> Plan:
    """Parses a plan and checks only its syntax. `skills.expand` checks what the words mean."""
    if len(text) > max_length:
        raise PlanError(f"a plan can be at most {max_length:,} characters long")
    parser = _Parser(text)
    plan = parser.plan(depth=0)
    if parser.next:
        raise PlanError('a ")" has no "(" before it')
    return plan


class _Parser:
    def __init__(self, text: str) -> None:
        self._tokens = _TOKEN.findall(text.lower().rstrip(". \n"))[::-1]

    @property
    def next(self) -> str:
        return self._tokens[-1] if self._tokens else ""

    def plan(self, depth: int) -> Plan:
        if depth > MAX_DEPTH:
            raise PlanError(f"brackets can be at most {MAX_DEPTH} deep")
        steps = []
        while self.next not in ("", ")"):
            if not any(map(self._take, _SEPARATORS)):
                steps.append(self._step(depth))
        if not steps:
            raise PlanError("a plan needs at least one step")
        return tuple(steps)

    def _step(self, depth: int) -> Step:
        match self._words():
            case ["repeat", times] | ["repeat", times, "times"]:
                return Repeat(times, self._block(depth))
            case ["until", *words]:
                return Until(_condition(words), self._block(depth))
            case ["if", *words]:
                condition, body = _condition(words), self._block(depth)
                return If(condition, body, self._block(depth) if self._take("else") else ())
            case ["either"]:
                options = [self._block(depth)]
                while self._take("or"):
                    options.append(self._block(depth))
                return Either(tuple(options))
            case ["pick", "up", *words]:
                return _action("pick up", words)
            case [verb, *words] if verb in VERBS:
                return _action(verb, words)
            case ["do", *words] | words:
                return _call(words)
        raise AssertionError

    def _words(self) -> list[str]:
        words = []
        while self.next not in ("", "(", ")", *_SEPARATORS):
            if not re.match(r"\$?\w", word := self._tokens.pop()):
                raise PlanError(f'"{word}" has no place in a plan')
            words.append(word)
        return words

    def _block(self, depth: int) -> Plan:
        if not self._take("("):
            raise PlanError("repeat, until, if, else, either and or need steps in brackets")
        plan = self.plan(depth + 1)
        if not self._take(")"):
            raise PlanError('a "(" is never closed')
        return plan

    def _take(self, token: str) -> bool:
        return self.next == token and bool(self._tokens.pop())


def _action(verb: str, words: list[str]) -> Action:
    if verb in ("go", "wait"):
        words = [word for word in words if word not in ("to", "for", "until")]
    has_price = "for" in words
    words, terms = _split_at("for", words)
    words, to = _split_at("to", words)
    kinds = [words]
    while verb == "sell" and "and" in kinds[-1]:
        kinds[-1:] = _split_at("and", kinds[-1])
    (what, amount), *others = map(_what_and_amount, kinds)
    price = " ".join(word for word in terms if word not in ("euro", "euros", "each"))
    if has_price and not price:
        raise PlanError('"for" needs a price')
    first = Action(verb, what, amount, " ".join(to), price.replace(",", "."), "each" in terms)
    return replace(first, along_with=tuple(Action(verb, *other) for other in others))


def _condition(words: list[str]) -> Condition:
    negated = words[:1] == ["not"]
    test, *rest = words[negated:] or [""]
    if test not in TESTS:
        raise PlanError(f'"{" ".join(words)}" is not a condition. I know: {", ".join(TESTS)}')
    return Condition(test, *_what_and_amount(rest), negated)


def _call(words: list[str]) -> Call:
    name, arguments = _split_at("with", words)
    while name and (AMOUNT.fullmatch(name[-1]) or name[-1].startswith("$")):
        arguments.insert(0, name.pop())
    if not name:
        raise PlanError("a step must begin with an action or a skill")
    return Call(" ".join(name), tuple(arguments))


def _what_and_amount(words: list[str]) -> tuple[str, str]:
    """Separates the amount from the other words.

    A parameter stays among the words, because its value is not known yet.
    """
    amounts = [word for word in words if AMOUNT.fullmatch(word)]
    if len(amounts) > 1:
        raise PlanError(f'"{" ".join(words)}" has more than one number')
    return " ".join(word for word in words if word not in amounts), "".join(amounts)


def _split_at(word: str, words: list[str]) -> tuple[list[str], list[str]]:
    at = words.index(word) if word in words else len(words)
    return words[:at], words[at + 1 :]
