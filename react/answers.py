"""A model's last step as the transcript's FinalAnswer, and as the answer that a person gets."""

import re

from parley.agent import Status
from parley.errors import GIVING_UP
from parley.figures import figures_in
from react.steps import Finish
from react.transcript import Transcript

OPENING = "The final answer is"
OPENED = re.compile(r"[*_\s]*(the )?final answer( is\b|(?=:))(:?\*\*)?", re.IGNORECASE)
GIVEN_UP = re.compile(r"[\s:*\"]*(sorry\W+)?I (don['’]?t|do not) know", re.IGNORECASE)
ONE_VALUE = re.compile(r"(?:.*≈ )?(?P<sign>-?)[$€£]?(?P<figure>[\d,]+(?:\.\d+)?)(?:[ %°][^\d]*)?")
HEADLINE = re.compile(rf"{OPENING} \S+\.\n")


def conclude(transcript: Transcript, finish: Finish, is_formal: bool) -> tuple[Status, str]:
    """Completes the transcript. There, any answer that used a tool has the standard opening."""
    opened = OPENED.match(finish.answer)
    rest = finish.answer[opened.end() :] if opened else f" {finish.answer}"
    if opened and opened[0].count("**") == 1:
        rest = rest.replace("**", "", 1)
    transcript.final_thought = finish.thought
    if given_up := GIVEN_UP.match(rest):
        reason = rest[given_up.end() :]
        if not re.search(r"\w", reason) and finish.thought:
            reason = f". {finish.thought}"
        transcript.final_answer = GIVING_UP + reason
        return "gave_up", transcript.final_answer
    if not is_formal or not (opened or transcript.actions):
        transcript.final_answer = answer = finish.answer
    elif opened:
        transcript.final_answer = answer = OPENING + rest
    elif figure := _computed_figure(transcript, finish.answer):
        is_first = finish.answer.startswith(figure) and len(figures_in(finish.answer)) == 1
        answer = OPENING + rest if is_first else f"{OPENING} {figure}.\n{finish.answer}"
        transcript.final_answer = answer
        if not all(each.is_english for each in figures_in(figure)):
            answer = finish.answer  # a decimal comma shows that English words would be out of place
    else:
        transcript.final_answer, answer = f"{OPENING}:{rest}", finish.answer
    return "answered", answer


def as_the_model_wrote(answer: str) -> str:
    """An earlier answer without the headline and the notes that code added to it."""
    headline = HEADLINE.match(answer)
    return answer[headline.end() if headline else 0 :].partition("\n-# ")[0]


def _computed_figure(transcript: Transcript, answer: str) -> str | None:
    """The last result as the answer writes it, if that result is one number."""
    last = next((action for action in reversed(transcript.actions) if action.output), None)
    if not (last and (value := ONE_VALUE.fullmatch(last.result or last.output.strip()))):
        return None
    results = [each for figure in figures_in(value["figure"]) for each in figure.readings[:1]]
    stated = [each for each in figures_in(answer) if any(map(each.stands_for, results))]
    if not stated:
        return None
    # Of "7 boxes hold 7.2 kg", the figure that is meant is the closer one.
    closest = max(reversed(stated), key=lambda figure: len(figure.digits))
    return value["sign"] + closest.text
