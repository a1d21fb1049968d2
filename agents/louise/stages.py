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
    r"|location|places?|spots?|somewhere|elsewhere|go(es|ing)?|tiles?|squares?|there|shift\w*)\b"
)
_WAY = re.compile(r"\b(up|down|left|right|north|south|east|west)(?:wards?)?\b")
_DISTANCE = re.compile(
    r"\b(distances?|how (far|many)|number|count\w*|several|multiple|many|more than (one|a|1)|"
    r"further|farther|in a row|at once|repeat\w*|twice|"
    r"([2-9]|\d\d+|two|three|four|five|six|seven|eight|nine|ten|n) "
    r"(\w+ )?(steps|tiles|squares|times|spaces|paces|cells|blocks|units))\b"
)
_EXPLAINS = re.compile(
    r"\b(means?|meaning|is|are|it's|that's|called|when|whenever|by|if|can|tells?|says?|like|"
    r"imagine|so|because|you'll|you're|makes?|takes? you|to move|to walk)\b|[:=]"
)
_ASKS = re.compile(r"(^|(?<=[.!?]))[^.!?]*\?")


def after(stage: int, claimed: int | None) -> int:
    """Nothing is ever forgotten."""
    return max(stage, min(claimed or 0, FLUENT))


def covered(stage: int, lesson: str) -> tuple[int, bool]:
    """The stage to which a message could bring her, and whether it plainly does.

    This is for a small model, which agrees to whatever it is told. A question teaches nothing.
    """
    told = _ASKS.sub("", lesson.lower())
    ways = len(set(_WAY.findall(told)))
    directions = ways >= 2 or bool(ways and "direction" in told)
    movement = len(set(_MOVEMENT.findall(told)))
    reached = stage
    if stage < 2 and movement:
        reached += 1
    if reached and directions:
        reached = max(reached, ONE_STEP)
    if reached == ONE_STEP and _DISTANCE.search(told):
        reached = FLUENT
    is_plain = reached >= ONE_STEP or movement >= 2
    explains = bool(_EXPLAINS.search(told)) or len(told.split()) >= 9
    return (reached, is_plain and explains) if len(told.split()) >= 4 else (stage, False)
