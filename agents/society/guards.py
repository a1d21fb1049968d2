"""Tells a verdict from a quotation, and a failing conversation from an honest one.

To cut an honest session short is the worse mistake, since the round limit ends any other.
"""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import groupby

from agents.society import phrases
from agents.society.phrases import gist, is_courtesy, is_empty_talk, is_request, sentences
from agents.society.record import Ending, Round
from agents.society.turns import (
    Instruction,
    find_label,
    hands_back,
    read_instruction,
    read_solution,
    without_code,
)

ALIKE = 0.85  # of two texts' words, in order
SHORTEST_REPEAT = 4  # words; "Yes" and "42" may well answer two questions
MOST_NEWS = 4  # words that a promise may add to the instruction and still be only a promise

TOKEN = re.compile(r"CAMEL\\?[_ ]TASK\\?[_ ]DONE", re.I)
HEDGE = re.compile(
    r"\?|n't\b|\b(if|when|whenever|once|until|unless|before|after|will|would|not|never|cannot|yet"
    r"|only|means?|word|token|phrase|marker|string|early|premature|you (said|wrote|say))\b|'ll\b",
    re.I,
)
SIGN_OFF = re.compile(rf"{TOKEN.pattern}[>*.!]*$", re.I)
# As in "it ends with CAMEL_TASK_DONE", where the word is a part of the sentence.
GOVERNED = re.compile(
    r"\b(with|is|was|of|for|as|about|by|in|on|the|use\w*|sa(ys?|id|ying)|w(rites?|rote)|types?"
    rf"|(print|output|return|contain|read|mention|send|see|show)\w*)\W*{TOKEN.pattern}",
    re.I,
)
UNFINISHED = re.compile(
    r"(\bnot|n't) (\w+ )?(done|finished|complete|yet)|\bstill (need|have)", re.I
)
# Instructions whose honest solutions look like failures.
ASKS_FOR_MORE = re.compile(r"\b(next|another|continue|more|go on|keep going)\b", re.I)
ASKS_TO_DECIDE = re.compile(r"\b(choose|decide|pick|select|state|predict)\b|\?", re.I)
ASKS_AGAIN = re.compile(
    r"\b(repeat|restate|recap|confirm|verify|check|final|copy|quote|revise|rewrite|fix|correct"
    r"|edit|change|replace|update|improve|polish|proofread|format|sort|capitali[sz]e|punctuate)",
    re.I,
)
ASKS_FOR_A_VOICE = re.compile(
    r"\b(thank|greet|sign off|toast|sign-off|closing (line|remark|word)|vow|pledge|promise"
    r"|oath|reply|respond|translate|dialogue|e-?mail|letter|message|card|prompt|say\b)",
    re.I,
)


def is_verdict(message: str) -> bool:
    """Whether the user declares the task done, as opposed to talking about the word for it."""
    if not TOKEN.search(message):
        return False
    rest = read_instruction(TOKEN.sub("", message))
    if not re.search(r"\w", rest.text + rest.input):
        return True
    prose = re.sub(r"^ *>.*", "", without_code(message), flags=re.M)
    # A colon ties the next line to its sentence: "When it is finished, I will say:".
    parts = sentences(re.sub(r":\s*\n", ": ", prose))
    if _instructs(rest) or UNFINISHED.search(TOKEN.sub("", prose)):
        return False
    return any(_declares(part) for part in parts if TOKEN.search(part))


def is_instruction(message: str) -> bool:
    return not is_verdict(message) and _instructs(read_instruction(message))


def user_fault(message: str, earlier: Sequence[Round]) -> Ending | None:
    instruction = read_instruction(message)
    if is_courtesy(read_solution(instruction.text)) and not instruction.input:
        return Ending.THANKS_LOOP
    if _serves(message, instruction):
        return Ending.ROLE_FLIP
    if not _instructs(instruction):
        return Ending.NO_INSTRUCTION
    asked = gist(f"{instruction.text} {instruction.input}")
    is_old = any(asked == gist(f"{round.instruction} {round.input}") for round in earlier)
    if _stutters(instruction.text) or (is_old and not ASKS_FOR_MORE.search(instruction.text)):
        return Ending.REPETITION
    return None


def assistant_fault(message: str, asked: str, earlier: Sequence[Round]) -> Ending | None:
    instruction, solution = read_instruction(asked), read_solution(message)
    is_speech = any(
        words.search(instruction.text) for words in (ASKS_FOR_A_VOICE, phrases.COURTESY)
    )
    in_character = is_speech and not is_courtesy(instruction.text)
    if not solution.strip(" .…"):
        return Ending.EMPTY_PROMISE
    if not in_character and _only_promises(solution, instruction):
        return Ending.EMPTY_PROMISE
    if _echoes(solution, instruction):
        return Ending.INSTRUCTION_ECHOED
    if not in_character and _commands(solution, instruction):
        return Ending.ROLE_FLIP
    if not in_character and is_courtesy(solution):
        return Ending.THANKS_LOOP
    if _stutters(solution) or any(_repeats(solution, r.solution, instruction) for r in earlier):
        return Ending.REPETITION
    return None


def _declares(sentence: str) -> bool:
    rest = re.sub(r"^\W*(instruction|input)\W*", "", TOKEN.sub("", sentence), flags=re.I)
    if not re.search(r"[\w?]", rest):
        return True
    approves = phrases.FINISHED.search(rest) or is_empty_talk(rest)
    signs_off = SIGN_OFF.search(sentence) and not GOVERNED.search(sentence)
    return bool((approves or signs_off) and not HEDGE.search(rest))


