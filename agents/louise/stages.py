"""How much a farmer understands of movement."""

from typing import Literal

Topic = Literal["movement", "directions", "distance"]

ONE_STEP = 3
FLUENT = 4
# The first and the last stage at which she takes each lesson.
STAGES_FOR: dict[Topic, tuple[int, int]] = {
    "movement": (0, 1),
    "directions": (1, 2),
    "distance": (3, 3),
}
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


def after(stage: int, claimed: int | None) -> int:
    """Returns the stage after a claim to have reached `claimed`. A stage never goes down."""
    return max(stage, min(claimed or 0, FLUENT))


def objection(stage: int, topic: Topic) -> str:
    """Why she cannot take a lesson at this stage, or "" if she can."""
    first, last = STAGES_FOR[topic]
    if stage < first:
        return f"I cannot make sense of {topic} yet."
    return f"I understand {topic} already." if stage > last else ""


def taught(stage: int, topic: Topic) -> int:
    """Returns the stage that a lesson leads to.

    Directions count only after movement, and distance only after directions.
    """
    if topic == "directions" and stage > 0:
        return ONE_STEP
    if topic == "distance" and stage == ONE_STEP:
        return FLUENT
    return min(stage + 1, ONE_STEP - 1)
