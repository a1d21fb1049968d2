from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jinja2 import TemplateError

from agents.town.loader import catalogue, find, load, parse
from agents.town.templates import template
from parley.errors import SetupError

TOWN = """\
title: Pond
about: Two anglers.
starts: 7:30
places:
  - {name: hut, objects: {stove: off}}
types:
  angler:
    turn:
      - do: act
        prompt: choose
        answer: {place: place, activity: phrase}
residents:
  - name: Ann
    type: angler
    role: an angler
    home: hut
prompts:
  choose: |
    You are {{ name }}.
    It is {{ time }}.
"""


def test_a_time_and_the_word_off_are_not_converted_by_yaml():
    workflow = parse(TOWN, "pond.yaml")
    assert (workflow.starts, workflow.places[0].objects) == (450, {"stove": "off"})


@pytest.mark.parametrize("encode", [lambda t: "\ufeff" + t, lambda t: t.replace("\n", "\r\n")])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, encode):
    (path := tmp_path / "pond.yaml").write_bytes(encode(TOWN).encode())
    assert load(path).model_dump() == parse(TOWN, "pond.yaml").model_dump()


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        (
            "do: act",
            "do: akt",
            'line 9, types.angler.turn[1].do: there is no such action here as "akt". Did',
        ),
        ("do: act", "do: sell", "line 9, types.angler.turn[1].do: there is no such action here"),
        ("7:30", "25:00", "line 3, starts: must be a time of day"),
        ("home: hut", "home: hat", 'line 16, residents[1].home: there is no place "hat"'),
        ("type: angler", "type: x", "line 14, residents[1].type"),
        (
            "role:",
            "rol:",
            'line 15, residents[1].rol: there is no such field here. Did you mean "role',
        ),
        ("    role: an angler\n", "", "line 13, residents[1].role: this is missing"),
        ("{{ time }}", "{{ tme }}", "line 20, prompts.choose: there is no such name here"),
        ("{{ time }}", "{{ partner }}", "line 20, prompts.choose"),
        ("{{ time }}", "{{ notes.mood }}", 'no part of notes named "mood"'),
        ("{{ time }}", "{% if %}", "line 20, prompts.choose: Expected an expression"),
        ("{{ time }}", "{{ name.__class__ }}", 'may not read "__class__"'),
        ("{{ time }}", "{{ name | uper }}", 'Did you mean "upper"?'),
        ("prompt: choose", "prompt: chose", "line 10, types.angler.turn[1].prompt"),
        ("prompt: choose", "prompt: {{ x }}", "line 10: a value that starts with {{ needs quotes"),
        ("activity: phrase", "activity: frase", "line 11, types.angler.turn[1].answer.activity"),
        (", activity: phrase", "", 'act needs "activity"'),
        ("do: act", "do: act\n        form: I <activity>", "must have <place> and <activity>"),
        ("do: act", "do: act\n        every: 0", "line 10, types.angler.turn[1].every"),
        ("do: act", "do: act\n        when: hungry", "line 10, types.angler.turn[1].when"),
        ("do: act", "do: talk", 'needs a "conversation"'),
        ("about:", "title:", 'line 2: "title" is given twice'),
        ("home: hut", "home: hut\n    holdings: -3 fish", "line 17, residents[1].holdings"),
        ("home: hut", "home: hut\n    count: 5000", "line 17, residents[1].count"),
        (TOWN, "", "line 1: a town starts with"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_is_given_with_its_file_line_and_field(right, wrong, message):
    with pytest.raises(SetupError, match=r"^pond\.yaml, line") as caught:
        parse(TOWN.replace(right, wrong), "pond.yaml")
    assert message in str(caught.value)


@settings(max_examples=60)
@given(st.integers(0, len(TOWN)), st.integers(0, 12), st.text(":-{}[]&*!|\"'%\n a1", max_size=4))
def test_a_damaged_file_either_parses_or_raises_setup_error(start, length, junk):
    with suppress(SetupError):
        assert parse(TOWN[:start] + junk + TOWN[start + length :], "pond.yaml").residents


@pytest.mark.parametrize(
    "source",
    [
        "{{ 'x' * 999999 }}",
        "{{ 9 ** 9 }}",
        "{{ '%9s' % 1 }}",
        "{{ 'x'.ljust(9) }}",
        "{% set a = 1 %}",
        "{% include 'x' %}",
        "{{ 1 / 0 }}",
        "{{ '%9s' is odd }}",
        "{{ a | join(a | join(a)) }}",
    ],
)
def test_a_template_can_only_lay_out_text(source):
    with pytest.raises(TemplateError):
        template(source).render({"a": "x" * 100})


def test_the_owners_towns_are_listed_with_the_shipped_ones(tmp_path):
    (tmp_path / "towns").mkdir()
    (tmp_path / "towns" / "Pond.yml").write_text(TOWN)
    assert set(catalogue()) == {"market", "mystery", "party", "pond"}
    with pytest.raises(SetupError, match='Did you mean "pond"'):
        find("pnd")


def test_the_town_in_the_manual_has_no_mistakes():
    manual = (Path(__file__).parents[3] / "docs" / "town.md").read_text(encoding="utf-8")
    assert list(parse(manual.split("```yaml")[1].split("```")[0], "town.md").characters) == [
        "Nan",
        "Pip",
    ]
