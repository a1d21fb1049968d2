import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.louise import stages
from agents.louise.intent import Intent
from agents.louise.markers import read_markers


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("Oh! [stage=2]", Intent("Oh!", 2)),
        ("[ STAGE = 3 ] I see [Move = Right , 5].", Intent("I see.", 3, "move right 5")),
        (
            "Off [moves=down,2 | right,5] I go",
            Intent("Off I go", None, "move down 2; move right 5"),
        ),
        ("`[move=up]` Up!", Intent("Up!", None, "move up 1")),
        ("[move:left 2][move=up,1]", Intent("", None, "move left 2; move up 1")),
        ("[move=up," + "9" * 5000 + "]", Intent("", None, "move up 9999999999")),
        ("Yes [do=chop 2; build fence]", Intent("Yes", None, "chop 2; build fence")),
        (
            "[skill=hop: move up 1] [forget=lap]",
            Intent("", skills=("hop: move up 1",), forget=("lap",)),
        ),
        ("Row [3] of [the field](x).", Intent("Row [3] of [the field](x).")),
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
    assert read_markers(f"Hello. {broken}") == Intent("Hello.")


def test_the_words_after_an_unclosed_move_are_kept():
    assert read_markers("[move=right,5 Here I go!").words == "Here I go!"


@given(st.lists(st.sampled_from([*"[]=,| \n5", "stage", "MOVE", "moves", "mo", "ve", "up", "hi"])))
def test_no_marker_is_left_in_the_reply(pieces):
    words = read_markers("".join(pieces)).words
    assert not re.search(r"\[\s*(stage|moves?)\b|\b(stage|moves?)\s*=", words, re.I)


@given(st.integers(0, 4), st.none() | st.integers())
def test_a_stage_is_never_lost(stage, claimed):
    assert stage <= stages.after(stage, claimed) <= stages.FLUENT


@pytest.mark.parametrize(
    ("topic", "reached"),
    [("movement", [1, 2, 2, 3]), ("directions", [1, 3, 3, 3]), ("distance", [1, 2, 2, 4])],
)
def test_a_lesson_counts_only_after_the_earlier_lessons(topic, reached):
    assert [stages.after(stage, stages.taught(stage, topic)) for stage in range(4)] == reached
