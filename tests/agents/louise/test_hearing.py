import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.louise.hearing import hear, read_control, read_order
from agents.louise.situation import Situation
from agents.louise.skills import Skill
from agents.louise.tasks import Priority

SKILLS = {
    "lap": Skill("lap", "", "move up 1"),
    "square": Skill("square", "", "move up $n", {"n": "3"}),
    "random movement": Skill("random movement", "", "move random 1"),
}
FLUENT = Situation("louise", 4, (0, 0), "", "", "", "", ["tom", "maria"], [], [], SKILLS, [])


def heard(text):
    return hear(text, read_order(text, ["tom"]).text, FLUENT)


@pytest.mark.parametrize(
    ("text", "plan"),
    [
        ("Move right 5", "move right 5"),
        ("Could you take three steps to the left, please?", "move left 3"),
        ("go down 2 and then right 5", "move down 2; move right 5"),
        ("walk 2 north, 1 east", "move up 2; move right 1"),
        ("Move right now!", "move right 1"),
        ("Move to step, right.", "move right 2"),
        ("Move for steps write", "move right 4"),
        ("go left, 3 tiles.", "move left 3"),
        ("move up 3 times", "move up 3"),
        ("Walk right until you hit a wall", "until blocked right (move right 1)"),
        ("Do a lap", "do lap"),
        ("run two laps", "repeat 2 (do lap)"),
        ("Random movement, please!", "do random movement"),
        ("do a square of size 5 twice", "repeat 2 (do square with 5)"),
        ("Run the farm", "harvest all; plant all; water all"),
        ("plant a seed and harvest it when it is ripe", "plant 1 seeds; harvest seeds"),
        ("Build me a little cabin", "build house"),
        ("Chop down 3 trees and give me the wood", "chop 3 tree; give wood to me"),
        ("Harvest a crop and sell it to the trader", "harvest 1; sell to trader"),
        ("harvest the wheat, then sell it for 2 euros", "harvest wheat; sell wheat for 2"),
        ("give maria 2 apples", "give 2 apples to maria"),
        ("pick up the axe and use it", "pick up axe; use axe"),
        (
            "Till 2 plots, plant some carrots and water them",
            "till 2; plant 3 carrots; water carrots",
        ),
        ("If it is dark, go home. Otherwise chop a tree.", "if night (go farm) else (chop 1 tree)"),
        ("chop until you have 8 logs", "until have 8 wood (chop)"),
        ("repeat 2 (move up 1; do lap)", "repeat 2 (move up 1; do lap)"),
    ],
)
def test_a_plain_order_is_read_by_code(text, plan):
    assert heard(text).plan == plan


@pytest.mark.parametrize(
    "text",
    [
        *("Don't move right", "I loved your lap", "go away", "Did you build a house?", "give up"),
        *("move right -3", "move right 1.5", "The weather is nice", "build a castle", "what's up"),
        *("Right is where x grows", "ok", "Right.", "All right!", "That's right", "make it 3"),
        *("The forest is 5 steps right", "The lake is down", "Right 3 means three steps right"),
    ],
)
def test_anything_else_is_left_to_the_model(text):
    assert heard(text) is None


@pytest.mark.parametrize(
    ("text", "skill"),
    [
        ("A hop means go up 1, then down 1.", "hop: move up 1; move down 1"),
        ("No, a lap is 2 right and 2 left", "lap: move right 2; move left 2"),
        ('When I say "patrol", do a lap twice', "patrol: repeat 2 (do lap)"),
        ("To pace, walk n steps left and n steps right", "pace n=3: move left $n; move right $n"),
        ("Go up 2 and down 2. We call that a bounce.", "bounce: move up 2; move down 2"),
        (
            "Here's a new skill: jig. Step left or right.",
            "jig: either (move left 1) or (move right 1)",
        ),
        (
            "Let me teach you wandering. It means pick a random direction and take one step in "
            "that direction. Repeat that five times.",
            "wandering: repeat 5 (move random 1)",
        ),
        (
            "Learn zigzag: right 1, down 1, three times",
            "zigzag: repeat 3 (move right 1; move down 1)",
        ),
        ("A box is a small square: 1 up, 1 down. Got it?", "box: move up 1; move down 1"),
        ("I'll teach you a skill. It's called bob. To bob, go up", "bob: move up 1"),
        ('A "big lap" is two laps', "big lap: repeat 2 (do lap)"),
        ("A spin is a spin and a lap", "spin: do spin; do lap"),
    ],
)
def test_a_plain_lesson_is_read_by_code(text, skill):
    assert heard(text).skills == (skill,)


def test_words_about_when_and_with_whom_are_taken_out_of_an_order():
    order = read_order("Urgent: build a house with @Tom", ["tom"])
    assert (order.text.strip(), order.priority, order.partner) == (
        "build a house",
        Priority.URGENT,
        "tom",
    )
    assert read_order("chop a tree when you can", []).priority == Priority.LATER


@pytest.mark.parametrize(
    ("text", "control"),
    [
        ("Stop!", ("pause", None)),
        ("please carry on", ("resume", None)),
        ("cancel task 12", ("cancel", 12)),
        ("Cancel all your tasks", ("cancel all", None)),
        ("What can you do?", ("skills", None)),
        ("stop by the forest", None),
    ],
)
def test_words_about_the_queue(text, control):
    assert read_control(text) == control


WORDS = "move up 3 if then until or and , . times lap means is it sell for to me a either repeat n"


@settings(max_examples=50)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=10).map(" ".join) | st.text(max_size=40))
def test_a_denial_is_never_read_as_an_order(text):
    heard(text)
    assert not getattr(heard(f"never mind about {text}"), "plan", "")
