from hypothesis import given
from hypothesis import strategies as st

from bots.outbound.splitting import length, shorten, split

words = st.text("ab😀 \n", max_size=150)
code = st.builds("\n```{}\n{}\n```\n".format, st.sampled_from(["", "py"]), words)
documents = st.lists(words | code, max_size=6).map("".join)


def letters(text):
    return [letter for letter in text if letter in "ab😀"]


@given(documents)
def test_parts_fit_render_and_lose_nothing(text):
    parts = split(text, 60)
    assert all(0 < length(part) <= 60 and part.strip() for part in parts)
    assert all(part.count("```") % 2 == 0 for part in parts)
    assert letters("".join(parts)) == letters(text)


@given(st.text("`a \n", max_size=400))
def test_stray_backticks_never_stop_the_splitting(text):
    parts = split(text, 60)
    assert all(length(part) <= 60 for part in parts)
    assert "".join(parts).count("a") >= text.count("a")


def test_a_paragraph_break_is_preferred_to_a_line_break_and_that_to_a_space():
    assert split("one two three\n\nfour\nfive six", 24) == ["one two three", "four\nfive six"]
    assert split("one two three\nfour five six", 24) == ["one two three", "four five six"]


def test_a_code_block_that_fits_in_a_message_is_not_cut():
    block = "```\n" + "x\n" * 20 + "```"
    assert split(f"{'Some words. ' * 3}\n{block}", 60)[1] == block


def test_a_long_code_block_is_opened_again_in_its_language():
    assert all(part.startswith("```py\n") for part in split("```py\n" + "x = 1\n" * 30 + "```", 60))


def test_long_code_is_cut_between_functions_or_else_at_a_blank_line():
    first, second = "def f():\n  a = 1\n  return a + 1\n", "def g():\n  b\n\n  c\n  return b + c"
    assert split(f"```py\n{first}\n{second}\n```", 64) == [
        f"```py\n{first}\n```",
        f"```py\n{second}\n```",
    ]
    assert (
        split(f"```\n{first}\n  b\n  c\n  return b + c + 1000\n```", 60)[0] == f"```\n{first}\n```"
    )


@given(
    st.sampled_from(["````", "~~~"]),
    st.lists(st.sampled_from(["```py", "```", "", "x = 1", "    return x"]), max_size=40),
)
def test_each_part_of_a_nested_block_has_the_outer_fence_and_the_lines_are_kept(fence, lines):
    parts = [part.split("\n") for part in split("\n".join([f"{fence}md", *lines, fence]), 60)]
    assert all((part[0], part[-1]) == (f"{fence}md", fence) for part in parts)
    assert [line for part in parts for line in part[1:-1]] == lines


@given(st.text(max_size=30))
def test_shortening_counts_as_discord_does(text):
    assert length(shorten(text, 10)) <= 10


FAMILY = "\u200d".join("👨👩👧👦")
clusters = st.sampled_from(
    ["a", FAMILY, "🇪🇸", "👍🏽", "e\u0301", "1\ufe0f\u20e3", "\u1112\u1161\u11ab"]
)


def test_a_family_emoji_across_the_limit_is_not_cut():
    for before in range(1990, 2000):
        assert split("a" * before + FAMILY + "b") == ["a" * before, FAMILY + "b"]


@given(st.lists(clusters, min_size=10, max_size=60), st.sampled_from(["{}", "```\n{}\n```"]))
def test_no_grapheme_cluster_is_cut(written, form):
    ends = {len("".join(written[:count])) for count in range(len(written) + 1)}
    parts = [part.strip("`\n") for part in split(form.format("".join(written)), 60)]
    assert "".join(parts) == "".join(written)
    assert {len("".join(parts[:count])) for count in range(len(parts))} <= ends
    assert len(shorten("".join(written), 20).removesuffix("…")) in ends


def test_a_cluster_that_is_longer_than_a_message_is_still_sent():
    assert "".join(split(text := "e" + "\u0301" * 200, 60)) == text
