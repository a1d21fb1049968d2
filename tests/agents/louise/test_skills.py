from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.louise import plans
from agents.louise.plans import PlanError
from agents.louise.skills import define, depending_on, expand


def taught(*definitions):
    known = {}
    for definition in definitions:
        skill = define(definition, "", known)
        known[skill.name] = skill
    return known


def written_out(plan, *definitions):
    return plans.write(expand(plans.parse(plan), taught(*definitions)))


def test_arguments_are_matched_to_parameters_by_kind_and_passed_on():
    skills = "march way=up far=2: move $way $far", "twice n=1: repeat 2 (do march with $n left)"
    assert written_out("march; twice 7", *skills) == "move up 2; repeat 2 (move left 7)"


def test_a_number_may_be_part_of_a_name():
    assert written_out("do figure 8", "Figure 8: move up") == "move up 1"


def test_using_a_tool_expands_to_its_action():
    assert written_out("use the axe; use bucket; get 3 logs") == "chop; water; get 3 wood"


@pytest.mark.parametrize(
    ("definitions", "complaint"),
    [
        (["spin: do spin"], "cycle: spin → spin"),
        (
            ["one: move up", "two: one", "three: two", "one: three"],
            "cycle: one → three → two → one",
        ),
        (["one: if night (do nothing)"], 'no action or skill called "nothing"'),
        (["one: __import__('os')"], "must begin with an action"),
        (["one: move sideways"], 'but not "sideways"'),
        (["one: repeat 101 (move up)"], "up to 100 times"),
        (["one: move up $far"], "needs a default"),
        (["one: get 1001 wood"], "up to 1,000"),
        (["one: build castle"], "house, shed or fence"),
        (["one: give 5 euros to me"], "keep my money"),
        (["one: if chance 101 (chop)"], "0 to 100"),
        (["one: " + "repeat 2 (" * 20 + "chop" + ")" * 20], "deep"),
        (["one: repeat 2 (chop"], "never closed"),
        (["one: sell 2 apples and 1 apple"], "only once"),
        (["one: sell 2 apples and"], "name each of its goods"),
        (["one: sell 2 apples and 1 euro"], "keep my money"),
        (["move: chop"], "already means"),
        (["one n=1: move up $n", "two: one 2", "one: chop"], 'would break "two"'),
        (["s0: chop", *(f"s{n + 1}: s{n}; s{n}; s{n}" for n in range(9))], "more than 300 steps"),
    ],
)
def test_a_bad_skill_is_refused_with_the_reason(definitions, complaint):
    with pytest.raises(PlanError, match=complaint):
        taught(*definitions)


def test_direct_and_indirect_users_of_a_skill_are_found():
    known = taught("one: chop", "two: one", "three: repeat 2 (two)", "four: till")
    assert depending_on("one", known) == ["two", "three"]


WORDS = [
    *plans.VERBS,
    *plans.TESTS,
    *plans.KEYWORDS,
    *"();;",
    "up",
    "2",
    "1-3",
    "all",
    "wood",
    "and",
    "$n",
]


@given(st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join) | st.text(max_size=30))
def test_any_text_is_refused_or_is_a_plan_that_reads_back_the_same(text):
    with suppress(PlanError):
        checked = expand(plans.parse(text), {})
        assert plans.parse(plans.write(checked)) == checked
