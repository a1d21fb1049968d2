import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.society.config import InvalidConfig, SessionConfig, read_config, write_config

words = st.lists(st.text("aZ9é:*時", min_size=1), min_size=1, max_size=4).map(" ".join)


@given(words, words, st.integers(1, 100), st.booleans(), st.sampled_from(["model", "person"]))
def test_a_written_config_reads_back(task, role, rounds, specify, critic):
    settings = {"user_role": role, "rounds": rounds, "specify": specify, "critic": critic}
    assert read_config(write_config(task, **settings)) == SessionConfig(task, **settings)


def test_only_the_last_lines_are_settings_and_they_outrank_the_defaults():
    config = read_config(
        "Plan a quiz.\r\nRounds: six\r\nKeep it short.\r\nROUNDS : 3\r\n", rounds=7
    )
    assert config == SessionConfig("Plan a quiz.\nRounds: six\nKeep it short.", rounds=3)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (" \n", "needs a task"),
        ("Rounds: 3", "needs a task"),
        ("x" * 4001, "4,000 characters"),
        ("Go.\nUser role: " + "x" * 81, "80 characters"),
        *((f"Go.\nRounds: {n}", "from 1 to 100") for n in (0, -1, 101, "2.5", "9" * 5000)),
        ("Go.\nSpecify: perhaps", "yes or no"),
        ("Go.\nCritic: bob", "model, me or none"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_config_is_refused_with_the_reason(text, complaint):
    with pytest.raises(InvalidConfig, match=complaint):
        read_config(text)
