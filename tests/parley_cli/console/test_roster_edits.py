import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from parley_cli.console.roster_edits import Tangled, with_value

ROSTER = """\
# Our team.
agents:
  - name: admin   # the lead
    kind: controller
    persona: Be brief.  # since May

  # Maths.
  - persona: |
      One.
      Two.
    name: wolfram
    kind: wolfram
    options:
      examples:
      - 2+2
      time_limit: 5  # seconds
  - {name: scout, kind: scout}  # new

models:  # hosted
  big: {model: x, input_price: 1.30}
personas:
# The end.
"""
COMMENTS = [line[line.index("#") :] for line in ROSTER.splitlines() if "#" in line]
TEXT = st.text(st.sampled_from("ab é😀\n\t#:-'\"{[&*|>%"), min_size=1).map(str.strip).filter(bool)
PATHS = [
    *(("agents", index, key) for index in range(3) for key in ("persona", "model")),
    ("agents", 1, "options", "examples"),
    ("agents", 1, "options", "model"),
    ("personas", "pirate"),
]


@settings(max_examples=30)
@given(
    st.sampled_from(PATHS), TEXT | st.lists(TEXT | st.fixed_dictionaries({"a": TEXT}), min_size=1)
)
def test_any_value_is_stored_exactly_and_the_comments_stay_in_order(path, value):
    edited = with_value(ROSTER, path, value)
    found = yaml.safe_load(edited)
    for part in path:
        found = found[part]
    assert found == value
    assert [edited.index(each) for each in COMMENTS] == sorted(map(edited.index, COMMENTS))
    assert "  big: {model: x, input_price: 1.30}\n" in edited


@pytest.mark.parametrize(
    ("path", "value", "old", "new"),
    [
        (
            ("agents", 0, "persona"),
            "A\nB",
            "Be brief.  # since May",
            "|-  # since May\n      A\n      B",
        ),
        (("agents", 0, "persona"), None, "    persona: Be brief.  # since May\n", ""),
        (("agents", 0, "model"), "no", "May\n", "May\n    model: 'no'\n"),
        (("agents", 1, "persona"), None, "- persona: |\n      One.\n      Two.\n", "-\n"),
        (("agents", 1, "options", "examples"), None, "      examples:\n      - 2+2\n", ""),
        (("agents", 2), None, "  - {name: scout, kind: scout}  # new\n", ""),
        (("agents", 3), {"name": "poet"}, "# new\n", "# new\n\n  - name: poet\n"),
        (("personas", "x"), "Y.", "personas:\n", "personas:\n  x: Y.\n"),
    ],
)
def test_only_the_lines_of_the_value_change(path, value, old, new):
    assert with_value(ROSTER, path, value) == ROSTER.replace(old, new)


def test_a_list_at_the_margin_and_a_last_line_with_no_end_are_kept():
    edited = with_value("agents:\n- name: a\n  kind: b", ("agents", 1), {"name": "c", "kind": "d"})
    assert edited == "agents:\n- name: a\n  kind: b\n\n- name: c\n  kind: d\n"


@pytest.mark.parametrize(
    "text", ['{"agents": [{"persona": "a"}]}', "agents:\n- persona: &shared a\n- persona: *shared"]
)
def test_a_change_that_would_reach_further_is_refused(text):
    with pytest.raises(Tangled):
        with_value(text, ("agents", 0, "persona"), "b")
