"""What code can tell from how a question is put, so that a small model need not."""

import re
from collections.abc import Sequence

from parley.memory.words import keywords

STORY = re.compile(r"[a-z\d][.!;] +\w.*\d|\d.*[a-z\d][.!;] +\w|^if |(\S+ +){20}", re.I | re.S)
FOLLOW_UP = re.compile(
    r"\b(that|it|result|answer)\b|^(and|now|then|plus|minus|times|[-+*/]) ", re.I
)
FIRST_PERSON = re.compile(r"\b(I(['’]\w+| [a-z]{2,}|\?)|(my|mine|we|our|(call|about) me)\b)", re.I)
LONGEST_ERRAND = 500  # characters of a question that may be taken apart
MOST_PARTS = 4
MOST_FACTS = 5

_OPERATOR = r"times|plus|minus|multiplied by|divided by|[-+*/×÷]"
_ARITHMETIC = re.compile(
    r"times|plus|minus|multipl\w+|divid\w+|add\w*|subtract\w*|squared?|cubed?|root|power|percent"
    r"|product|sum|total|remainder|less|number|x|mod|calculate|compute|please|\d+"
)
_ASKING = (
    r"(?:what|how|when|where|who|which|why|is|are|will|does|convert|multiply|divide|add|subtract"
    r"|double|halve|square|calculate|compute|solve|plot|work out|tell|show|give|get|ask|find|list"
    r"|look up|check|take)\b"
)
_POLITELY = r"(?:please,? |(?:can|could) you )*"
_JOINT = re.compile(
    rf"(?:(?<=[?.!;]) +(?:(?:and|also|then),? )*|,? (?:(?:and|also|then),? )+)(?={_ASKING})", re.I
)
_SUM_AT_END = re.compile(rf"(.*[a-z]),? ((?:{_OPERATOR}) \d[\d,.]*\b.*|squared\W*)", re.I)
_TO_REMEMBER = re.compile(r"(?:please,? )?(?:remember|note|keep in mind)(?: that|:|,)? +(.+)", re.I)
_WISH = re.compile(
    rf"{_ASKING}|(can|could|would|do|did|if|please|write)\b|I (need|want|wond)", re.I
)


def has_figures(text: str) -> bool:
    return bool(re.search(r"(?<!\w)\d", text))


def is_bare_sum(text: str) -> bool:
    return all(map(_ARITHMETIC.fullmatch, keywords(text)))


def asks_sum(text: str) -> bool:
    return bool(re.search(r"\b(total|sum|altogether|average|mean|solve|calculate)\b", text, re.I))


def addressed(text: str, names: Sequence[str]) -> tuple[str, str] | None:
    """The agent that a question is meant for, and what to pass on. Maria's apples are not hers."""
    is_problem = has_figures(text) and STORY.search(text)
    for name in names:
        bare = rf"{re.escape(name)}\b(?!['’-])"
        called = rf"(?:the |@)?{bare}"
        openings = [
            rf"{_POLITELY}(?:ask|tell) {called}[:,]? (?:to |(?={_ASKING}))",
            rf"@{bare}[:,]? ",
        ]
        asides = [rf"@{bare}", rf"^{_POLITELY}(?:ask|tell) {called}"]
        if not is_problem:
            openings.append(rf"(?:hey |hi )?{called}[:,] (?!(?:an?|who) |\w+,? and )")
            asides.append(rf"(?:please|you|and|then) (?:ask|tell) {called}")
        if found := re.match(rf"(?:{'|'.join(openings)})(.+)", text, re.I | re.S):
            return name, found[1]
        if re.search("|".join(asides), text, re.I):
            return name, text
    return None


def parts_of(text: str) -> list[str]:
    """The questions that a question is made of. A sum at its end is one about the rest."""
    if len(text) > LONGEST_ERRAND:
        return [text]
    parts = _JOINT.split(text.strip())
    if len(parts) == 1 and (found := _SUM_AT_END.fullmatch(text)) and not has_figures(found[1]):
        parts = [f"{found[1]}?", f"What is that {found[2]}"]
    is_story = len(parts) > 1 and has_figures(parts[0]) and not re.match(_ASKING, parts[0], re.I)
    return [text] if is_story or len(parts) > MOST_PARTS else parts


def facts_in(text: str) -> list[str]:
    """What people say about themselves, or ask to have remembered. A word problem is neither."""
    sentences = re.split(r"(?<=[.!?])\s+|\n+", text[: 4 * LONGEST_ERRAND].strip())
    is_problem = has_figures(text) and any(map(_is_request, sentences))
    facts = []
    for sentence in sentences:
        if (told := _TO_REMEMBER.fullmatch(sentence)) and not sentence.endswith("?"):
            facts.append(told[1])
        elif FIRST_PERSON.search(sentence) and not _is_request(sentence) and not is_problem:
            facts.append(sentence)
    return facts[:MOST_FACTS]


def only_informs(text: str) -> bool:
    """Whether there is nothing to do but remember it."""
    is_told = re.match(r"(please,? )?(remember|note|keep in mind|my .+ (is|are))\b", text, re.I)
    sentences = re.split(r"(?<=[.!?])\s+|\n+", text.strip())
    return bool(is_told) and len(facts_in(text)) == len(sentences)


def _is_request(sentence: str) -> bool:
    has_sum = re.search(rf"\d (?:{_OPERATOR}) \d|\d.*(?:,|\band|\bthen|\bso) {_ASKING}", sentence)
    return bool("?" in sentence or _WISH.match(sentence) or has_sum)
