"""How much a farmer understands of movement, and what a lesson about it covers."""

import re

ONE_STEP = 3
FLUENT = 4
UNDERSTANDING = (
    "no idea of movement",
    "a first idea of movement",
    "movement, but no directions",
    "directions, one step at a time",
    "directions and distance",
)
NEXT_LESSON = (
    'Tell me what "move" means.',
    "Tell me more about how moving is done.",
    "Teach me the directions.",
    "Teach me about distance.",
    "Now you can teach me skills, or give me work.",
)

_MOVEMENT = re.compile(
    r"\b(mov(e|es|ed|ing|ement)|motion|walk\w*|steps?|stepping|legs?|foot|feet|travel\w*|position"
    r"|location|places?|spots?|somewhere|elsewhere|go(es|ing)?|tiles?|squares?|there|shift\w*"
    r"|where you (are|stand|were)|relocat\w+|slid\w+|body|in front of|wander\w*|run(s|ning)?)\b"
)
_WAY = re.compile(r"\b(up|down|left|right|north|south|east|west)(?:wards?)?\b")
_DISTANCE = re.compile(
    r"\b(distances?|how (far|many)|number|count\w*|several|multiple|many|more than (one|a|1)|"
    r"further|farther|instead of|in a row|at once|repeat\w*|twice|"
    r"([2-9]|\d\d+|two|three|four|five|six|seven|eight|nine|ten|n) "
    r"(\w+ )?(steps|tiles|squares|times|spaces|paces|cells|blocks|units))\b"
)
_EXPLAINS = re.compile(
    r"\b(means?|meaning|is|are|it's|that's|called|when|whenever|if|can|tells?|says?|like|"
    r"by \w+ing|imagine|so|because|you'll|you're|makes?|takes? you|to move|to walk)\b|[:=]"
)
_DEFINES_A_WAY = re.compile(
    rf"direction|{_WAY.pattern}\W* (means|is|=)|is (called |your )?{_WAY.pattern}"
)
_BARE_ORDER = re.compile(r"(\w+,? )?((please|now) )*(move|go|walk|take|step)\b[^.!]*[.!]*")
_ASKS = re.compile(r"(^|(?<=[.!?]))[^.!?]*\?")


def after(stage: int, claimed: int | None) -> int:
    """Nothing is ever forgotten."""
    return max(stage, min(claimed or 0, FLUENT))


def covered(stage: int, lesson: str) -> tuple[int, bool]:
    """The stage to which a message could bring her, and whether it plainly does.

    This is for a small model, which agrees to whatever it is told. A question teaches nothing.
    """
    told = _ASKS.sub("", lesson.lower()).strip()
    words, ways = len(told.split()), len(set(_WAY.findall(told)))
    explains = bool(_EXPLAINS.search(told))
    if words < 3 or (_BARE_ORDER.fullmatch(told) and not explains):
        return stage, False
    movement = len(set(_MOVEMENT.findall(told)))
    reached = stage + (stage < 2 and movement > 0)
    if reached and (ways >= 2 or (ways and _DEFINES_A_WAY.search(told))):
        reached = max(reached, ONE_STEP)
    if reached == ONE_STEP and _DISTANCE.search(told):
        reached = FLUENT
    is_on_topic = reached >= ONE_STEP or movement >= 2 or "mean" in told
    return reached, is_on_topic and (explains or words >= 7 or ways >= 3)
