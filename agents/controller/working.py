"""A worked solution that a small model writes, and in which every result comes from a tool."""

import re
from dataclasses import dataclass, field
from fractions import Fraction

from react.reading import NUMBER, numbers_in

ENDING = "The answer is"
# What a solution may bring in by itself: 12 months, 0.15, 3600 seconds. Other figures are copies.
_COMMON = re.compile(r"\d{1,3}|\d?\.\d{1,4}|10+|1440|3600|86400|5280|1024")
# A number or a bracket, with the words that a model likes to leave in: (48 classes + $3 each)
_OPERAND = r"[($€£-]*(?:sqrt\()?(?:\d+(?:,\d{3})*(?:\.\d+)?|\.\d+)%?(?: (?!x )[a-z/]{2,}){0,4}\)*"
_SUM = re.compile(rf"(?<![\w.,])(?<!\d:){_OPERAND}(?: ?(?:\*\*|[-+*/^x×÷]|mod) ?{_OPERAND})+ ?$")
# The model ends the sentence that a result was written into, but may not add to the figure.
AFTER_RESULT = r'root ::= [.,%] ([ \n] .*)? | "\n" .* | " " [a-zA-Z(] .*'
_REST_OF_SENTENCE = re.compile(r"[^\n]*?(?:\.(?=\s)|\n)|[,%]")
_UNIT = r"%|(?: (?!(?:a|an|and|at|by|each|for|from|in|of|on|per|than|the|to|with)\b)[a-z]+){0,3}"
LONGEST_SUM = 300
MOST_ASIDES = 10


def without_separators(text: str) -> str:
    """A small model copies 1250000 more surely than 1,250,000."""
    return NUMBER.sub(lambda number: number[0].replace(",", ""), text)


@dataclass
class Working:
    givens: set[str]  # the figures of the question
    context: set[str] = field(default_factory=set)  # those that may be used, but need not be
    text: str = ""
    results: dict[str, str] = field(default_factory=dict)  # as the model sees each, and exactly
    used: set[str] = field(default_factory=set)
    asides: int = 0
    lead: str = ""  # the words that the next sum follows, if they ended in "="

    @property
    def ends_in_result(self) -> bool:
        return bool(self.results) and self.text[-1].isdigit() and not self.lead

    @property
    def unused(self) -> list[str]:
        """A figure counts as used in any form that a percentage takes: 15 as 0.15, 1.15 or 0.85."""
        used = set(map(Fraction, self.used))
        used |= {abs(figure - whole) * 100 for figure in used for whole in (0, 1)}
        return sorted(given for given in self.givens if Fraction(given) not in used)

    def sum_ending(self, sentence: str) -> tuple[str, str] | None:
        """The words before the sum that a sentence ends with, and that sum in exact figures."""
        if not (found := _last_sum(sentence)):
            return None
        bare = re.sub(r"[$€£]| (?!mod )[a-z][a-z/]+\b(?!\()", "", without_separators(found[0]))
        strangers = numbers_in(bare) - self.givens - self.context - self._figures()
        if not all(map(_COMMON.fullmatch, strangers)):
            return None  # the model has done a sum in its head, or miscopied
        exact = NUMBER.sub(self._exactly, bare.strip())
        words = self._new_words(sentence[: found.start()]).strip()
        return words or self.lead, exact

    def add(self, sentence: str, result: str) -> bool:
        """False if the result is not a number."""
        if not (found := re.match(r"(?:≈ )?(-?\d+(?:\.\d+|/\d+)?)(?![\w^])", result)):
            return False
        exact = Fraction(found[1])
        shown = f"{exact}" if exact.denominator == 1 else _decimal(exact)
        self.results[shown] = found[1]
        sum = done[0] if (done := _last_sum(sentence)) else ""
        self.used |= numbers_in(sum)
        is_money = "$" in sum and not re.search(r"/ ?\$", sum) and exact >= 0
        self.text += f"{sentence.rstrip()} = {'$' if is_money else ''}{shown}"
        self.lead = ""
        return True

    def add_aside(self, words: str) -> bool:
        """Words that hold no sum. False once there have been too many."""
        self.lead = self._new_words(words).strip().rpartition("\n")[2]
        self.text += words
        self.asides += 1
        return self.asides <= MOST_ASIDES

    def interject(self, words: str) -> None:
        self.text += f"{'.' if self.ends_in_result else ''}\n{words}"

    def answer_in(self, sentence: str) -> str | None:
        """The figure that the model ends on, with its unit. It may make up only a small one."""
        if self.ends_in_result:  # which is the answer, unless a later figure is
            sentence = self.text.rpartition(" ")[2] + sentence
        ending = without_separators(sentence.rpartition(ENDING)[2])
        figures = list(re.finditer(rf"(-?\d+(?:\.\d+)?)({_UNIT})", ending))
        if not figures:
            return None
        found = figures[0 if ENDING in sentence else -1]
        if found[1] not in self.results:
            return found[0] if re.fullmatch(r"\d{1,3}", found[1]) else None
        exact = self.results[found[1]]
        is_rounded = Fraction(exact) != Fraction(found[1])
        return f"{exact} (about {found[1]}){found[2]}" if is_rounded else found[0]

    def _new_words(self, words: str) -> str:
        """Less those that only end the last result's sentence."""
        rest = _REST_OF_SENTENCE.match(words) if self.ends_in_result else None
        return words[rest.end() :] if rest else words

    def _figures(self) -> set[str]:
        return {shown.lstrip("-") for shown in self.results}

    def _exactly(self, number: re.Match[str]) -> str:
        exact = self.results.get(number[0], number[0])
        is_rounded = number[0] not in self.givens and Fraction(exact) != Fraction(number[0])
        return f"({exact})" if is_rounded else number[0]


def is_conclusion(sentence: str) -> bool:
    return ENDING in sentence or sentence.rstrip().endswith(".")


def ends_in_sum(sentence: str) -> bool:
    return bool(_last_sum(sentence))


def _last_sum(sentence: str) -> re.Match[str] | None:
    """The end of "x + 5 + 3" is no sum of its own."""
    found = _SUM.search(sentence, max(len(sentence) - LONGEST_SUM, 0))
    return None if found and re.search(r"[\w)] ?[-+*/] ?$", sentence[: found.start()]) else found


def _decimal(value: Fraction) -> str:
    whole, part = divmod(round(abs(value) * 10**4), 10**4)
    return f"{'-' if value < 0 else ''}{whole}.{part:04}".rstrip("0").rstrip(".")
