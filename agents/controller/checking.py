"""Which figures of an answer are computed ones that no tool returned, and which were miscopied.

A date or a score that the model knows by heart is not computed, so most answers are not checked.
"""

import re
from dataclasses import replace
from datetime import date
from difflib import get_close_matches

from agents.controller.briefing import Briefing
from agents.controller.remembering import REMEMBER
from parley.agent import Request
from parley.figures import CODE, Figure, figures_in, unsupported
from react.answers import GIVEN_UP, OPENED, OPENING
from react.steps import Finish
from react.transcript import Action, Transcript

ARITHMETIC = re.compile(r"\d\)? ?(?:[+*×÷^=]| [-/x] ) ?[($€£]?\d")
HINT = re.compile(r"\bTry: (.+)")
YEAR = re.compile(r"(1\d|20)\d\d")
LONGEST_RECALLED = 4  # characters. A longer figure in answer to a figure is taken as computed
SHORTEST_MISCOPIED = 4  # digits. Shorter figures are often alike by chance
LIKENESS = 0.8  # one digit in five may differ


def miscopied_figure(copy: str, original: str) -> tuple[str, str] | None:
    """Finds a figure in the copy that is a near miss for one that it leaves out. Gives both."""
    given, used = _long_figures(original), _long_figures(copy)
    left_out = [digits for digits in given if digits not in used]
    for digits, written in used.items():
        reordered = [each for each in left_out if sorted(each) == sorted(digits)]
        meant = get_close_matches(digits, left_out, 1, LIKENESS) or reordered
        if meant and digits not in given:
            return written, given[meant[0]]
    return None


def with_result_recopied(answer: str, figure: str, result: str, question: str) -> str:
    """Puts the result's digits in place of a figure of the answer that is a slip for it.

    The figure stays if the question has the difference, since that may be a step done by heart.
    """
    if not (slip := miscopied_figure(figure, result)) or not (right := slip[1]).isdecimal():
        return answer
    wrong = re.sub(r"\D", "", written := slip[0])
    if len(wrong) != len(right) or not any(int(wrong) in f.readings for f in figures_in(written)):
        return answer
    if any(abs(int(wrong) - int(right)) in each.readings for each in figures_in(question)):
        return answer
    digits = iter(right)
    return answer.replace(written, re.sub(r"\d", lambda _: next(digits), written))


def assumed_figures(
    calculation: str, transcript: Transcript, request: Request, briefing: Briefing
) -> list[str]:
    """The figures of a calculation that nobody gave the model."""
    sources = [*_given_texts(request, briefing), *(each.output for each in transcript.actions)]
    return [
        figure.text
        for figure in figures_in(re.sub(r"#\d+", "", calculation))
        if unsupported(figure.text, sources)
    ]


def copies_an_example(
    action: Action, transcript: Transcript, request: Request, briefing: Briefing
) -> bool:
    """Whether the action sends an agent the example that it gave when it refused an input."""
    outputs = "\n".join(each.output for each in transcript.actions if each.agent == action.agent)
    if not any(replace(action, input=each).gist == action.gist for each in HINT.findall(outputs)):
        return False
    results = [each.result for each in transcript.actions]
    return bool(unsupported(action.input, [*_given_texts(request, briefing), *results]))


def _given_texts(request: Request, briefing: Briefing) -> list[str]:
    """All that the model was shown before its first step."""
    texts = [request.text, *briefing.texts]
    for each in request.history:
        texts += [each.question, each.answer, *(quote.text for quote in each.quoted)]
    return texts


def _long_figures(text: str) -> dict[str, str]:
    """Maps the bare digits of each long figure to the figure as it is written."""
    found = {re.sub(r"\D", "", each.digits): each.digits for each in figures_in(text)}
    return {digits: each for digits, each in found.items() if len(digits) >= SHORTEST_MISCOPIED}


def unchecked_figures(
    finish: Finish, transcript: Transcript, request: Request, briefing: Briefing, is_formal: bool
) -> list[str]:
    if GIVEN_UP.match(finish.answer):
        return []
    results = [action.output for action in transcript.actions if action.agent != REMEMBER.name]
    sources = [*_given_texts(request, briefing), *results]
    today = date.today()
    if re.search(rf"\b({today:%Y|%B|%b})\b", finish.answer):
        sources.append(f"{today.year}; {today.month}; {today.day}")  # the prompt has the date
    figures = unsupported(finish.answer, sources)
    # A bot with a persona may state figures of its own, such as the amounts in a recipe.
    is_computed = results or (is_formal and _looks_computed(finish, figures, request))
    return [figure.text for figure in figures] if is_computed else []


def _looks_computed(finish: Finish, figures: list[Figure], request: Request) -> bool:
    given = [each for each in figures_in(request.text) if not YEAR.fullmatch(each.digits)]
    last = request.history[-1] if request.history else None
    follows_a_result = last and (last.agent or last.answer.startswith(OPENING))
    if OPENED.match(finish.answer):
        return True
    if not (given or follows_a_result) or all(YEAR.fullmatch(each.digits) for each in figures):
        return False
    return bool(
        len(given) + bool(follows_a_result) > 1
        or any(len(each.digits) > LONGEST_RECALLED or "." in each.digits for each in figures)
        or ARITHMETIC.search(CODE.sub("", f"{finish.thought}\n{finish.answer}"))
    )
