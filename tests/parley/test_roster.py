from pathlib import Path

import pytest

from agents.kinds import built_in_kinds
from agents.roster import default_roster, load_roster
from parley.errors import SetupError
from parley.roster import Options, still_standing, well_formed


def load(text):
    Path("agents.yaml").write_bytes(text.encode())
    return load_roster()


def test_the_roster_in_the_checkout_is_the_one_that_ships():
    shipped = default_roster(built_in_kinds().values())
    assert (Path(__file__).parents[2] / "agents.yaml").read_text() == shipped


def test_a_file_in_the_working_folder_replaces_the_default():
    assert "admin" in [entry.name for entry in load_roster()]
    [entry] = load("\ufeffagents:\r\n- name: Sum-Bot  \r\n  kind: 'wolfram'\r\n  options:\r\n")
    assert (entry.name, entry.key) == ("sum-bot", "SUM_BOT")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", 'line 1: the file must start with "agents:"'),
        ("- name: a\n  kind: b", 'must start with "agents:"'),
        ("agents:\n- name: a\n  kind: b\n  name: c", 'line 4: "name" is given twice'),
        ("agents:\n- {name: a, kind: b}\n- {name: A, kind: b}", "line 3: two agents are named a"),
        (
            "agents:\n- name: a\n  kind: b\n  options:\n    modle: x",
            'line 5: .*Did you mean "model"',
        ),
        ("agents:\n\t- name: a", "line 2: .*Indent with spaces"),
        ("```yaml\nagents:\n```", "line 1: .*Remove the ``` lines"),
        ("agents:\n- name:\xa0a\n  kind: b", "line 2: this has a no-break space"),
        ("agents:\n- name: a\n  kind: controller.", "line 3: .*cannot be a kind. It must start"),
        ("agents:\n- name: a\n  knid: b", 'line 2: .*needs "kind". Write that in place of "knid"'),
        ("agents:\n- name: a\n  kind: b\n  description: Maths: all", "line 4: .*put quotes round"),
        ('agents:\n- name: "a\n  kind: b\n\n', "line 2: .*Close the quotes"),
        ("agents:\n- name: a\n  kind: b\nmodel: c", 'line 4: .*Indent "model"'),
        ("agents:\n- wolfram", 'line 2: .*Begin it with "- name: "'),
        ("agents: !!python/object/apply:os.getcwd []", "line 1"),
        ("[" * 5000, "agents.yaml"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_reported_with_its_line(text, message):
    with pytest.raises(SetupError, match=message):
        [entry.read_options(Options) for entry in well_formed(load(text))]


@pytest.mark.parametrize(
    ("item", "name", "standing"),
    [
        ("{name: B, knd: prompt}", "b", ["b"]),
        ("{name: b, kind: prompt, options: 3}", "b", ["b"]),
        ("{name: b, kind: prompt}\n- {name: b, kind: python}", "b", ["b"]),
        ("{nme: b, kind: prompt}", "", ["b", "removed"]),
        ("{name: b b, kind: prompt}", "", ["b", "removed"]),
        ("b", "", ["b", "removed"]),
        ("", "", ["b", "removed"]),
    ],
)
def test_a_malformed_entry_spoils_no_other_and_removes_no_agent(item, name, standing):
    earlier = load("agents: [{name: a, kind: x}, {name: b, kind: x}, {name: removed, kind: x}]")
    first, second, *_ = roster = load(f"agents:\n- {{name: a, kind: prompt}}\n- {item}")
    assert (first.kind, first.mistake) == ("prompt", None)
    assert second.name == name and second.mistake.startswith("agents.yaml, line 3: ")
    assert [entry.name for entry in still_standing(earlier, roster)] == standing
