import re

import pytest

from agents.louise.grammar import plan_grammar, without_padding
from agents.louise.skills import Skill

LAP = Skill("lap", "", "move up 1")


@pytest.mark.parametrize(
    ("request_", "verbs"),
    [
        ("Sing me a song", {"do"}),
        ("We need somewhere to live", {"build", "do"}),
        ("Bring me timber", {"chop", "get", "give", "do"}),
        ("Shuffle 7 paces leftward", {"move", "do"}),
    ],
)
def test_a_small_model_is_offered_only_the_work_that_a_request_speaks_of(request_, verbs):
    rules = dict(line.split(" ::= ") for line in plan_grammar(request_, [LAP], []).splitlines())
    assert set(re.findall(r'(?:^|\| )"(\w+)', rules["act"])) == verbs


def test_a_small_model_can_use_no_figure_but_those_of_the_request():
    assert '\nn ::= "1" | "7"\n' in plan_grammar("Shuffle seven paces leftward", [], [])


@pytest.mark.parametrize(
    ("request_", "plan", "kept"),
    [
        (
            "We need a home",
            "chop 2; build house; build fence; if day (chop 1)",
            "chop 2; build house",
        ),
        ("A hut, and a barn too", "build house; build shed; build shed", "build house; build shed"),
        ("Chop, and home after dark", "chop 1; if night (go farm)", "chop 1; if night (go farm)"),
        ("Fly", "", ""),
    ],
)
def test_steps_that_nobody_asked_for_are_dropped(request_, plan, kept):
    assert without_padding(plan, request_) == kept
