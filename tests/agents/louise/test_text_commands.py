import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.louise.intent import Intent
from agents.louise.situation import Situation
from agents.louise.skills import Skill
from agents.louise.tasks import Priority
from agents.louise.text_commands import read_command

SKILLS = {"lap": Skill("lap", "", "move up 1")}
FLUENT = Situation(
    "louise", 4, (0, 0), "", "", "", "", ["tom", "maria"], ["tom"], [], SKILLS, [], ("forest",)
)


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("Stop!", Intent(control="pause")),
        ("cancel task 12", Intent(control="cancel", number=12)),
        ("cancel all", Intent(control="cancel all")),
        ("Lap", Intent(plan="lap")),
        ("`go forest; wait tom`", Intent(plan="go forest; wait tom")),
        ("Forget the skill big lap", Intent(forget=("big lap",))),
        ("learn pace n=2: move up $n", Intent(skills=("pace n=2: move up $n",))),
        (
            "Urgent: with Tom: chop 4",
            Intent(plan="chop 4", priority=Priority.URGENT, partner="tom"),
        ),
    ],
)
def test_a_written_out_message_is_read_by_code(text, intent):
    assert read_command(text, FLUENT) == intent


@pytest.mark.parametrize(
    "text",
    [
        *("Skip the lap", "lap?", "get lost", "go away", "wait a second", "drop it", "give up"),
        *("stop by the forest", "forget it", "water is wet", "sell some carrots", "move right -3"),
        *("sell 2 apples, but not for less than 5 euros", "sell 2 wheat for 3euros"),
        *("sell wheat for euros", "sell wheat for 1,000", "sell wheat to maria or tom"),
        "learn this: I like you",
    ],
)
def test_anything_else_is_left_to_the_model(text):
    assert read_command(text, FLUENT) is None


WORDS = "move up 3 if until , ; ( ) : lap sell wheat for 1,50 each to me a learn with urgent"


@settings(max_examples=50)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=10).map(" ".join) | st.text(max_size=40))
def test_a_word_that_is_not_in_her_language_sends_the_whole_message_to_the_model(text):
    read_command(text, FLUENT)
    assert read_command(f"never {text}", FLUENT) is None
