"""The ways in which people say that they are teaching, correcting or taking back a skill."""

import re
from dataclasses import dataclass

from agents.louise.skills import LONGEST_NAME, skill_name

_NAME = r"(?:(?:an?|the) (?=[\"“'`*]))?[\"“'`*]*(?P<name>[^\W\d][\w' -]{0,50}?)[\"”'`*,]*"
_THEN = r"(?:\s*[:=,.!—–]\s*|\s+-\s+)"
_HOW = r"(?:(?:it|that|this|which) (?:means|is)(?: that| to| when)?:? )?(?P<how>.+)"
_OPENING = re.compile(
    r"^(?:(?:no|nope|actually|sorry|wrong|correction|ok|okay|now|so|well|great|good|hey|please|"
    r"from now on|not quite|that's (?:wrong|not right)|remember(?: that)?)\b[\s,.:!]*)+",
    re.I,
)
_ANNOUNCING = (
    r"(?:(?:let me|i(?:'ll| will| want to|'d like to|'m going to| am going to)) teach you|"
    r"(?:let's |time to |i want you to )?learn|teach|here(?:'s| is)|"
    r"(?=(?:an?other |a )?(?:new )?skill))"
)
_A_SKILL = r"(?:(?:this|a|another|the) )?(?:new )?(?:skill|trick|move|one)"
_ONLY_ANNOUNCED = re.compile(
    rf"^{_ANNOUNCING} ?(?:{_A_SKILL}|this|something(?: new)?)?{_THEN}", re.I
)
_CALLED = r"(?:(?:we |i )?call (?:that|this|it)|(?:that|this)(?:'s| is) called)"
_EXPLICIT = (  # these can be about nothing but a skill
    rf"(?:when(?:ever)?|if) i (?:say|ask for|tell you to) {_NAME}(?:{_THEN}| (?=you )){_HOW}",
    rf"{_ANNOUNCING} ?(?:{_A_SKILL}[,:]? (?:called |named )?|how to |about )?{_NAME}{_THEN}{_HOW}",
    rf"(?:change|correct|update|fix|redefine) {_NAME}(?:{_THEN}| to (?:be )?| as ){_HOW}",
    rf"(?P<how>.+?)[,.;]? (?:and )?{_CALLED} {_NAME}[.!]?",
)
_POSSIBLE = (
    rf"{_NAME} (?:means|consists of|should be|goes like this|goes)(?: that| to)?:? (?P<how>.+)",
    rf"to {_NAME}(?:[,:] | (?=you )){_HOW}",
    rf"{_NAME} (?:is|are) (?:when|where|this):? (?P<how>.+)",
)
_DOUBTFUL = (  # these are more often remarks
    rf"{_NAME} (?:is|are):? (?P<how>.+)",
    rf"{_NAME} ?[:=] ?(?P<how>.+)",
)
# What a lesson about movement itself, or a remark, begins with.
_NO_NAME = re.compile(
    r"(mov(e|ing|ement)|walk(ing)?|(directions?|distances?|steps?|up|down|left|right|urgent(ly)?)"
    r"|(it|this|that|there|here|what|who|how|where|why|which|you|your|i|my|if|when)\b.*"
    r"|((move|moving|go|going) )?(up|down|left|right)( \w+ steps| \d+)?"
    r"|.*\bdistance\b.*|\w+ steps.*"
    r"|(move|moving|go|going) (up|down|left|right)\b.*)"
)
_FORGETTING = re.compile(
    rf"(?:forget|unlearn|delete)(?: about| how to)?(?: the)?(?: skill)? {_NAME}(?: skill)?"
    r"(?:,? please)?[.!]*",
    re.I,
)
_VARIABLE = re.compile(r"(?<![\w$'])([nNxXkK])(?![\w'=])")
USUAL_SIZE = 3  # for a parameter that a lesson gives no default


@dataclass(frozen=True)
class Lesson:
    name: str
    how: str
    is_explicit: bool
    is_doubtful: bool

    @property
    def heading(self) -> str:
        """The name, with a parameter for each letter that stands for a number."""
        letters = dict.fromkeys(_VARIABLE.findall(self.how.lower()))
        return self.name + "".join(f" {letter}={USUAL_SIZE}" for letter in letters)

    @property
    def instructions(self) -> str:
        return _VARIABLE.sub(r"$\1", self.how)


def read_lesson(text: str) -> Lesson | None:
    text, announced = _ONLY_ANNOUNCED.subn("", _OPENING.sub("", text.strip()))
    text = re.sub(r"^(?:it(?:'s| is) called|its name is) ", "learn ", text, flags=re.I)
    for pattern in _EXPLICIT + _POSSIBLE + _DOUBTFUL:
        if found := re.fullmatch(pattern, text, re.I | re.S):
            is_explicit = pattern in _EXPLICIT or bool(announced)
            name = re.sub(r"( (of|with))?( (size|side))? [nxk]$", "", skill_name(found["name"]))
            if 0 < len(name) <= LONGEST_NAME and not _NO_NAME.fullmatch(name):
                # "Let me teach you a lap. A lap is ..."
                inner = read_lesson(found["how"]) if is_explicit else None
                how = inner.how if inner and inner.name == name else found["how"]
                return Lesson(name, how.strip(), is_explicit, pattern in _DOUBTFUL)
    if announced and (found := re.fullmatch(rf"{_NAME}{_THEN}{_HOW}", text, re.I | re.S)):
        return read_lesson(f"learn {text}")
    return None


def read_forgetting(text: str) -> str | None:
    found = _FORGETTING.fullmatch(_OPENING.sub("", text.strip()))
    return skill_name(found["name"]) if found else None
