import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bots.outbound.fences import closed, code_blocks

LINES = ["```", "```py", "````", "````md", "~~~", "~~~~ sh", "  ```", "", "a", "b `c` ~~~"]


@given(st.lists(st.sampled_from(LINES), max_size=12).map(lambda lines: "\n".join([*lines, "z"])))
def test_fences_on_their_own_lines_are_read_as_commonmark_reads_them(text):
    lines = [
        [text.count("\n", 0, block.start), text.count("\n", 0, block.end) + 1]
        for block in code_blocks(text)
    ]
    assert lines == [token.map for token in MarkdownIt().parse(text) if token.type == "fence"]
    assert MarkdownIt().parse(closed(text) + "\n\nafter")[-2].content == "after"


@pytest.mark.parametrize(
    ("before", "block", "after"),
    [
        ("Run ", "```a $b$```", " now"),
        ("Here: ", "```py\na\n```", "\nDone."),
        ("", "```py\na()```", "\nDone."),
        ("", "```py\na\n```", " Done."),
        ("", '```py\nprint("```")\n```', ""),
        ("", '```py\ndef f():\n    """\n    ```\n    f()\n    ```\n    """\n```', ""),
        ("1. So\n   - ", "~~~\n     a\n     ~~~", "\nDone."),
        ("> ", "```\n> a\n> ```", "\nDone."),
        ("Type ` ``` ` first.\n", "```\na\n```", ""),
    ],
)
def test_a_block_is_found_in_a_line_a_list_or_a_quote(before, block, after):
    text = before + block + after
    assert [text[each.start : each.end] for each in code_blocks(text)] == [block]
    assert closed(text) == text
