"""Has a model answer from some passages, and gives the answer only if its quotes are in them."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pydantic import BaseModel, Field, ValidationError

from parley.agent import Reply, Request
from parley.completions import Question, strict_object, turn
from parley.errors import CallFailed
from parley.model import Model
from parley.model.json_objects import object_with
from parley.passages.quotes import LONGEST_QUOTE, find_quote, locate
from parley.prompts import load_prompt

PROMPT = load_prompt(__file__, "citations.jinja")
ATTEMPTS = 2
MOST_QUOTES = 3
MOST_PASSAGES = 12
LONGEST_ANSWER = 1200  # characters
LONGEST_REPLY = 800  # tokens
SOURCE = "-# Source: "
_QUOTE = {"type": "string", "maxLength": LONGEST_QUOTE}
SCHEMA = strict_object(
    {
        "Quotes": {"type": "array", "items": _QUOTE, "maxItems": MOST_QUOTES},
        # A small model goes on in the language that it has just written, and else in English.
        "Question": {"type": "string", "maxLength": 200},
        "Answer": {"type": "string", "maxLength": LONGEST_ANSWER},
        "Found": {"type": "boolean"},  # else a small model gives "it does not say" as an answer
    }
)
IN_QUOTATION_MARKS = re.compile(r'"([^"]+)"|“([^”]+)”|«([^»]+)»|„([^“]+)“')
CITATION_MARK = re.compile(r"^\s*(?:(?:>|-#)\s*)+", re.MULTILINE)
ADDRESS = re.compile(r"https?://[^\s<>()`]*[^\s<>()`.,;:!?]", re.IGNORECASE)
# What would hide a part of a quote, or the line below it.
HIDING_MARKUP = re.compile(r"(?<=\])\(|(?<=\|)\||(?<=`)`|(?<=~)~")


@dataclass(frozen=True)
class Excerpt:
    title: str  # of its document
    place: str  # such as "page 3". It may be empty
    text: str
    link: str = ""

    @property
    def source(self) -> str:
        """As people are shown it."""
        name = ", ".join(filter(None, [self.title, self.place]))
        name = re.sub(r"[*_~|`\[\]\\]", r"\\\g<0>", " ".join(name.split()))
        return f"{name} <{self.link}>" if self.link else name


@dataclass(frozen=True)
class CitedAnswer:
    answer: str
    quotes: Sequence[tuple[str, Excerpt]]

    def __str__(self) -> str:
        lines = [self.answer]
        for quote, excerpt in self.quotes:
            lines += ["> " + HIDING_MARKUP.sub("\u200b\\g<0>", quote), SOURCE + excerpt.source]
        return "\n".join(lines)

    def reply(self, request: Request, notes: Sequence[str] = ()) -> Reply:
        """An agent that asks gets the sources as receipts too, to show under its own answer."""
        sources = [f"Source: {excerpt.source}" for _, excerpt in self.quotes]
        receipts = [*sources, *notes] if request.asker.agent else notes
        return Reply(str(self), receipts=receipts, takes_votes=True)


class Said(BaseModel):
    quotes: list[str] = Field(alias="Quotes")
    answer: str = Field(alias="Answer")
    is_found: bool = Field(True, alias="Found")


def room_for_passages(model: Model) -> int:
    """Bytes. Reading them is most of a local model's time, and more of them rarely help."""
    return model.room * 2  # half of its tokens, at four bytes each


def fitting(excerpts: Iterable[Excerpt], room: int) -> list[Excerpt]:
    """The first distinct ones that fit in so many bytes, and at least one."""
    chosen: dict[str, Excerpt] = {}
    for excerpt in excerpts:
        if excerpt.text not in chosen:
            room -= len(excerpt.text.encode())
            if chosen and (room < 0 or len(chosen) == MOST_PASSAGES):
                break
            chosen[excerpt.text] = excerpt
    return list(chosen.values())


def instructions(persona: str) -> str:
    return PROMPT.render(persona=persona)


async def answer_from(
    excerpts: Sequence[Excerpt],
    question: str,
    request: Request,
    model: Model,
    persona: str = "",
    earlier: str = "",
) -> CitedAnswer | None:
    """None if the passages do not say. Raises CallFailed if the answer fails the checks twice."""
    parts = [_shown(excerpt) for excerpt in excerpts]
    parts += [f"Earlier question: {earlier}"] if earlier else []
    asked = Question("\n".join([*parts, f"Question: {question}"]), question)
    messages = [turn("system", instructions(persona)), asked]
    for _ in range(ATTEMPTS):
        said = await model.complete(
            messages, request.budget, max_tokens=LONGEST_REPLY, schema=SCHEMA
        )
        if said.refusal:
            raise CallFailed(f"my model declined. {said.refusal}")
        try:
            return checked(said.text, excerpts)
        except CallFailed as problem:
            messages += [turn("assistant", said.text or "{}"), turn("user", str(problem))]
    raise CallFailed("I found no quote that bears out an answer")


def checked(reply: str, excerpts: Sequence[Excerpt]) -> CitedAnswer | None:
    """Raises CallFailed, with a message for the model."""
    try:
        said = Said.model_validate(object_with(reply, "Answer"))
    except ValidationError:
        raise CallFailed('Reply with one JSON object that has "Quotes" and "Answer".') from None
    if not (said.is_found and said.quotes and said.answer.strip()):
        return None
    quotes = dict(filter(None, (_found(each, excerpts) for each in said.quotes[:MOST_QUOTES])))
    if not quotes:
        raise CallFailed("No passage has that quote. Copy one word for word, or give no answer.")
    return CitedAnswer(_as_own_words(said.answer[:LONGEST_ANSWER], excerpts), list(quotes.items()))


def _found(quote: str, excerpts: Sequence[Excerpt]) -> tuple[str, Excerpt] | None:
    """A passage that has it exactly wins over one that nearly has it."""
    quote = quote[: 2 * LONGEST_QUOTE]
    exact = [each for each in excerpts if locate(quote, each.text, share=1)]
    found = ((find_quote(quote, each.text), each) for each in exact or excerpts)
    return next(((text, excerpt) for text, excerpt in found if text), None)


def _as_own_words(answer: str, excerpts: Sequence[Excerpt]) -> str:
    """Nothing in it may look like a checked quote or a source, and none of its links is live."""

    def unless_invented(marked: re.Match[str]) -> str:
        words = marked[0][1:-1]
        is_there = any(locate(words, each.text, share=1) for each in excerpts)
        return marked[0] if is_there else words

    answer = CITATION_MARK.sub("", IN_QUOTATION_MARKS.sub(unless_invented, answer))
    return ADDRESS.sub(r"`\g<0>`", HIDING_MARKUP.sub("\u200b\\g<0>", answer)).strip()


def _shown(excerpt: Excerpt) -> str:
    text = re.sub(r"<(?=/?passage)", "< ", excerpt.text, flags=re.IGNORECASE)
    return f"<passage from={json.dumps(excerpt.title, ensure_ascii=False)}>\n{text}\n</passage>"
