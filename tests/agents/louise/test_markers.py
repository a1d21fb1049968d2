import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.louise import stages
from agents.louise.markers import Marked, read_markers


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("Oh! [stage=2]", Marked("Oh!", 2)),
        ("[ STAGE = 3 ] I see [Move = Right , 5].", Marked("I see.", 3, "move right 5")),
        (
            "Off [moves=down,2 | right,5] I go",
            Marked("Off I go", None, "move down 2; move right 5"),
        ),
        ("`[move=up]` Up!", Marked("Up!", None, "move up 1")),
        ("[move:left 2][move=up,1]", Marked("", None, "move left 2; move up 1")),
        ("[move=up," + "9" * 5000 + "]", Marked("", None, "move up 9999999999")),
        ("Yes [do=chop 2; build fence]", Marked("Yes", None, "chop 2; build fence")),
        (
            "[skill=hop: move up 1] [forget=lap]",
            Marked("", skills=("hop: move up 1",), forget=("lap",)),
        ),
        ("Row [3] of [the field](x).", Marked("Row [3] of [the field](x).")),
    ],
)
def test_markers_are_read_in_any_case_and_spacing(reply, expected):
    assert read_markers(reply) == expected


@pytest.mark.parametrize(
    "broken",
    [
        *("[move=right,5", "move=right,5]", "[stage=", "[stage]", "[stage=two]", "[stage=9]"),
        *("[move=sideways,2]", "[move=right,-3]", "[move=right,1.5]", "[moves=up,1|oops]", "[sta"),
        *("(stage=2)", "[mvoe=up,1]", "[move right 5]", "[do=chop 2; build", "[[stage=]]", "["),
    ],
)
def test_a_broken_marker_is_hidden_and_does_nothing(broken):
    assert read_markers(f"Hello. {broken}") == Marked("Hello.")


def test_the_words_after_an_unclosed_move_are_kept():
    assert read_markers("[move=right,5 Here I go!").words == "Here I go!"


@given(st.lists(st.sampled_from([*"[]=,| \n5", "stage", "MOVE", "moves", "mo", "ve", "up", "hi"])))
def test_no_marker_is_ever_left_to_see(pieces):
    words = read_markers("".join(pieces)).words
    assert not re.search(r"\[\s*(stage|moves?)\b|\b(stage|moves?)\s*=", words, re.I)


@given(st.integers(0, 4), st.none() | st.integers())
def test_a_stage_is_never_lost(stage, claimed):
    assert stage <= stages.after(stage, claimed) <= stages.FLUENT


@pytest.mark.parametrize(
    ("stage", "lesson", "reached"),
    [
        (0, "Moving means going from one place to another.", 1),
        (1, "You do it by putting one foot before the other, step by step.", 2),
        (2, "There are four directions: up, down, left and right.", 3),
        (3, "Distance is how many steps you take.", 4),
        (0, 'Do you know what "move" means? It means to change where you are.', 1),
        (2, "Up is the top of the screen.", 3),
        (2, "Left, right, up and down", 3),
        (0, "Move right 5", 0),
        (0, "Please move to the right by five steps for me, Louise", 0),
        (0, "Do you know what it means to move to another place?", 0),
        (2, "The weather is lovely today.", 2),
        (3, "Please move right 5 steps", 3),
    ],
)
def test_only_an_explanation_is_plainly_a_lesson(stage, lesson, reached):
    covered, is_plain = stages.covered(stage, lesson)
    assert (covered if is_plain else stage) == reached
