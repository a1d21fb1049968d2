"""The format of the two sides' messages. Parsing is lenient, and writing uses one form."""

import re
from dataclasses import dataclass

DONE = "CAMEL_TASK_DONE"
NEXT = "Next request."

_CODE = re.compile(r"```.*?(?:```|\Z)", re.S)
_NEXT = re.compile(r"(?:(?<=[\n.!?`])|^|(?= (?-i:Next)))[ *_]*next request[.!?*_\s]*\Z", re.I)
_NOTHING = re.compile(r"\W*(none|n/a|null)\W*|[-.\s]*", re.I)
_DONE = re.compile(r"(?:^|[.!:] )[^\w\n]*CAMEL\\?_TASK\\?_DONE[^\w\n?]*$", re.I | re.M)


@dataclass(frozen=True)
class Instruction:
    text: str
    input: str
    is_labelled: bool


def find_label(name: str, text: str) -> re.Match[str] | None:
    """Finds a label such as "**Input:**" or "### Input" at the start of a line or a sentence."""
    start = r"(?:^|(?<=[.!?] ))[ \t>*_#-]{0,8}(?:\d+\. [*_]{0,2})?"
    with_colon = rf"{start}{name}(?: #?\d+)?(?:[*_]{{0,2}} ?[:：](?:[*_]{{1,2}}(?=\s|$))?)"
    heading = rf"^(?:#+ |\*\*){name}\**$"
    return re.search(f"{with_colon}|{heading}", without_code(text), re.I | re.M)


def without_code(text: str) -> str:
    """Masks the code blocks, so that every other character keeps its position."""
    return _CODE.sub(lambda block: "`" * len(block[0]), text)


def read_instruction(message: str) -> Instruction:
    label = find_label("instruction", message)
    text, given = message[label.end() if label else 0 :], ""
    if input_label := find_label("input", text):
        text, given = text[: input_label.start()], text[input_label.end() :]
    return Instruction(_unless_nothing(text), _unless_nothing(given), bool(label))


def read_solution(message: str) -> str:
    """Returns a solution without its labels.

    Text before "Solution:" is dropped if it has no words, or if it has an "Instruction:" label.
    """
    label = find_label("solution", message)
    if label and _is_preamble(message[: label.start()]):
        message = message[label.end() :]
    return _NEXT.sub("", message).strip()


def is_task_done(message: str) -> bool:
    """Whether the message has CAMEL_TASK_DONE on its own, with no instruction beside it."""
    rest = read_instruction(_DONE.sub(": ", message))
    return bool(_DONE.search(message)) and not (rest.is_labelled and re.search(r"\w", rest.text))


def ends_with_next_request(message: str) -> bool:
    return bool(_NEXT.search(message))


def write_instruction(message: str) -> str:
    read = read_instruction(message)
    return f"Instruction: {read.text}\nInput: {read.input or 'None'}"


def write_solution(message: str) -> str:
    """Adds "Solution:" and "Next request." to a message, where they are missing."""
    message = message.strip()
    if not (find_label("solution", message) or find_label("instruction", message[:40])):
        message = ("Solution:\n" if message.startswith(("```", "#")) else "Solution: ") + message
    return message if ends_with_next_request(message) else f"{message}\n{NEXT}"


def _is_preamble(text: str) -> bool:
    return not re.search(r"\w", text) or bool(find_label("instruction", text))


def _unless_nothing(text: str) -> str:
    return "" if _NOTHING.fullmatch(text) else text.strip()
