"""A query with definitions before or after it: "let f(x) = x^2, f(3)", "m a where m = 2 kg"."""

import re
from collections.abc import Callable
from dataclasses import replace

import sympy

from agents.wolfram.answer import Answer
from agents.wolfram.engine import display
from agents.wolfram.engine.forms import LETTER, Forms
from agents.wolfram.engine.functions import OPERATORS
from agents.wolfram.engine.matrices import identity, is_matrix
from agents.wolfram.engine.notation.brackets import outside, split, split_list
from agents.wolfram.engine.notation.definitions import Formula, defining
from agents.wolfram.engine.notation.parser import parse, parse_algebra
from agents.wolfram.engine.notation.rewriting import tidy
from agents.wolfram.engine.operators import value_at
from agents.wolfram.engine.quantities import Quantity

# Functions and matrices are put in before any subject sees the query. Numbers are put in last,
# since the "at x = 3" of a derivative is no definition.
of_functions, of_values = Forms(), Forms()
Inner = Callable[[str], Answer]
DEFINITION = re.compile(
    rf"(?P<name>{LETTER}\d?)(?:\((?P<parameters>{LETTER}(?:, ?{LETTER})*)\))?"
    r" ?= ?(?P<body>[^=<>]+)",
    re.IGNORECASE,
)
EXAMPLE = "let f(x) = x^2 + 1, f(3)"


@of_functions.handles(r"(?P<A>[^=]+=.+)", example=EXAMPLE)
def with_functions(a: str, inner: Inner) -> Answer | None:
    question, definitions = _take_apart(a)
    is_early = any(
        each["parameters"] or re.match(r"(?:matrix)?[(\[{].*,", each["body"], re.IGNORECASE)
        for each in definitions
    )
    return _answer(question, definitions, inner) if is_early else None


@of_values.handles(r"(?P<A>[^=]+=.+)")
def with_values(a: str, inner: Inner) -> Answer | None:
    question, definitions = _take_apart(a)
    if not definitions or re.fullmatch(rf"(?:solve )?(?:for )?{LETTER}", question, re.IGNORECASE):
        return None  # "y if y = 2x, x = 3" is a system to solve
    if re.search(rf"\b(?:{'|'.join(OPERATORS)})\(", question, re.IGNORECASE):
        return _afterwards(question, definitions)
    return _answer(question, definitions, inner)


def _take_apart(text: str) -> tuple[str, list[re.Match[str]]]:
    for word in outside(r",? (?:at|when|where|for|with|if|given(?: that)?) ", text):
        if definitions := _definitions(split_list(text[word.end() :])):
            return text[: word.start()], definitions
    text = re.sub(r"^(?:let|if|given(?: that)?|suppose) ", "", text, flags=re.IGNORECASE)
    parts = split(r"[,.;]? (?:and|then) (?:let )?|(?:[.;]|,(?!\d{3}\b)) ?(?<!\d\.)(?:let )?", text)
    count = next((n for n, part in enumerate(parts) if not _definitions([part])), len(parts))
    definitions, question = _definitions(parts[:count]), tidy(", ".join(parts[count:]))
    is_relation = re.search("[=<>]", question) and not question.lower().startswith("solve")
    is_system = is_relation and not any(each["parameters"] for each in definitions)
    return question, [] if is_system or not question else definitions


def _definitions(parts: list[str]) -> list[re.Match[str]]:
    found = [each for part in parts if (each := DEFINITION.fullmatch(part))]
    is_circular = any(  # "x = 2x - 4" is an equation, but "m = 2 m" is a length
        re.search(rf"(?<![a-zA-Z])(?<!\d ){each['name']}(?![a-zA-Z])", each["body"])
        for each in found
    )
    return found if len(found) == len(parts) and not is_circular else []


def _answer(question: str, definitions: list[re.Match[str]], inner: Inner) -> Answer:
    meanings: dict[str, Quantity | Formula] = {}
    plain: dict[str, Quantity] = {}  # those with units would hide the m of "3 m/s"
    shown = []
    for each in definitions:
        name, body = each["name"], each["body"].strip()
        if each["parameters"]:
            meanings[name] = Formula(split(",", each["parameters"]), body)
            shown.append(f"{name}({each['parameters']}) = {body.replace('*', ' × ')}")
            continue
        with defining({} if re.search(r"\d [a-zA-Z]", body) else plain):
            term = parse(body)
        meanings[name] = term.value
        plain |= {} if term.value.units else {name: term.value}
        shown.append(f"{name} = {term.shown}")
    sizes = {each.amount.cols for each in plain.values() if is_matrix(each.amount)} - {1}
    if len(sizes) == 1:  # as in A - 2I
        meanings.setdefault("I", Quantity(identity(sympy.Integer(sizes.pop()))))
    with defining(meanings):
        found = inner(question)
    if found.result and any("." in each["body"] for each in definitions):
        found = replace(found, result=re.sub(r"^-?\d+/\d+ = ", "", found.result))
    return replace(found, input=" ".join(f"{found.input} where {', '.join(shown)}".split()))


def _afterwards(question: str, definitions: list[re.Match[str]]) -> Answer:
    """The variable of a derivative or an integral gets its value once that is worked out."""
    result, read = parse_algebra(question)
    for each in definitions:
        result = value_at(result, sympy.Symbol(each["name"]), parse_algebra(each["body"])[0])
    given = ", ".join(each[0].replace("*", " × ") for each in definitions)
    return Answer(f"{read} where {given}", display.number(result))