def _instructs(instruction: Instruction) -> bool:
    parts = [part for part in sentences(instruction.text) if not phrases.CLOSING.fullmatch(part)]
    if not instruction.is_labelled:
        return any(map(is_request, parts))
    has_work = not all(is_courtesy(part) or phrases.ASSENT.fullmatch(part) for part in parts)
    return has_work or bool(instruction.text and instruction.input)


def _serves(message: str, instruction: Instruction) -> bool:
    """Whether the user speaks as the assistant. An input may quote an earlier solution."""
    solution = find_label("solution", message)
    if not instruction.is_labelled:
        return bool(solution or hands_back(message) or phrases.SERVING.search(message))
    if phrases.SERVING.match(instruction.text):
        return True
    if not solution:
        return False
    before = read_instruction(message[: solution.start()])
    opens_input = re.search(r"input\W*$", message[: solution.start()], re.I)
    return not (before.input or opens_input) and _starts_line(message, solution)


def _starts_line(text: str, label: re.Match[str]) -> bool:
    return label.start() == 0 or text[label.start() - 1] == "\n"


def _commands(solution: str, instruction: Instruction) -> bool:
    """Whether the assistant speaks as the user. A recipe is all orders, and is no such thing."""
    if TOKEN.search(solution) and not gist(TOKEN.sub("", solution)):
        return not TOKEN.search(instruction.text + instruction.input)
    if label := find_label("instruction", solution):
        has_form = label.start() == 0 or find_label("input", solution[label.end() :])
        return bool(has_form) and "instruction" not in instruction.text.lower()
    parts = [part for part in sentences(without_code(solution)) if not is_empty_talk(part)]
    return 0 < len(parts) <= 3 and bool(phrases.COMMANDING.search(parts[0]))


def _echoes(solution: str, instruction: Instruction) -> bool:
    copy = read_instruction(solution)
    order, whole = gist(instruction.text), gist(f"{instruction.text} {instruction.input}")
    said = gist(f"{copy.text} {copy.input}" if copy.is_labelled else solution)
    said = [
        word for word in said if word in whole or word not in ("instruction", "task", "request")
    ]
    if not said or set(said) - set(whole):
        return False
    is_close = set(said) == set(order) or SequenceMatcher(None, said, order).ratio() >= ALIKE
    return said in (order, whole) or (is_close and not ASKS_AGAIN.search(instruction.text))


def _only_promises(solution: str, instruction: Instruction) -> bool:
    if re.search(r"```|:\s*\S|\b(because|since)\b", solution) or phrases.COMMANDING.match(solution):
        return False
    if phrases.ASSENT.fullmatch(solution):
        return not instruction.text.endswith("?") and not ASKS_AGAIN.search(instruction.text)
    parts = sentences(solution)
    promises = [part for part in parts if _is_promise(part, instruction)]
    return bool(promises) and all(part in promises or is_empty_talk(part) for part in parts)


def _is_promise(sentence: str, instruction: Instruction) -> bool:
    future, delay = phrases.FUTURE.search(sentence), phrases.DELAY.search(sentence)
    rest = phrases.DELAY.sub("", phrases.FUTURE.sub("", sentence))
    known = set(gist(f"{instruction.text} {instruction.input}"))
    news = set(gist(rest)) - known - phrases.WORKING - phrases.PLEASANTRIES - {"care"}
    if any(word[0].isdigit() for word in news):
        return False
    if not future:
        puts_off = re.match(r"\W*(I'm|I am|give me|just|this will|it will)\b", sentence, re.I)
        return bool(delay) and len(news) <= (MOST_NEWS if puts_off else 0)
    if delay:
        return len(news) <= 2 * MOST_NEWS
    verb = future[1].lower()
    if verb == "know":  # "Let me know"
        return False
    if verb in phrases.DECIDING or ASKS_TO_DECIDE.search(instruction.text):
        # "I will use SQLite" and "I will fly" are decisions.
        return not news and verb in known | phrases.COMMANDS
    names_something = any(w.lower() in news for w in re.findall(r"(?<=\w )[A-Z]\w+", sentence))
    has_means = news and re.search(r"\b(with|using|by|from|via)\b", rest)
    return len(news) <= MOST_NEWS and not (names_something or has_means)


def _repeats(solution: str, earlier: str, instruction: Instruction) -> bool:
    said, before = gist(solution), gist(earlier)
    if len(said) < SHORTEST_REPEAT or ASKS_AGAIN.search(instruction.text):
        return False
    if said == before:
        return True
    # One changed word is an honest answer if it is a figure, or what the instruction was about.
    changed, asked = set(said) ^ set(before), gist(f"{instruction.text} {instruction.input}")
    if "```" in solution or any(not word.isalpha() or word in asked for word in changed):
        return False
    return bool(changed) and SequenceMatcher(None, said, before).ratio() >= ALIKE


def _stutters(text: str) -> bool:
    """Whether most of a message is one sentence, over and over."""
    parts = sentences(without_code(text))
    runs = [len(list(run)) for part, run in groupby(parts) if len(part.split()) >= SHORTEST_REPEAT]
    return max(runs, default=0) >= max(3, len(parts) * 0.6)
