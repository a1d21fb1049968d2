import json
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parley.model.json_objects import Unreadable, object_with, objects, unfinished_string, value_at

COMMANDS = """beta rho to nabla begin frac text underline nu ne neq neg not notin ni tau theta times
    tan tanh top tilde tfrac textbf triangle right rightarrow rangle bar boxed forall uparrow
    newline nonumber nleq therefore sqrt alpha""".split()  # noqa: SIM905


def read(written):
    source = f'{{"a": "{written}"}}'
    [(_, found)] = objects(source)
    assert unfinished_string(source, "a") == found["a"]
    return found["a"]


@pytest.mark.parametrize("form", ["so # x", "$#$", r"\(a#\)", "$$a # b$$", r"\[ a#{b} \]", "#"])
def test_latex_with_single_backslashes_is_intact(form):
    for command in COMMANDS:
        written = form.replace("#", "\\" + command)
        assert read(written) == written


@given(st.text("abefnrtu", min_size=2, max_size=8).filter(lambda word: word[0] != "u"))
def test_any_command_is_intact_in_an_inline_formula(word):
    assert read(rf"\( \{word} \)") == rf"\( \{word} \)"


def test_the_rows_of_a_matrix_keep_both_backslashes():
    written = r"\begin{pmatrix} 1 \\ 2 \end{pmatrix}"
    assert read(written) == written


@pytest.mark.parametrize(
    "text",
    [
        "```py\ni = 0\nu = 1\neq = 2\nif i:\n\top = 3\n\text = 4\n```",
        "if x:\n\top = 1\n\treturn op\ni = 2",
        "Fruit,\ne.g. pears\nin a bowl\nis nice\r\nname\tage",
        "It is $5\nin all, or $HOME\nelse",
        "$$\ne^{i\\pi} = -1 \\\\\nu = 2\n$$ and \\[\ng(x)\n\\]",
        'é 😀 "quoted" C:\\new',
    ],
)
def test_real_escapes_still_work(text):
    assert read(json.dumps(text)[1:-1]) == text


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ('{"Step": {"finalanswer" : "Hi th', "Hi th"),
        ('He said "so: {"FinalAnswer": "one\\nmore', "one\nmore"),
        ("{'FinalAnswer': 'it's fine', 'b", "it's fine"),
        ('{"FinalAnswer": "', ""),
        ('{"FinalAnswer": ', None),
        ('{"FinalAnswer": 3, "b": "c', None),
        ('{"a": "FinalAnswer", "b": "c', None),
        (r'{"a": "{\"FinalAnswer\": \"no', None),
        ('{"a": 1} {"FinalAnswer": "one", "FinalAnswer": "two"}', "one"),
        (r'{"FinalAnswer": "a\ud83d\ude', "a"),
        (r'{"FinalAnswer": "a \nab', "a "),
    ],
)
def test_the_string_so_far(text, value):
    assert unfinished_string(text, "FinalAnswer") == value


pieces = [*"nteuo $}{é", "😀", "```", "$$", "abla", r"\ud83d\ude00", r"\u00e9", r"\\", r"\""]
pieces += [rf"\{each}" for each in ["n", "t", "r", "b", "(", ")", "[", "]", "underline", "begin"]]


@given(st.lists(st.sampled_from(pieces), max_size=20).map("".join))
def test_every_prefix_gives_a_beginning_of_the_value(written):
    start = r'{"b": "\"a\": \"no\"", "c": [{"A": "'
    source, earlier = start + written + '"}]}', ""
    for end in range(len(source) + 1):
        value = unfinished_string(source[:end], "a")
        assert (value is None) == (end < len(start))
        if value is not None:
            assert value.startswith(earlier) and value.encode().decode() == value
            earlier = value
    assert earlier == read(written)


@pytest.mark.parametrize("unit", ["\\", "\\n", "\\na", '"a":', "{ ", " ", "n", "$", ",'"])
def test_long_texts_take_linear_time(unit):
    start = time.process_time()
    for opening in ("", '{"b": ', '{"a": "\\t'):
        unfinished_string(opening + unit * 50_000, "a")
    assert time.process_time() - start < 3


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ('For {x}: ```json\n{"zone": "Asia/Tokyo"}\n``` and so on }', {"zone": "Asia/Tokyo"}),
        ('{"note": "first"} {"zone": "UTC",}', {"zone": "UTC"}),
        ('{"zone": "Asia/Tok', {}),
        (r'{"zone": "\ud83d"}', {"zone": "?"}),
        ("no JSON", {}),
    ],
)
def test_the_object_with_a_key_is_found_among_other_text(text, found):
    assert object_with(text, "zone") == found


def test_a_value_is_read_as_written_or_not_at_all():
    assert value_at('so [1, {"a": 2.5}] and', 3) == ([1, {"a": 2.5}], 18)
    for broken in ('{"a": 1,}', '{"a": 1,250}', '{"a": "1', "[" * 20_000):
        with pytest.raises(Unreadable):
            value_at(broken)
