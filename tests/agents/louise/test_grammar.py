import re

import pytest

from agents.louise.grammar import plan_grammar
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
