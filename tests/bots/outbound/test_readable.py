import io
import re
import subprocess
import sys
import time
import unicodedata

import discord
import psutil
import pytest
from hypothesis import given
from hypothesis import settings as property_settings
from hypothesis import strategies as st
from PIL import Image
from wcwidth import width

from bots.outbound import typesetting
from bots.outbound.readable import LONGEST_TEXT, readable_posts, readable_text
from bots.outbound.tables import WIDEST
from parley.agent import File, Reply

MAY_ATTACH = discord.Permissions(attach_files=True)
SOLUTION = "So\n$$\nx = \\frac{1}{2a}\n$$\nwith \\( F = m \\cdot a \\)."
READABLE = "So\n> x = 1/(2a)\nwith F = m · a."


def table(*rows):
    header, *body = (f"| {' | '.join(row)} |" for row in rows)
    return "\n".join([header, "|---" * len(rows[0]) + "|", *body])


@pytest.mark.parametrize(
    ("latex", "unicode"),
    [
        (r"F = m \cdot a", "F = m · a"),
        (r"x=\frac{-b\pm\sqrt{b^2-4ac}}{2a}", "x = (−b ± √(b² − 4ac))/(2a)"),
        (r"\frac12 mv^2 - \frac{a}{b} \div \frac{c}{d}", "(1/2)mv² − a/b ÷ (c/d)"),
        (r"2\frac{1}{3} \not= \sqrt{2}x", "2 1/3 ≠ √2 x"),
        (r"\sqrt{x^2} - \sqrt{x}^2 + \sqrt[3]{27}", "√(x²) − (√x)² + ∛27"),
        (r"\sin^2 x + \cos(90^\circ) = \boxed{3{,}5}", "sin² x + cos(90°) = 3,5"),
        (r"\sum_{i=1}^n x_i \le 10^{-3}\,\text{kg}", "∑ᵢ₌₁ⁿ xᵢ ≤ 10⁻³ kg"),
        (r"e^{i\pi} * x_b y", r"e^(iπ) ∗ x\_b y"),
        (r"\begin{pmatrix}1&2\\3&4\end{pmatrix}", "(1, 2; 3, 4)"),
        (r"x = 5, 120", "x = 5, 120"),
        (r"(1, 250) \ne (1,250)", "(1, 250) ≠ (1,250)"),
        (r"x_{1, 250} = 1,\!250 + 1{,}250.5", "x₁, ₂₅₀ = 1,250 + 1,250.5"),
        (r"\text{1\,000, or 5\%} = 10^2,10^3", "1 000, or 5% = 10², 10³"),
        (r"0.1\overline{6} + \underline{5}", "0.16\u0305 + 5\u0332"),
    ],
)
def test_inline_latex_becomes_unicode_with_the_same_meaning(latex, unicode):
    assert readable_text(rf"so \( {latex} \), or ${latex}$.") == f"so {unicode}, or {unicode}."


@pytest.mark.parametrize(
    "written",
    [
        r"$\ce{C3H8 + 5O2 -> 3CO2 + 4H2O}$",
        r"$\ce{H2O}$",
        r"\(\SI{3}{m}\)",
        r"$\text{5 \textmu m}$",
        r"$\begin{tikzcd}a&b\end{tikzcd}$",
        r"$x = 5% + y$",
        r"$a^2 != b$",
        r"$x = 5 120$",
        r"$x = 1. 5$",
        r"$2^10$",
        r"$2^2\sqrt[5]{3}$",
        r"$\overbrace{1+2}^{3}$",
        r"\(\frac{a\)",
        r"\(\def\a{\a\a}\a\)",
        "$" + "{" * 100 + "x^2" + "}" * 100 + "$",
    ],
    ids=lambda written: written[:30],
)
def test_a_formula_with_no_exact_unicode_is_shown_as_written_in_code(written):
    assert readable_text(f"So {written}, and $x^2$.") == f"So `{written}`, and x²."


def test_such_a_formula_keeps_its_lines_and_its_cell():
    assert readable_text("$$\n  \\ce{H2O}\n$$") == "`$$`\n  `\\ce{H2O}`\n`$$`"
    assert "\n$\\ce{H2O}$  18\n" in readable_text(table("ab", [r"$\ce{H2O}$", "18"]))


figures = st.sampled_from(["5", "120", "007", "1,250", "3.5", "12,345.67"])
forms = st.sampled_from(
    ["#", "#", "x^{#}", "x_{#}", "{}^{#}", r"\sqrt{#}", r"\sqrt[#]{y}", r"\frac{#}{y}", r"\text{#}"]
)
joints = st.sampled_from([", ", " ", ". ", " , ", r"\,", r",\ ", "; ", " + ", r" \cdot ", "% "])


@given(st.lists(st.tuples(forms, figures, joints), min_size=1, max_size=4))
def test_no_figure_is_joined_split_changed_or_lost(terms):
    latex = "".join(form.replace("#", figure) + joint for form, figure, joint in terms)
    shown = readable_text(rf"\({latex} z\)")
    for small in ("⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉"):
        shown = re.sub(f"[{small}]+(,[{small}]+)*", r" \g<0> ", shown)
    found = re.findall(r"\d+(?:[.,]\d+)*", unicodedata.normalize("NFKC", shown))
    assert found == [figure for _, figure, _ in terms]


@given(st.lists(figures, min_size=2, max_size=5).map(", ".join))
def test_a_list_of_figures_reads_as_it_was_written(listed):
    assert readable_text(f"$x = ({listed})$") == f"x = ({listed})"


def test_each_row_of_a_displayed_formula_gets_a_line():
    assert readable_text(r"\[\begin{aligned}a&=-b\\&=c\end{aligned}\]") == "> a = −b\n> = c"


def test_a_displayed_formula_in_a_list_keeps_its_indent_and_is_not_quoted():
    assert readable_text("1. So\n   $$x_{1,2} = 3$$") == "1. So\n   x₁,₂ = 3"


@pytest.mark.parametrize(
    "text",
    [
        "It is $5 and $10, or $5-$10, or 5$ and 10$, or US$5/US$6.",
        "One is $$, the other $$, and a third ($$$).",
        "Set $HOME/$USER, $my_dir/$x or ${A}_${B}. See \\[1\\] and https://a.example/$x^2$",
        "`$x^2$` and ``a ` \\(x\\)`` and\n```\n$$x^2$$\n" + table("ab", "cd") + "\n```",
        "```tex\nstill being written \\(x\\)",
        "a | b\nc | d",
        table("ab", "cde"),
        "````md\n```sh\necho $x^2$\n" + table("ab", "cd") + "\n```\n\\(x\\)\n````",
        "~~~\n$x^2$\n" + table("ab", "cd") + "\n~~~",
    ],
)
def test_code_prices_and_faulty_tables_stay_as_written(text):
    assert readable_text(text) == text


def test_a_table_becomes_an_aligned_code_block():
    text = table(["Name", "Cost"], ["**茶**", "$5"], ["$|x|^2$", "$10"], ["2*3*4 `a|b`", ""])
    assert readable_text(f"See:\n{text}\nDone.").split("\n") == [
        "See:",
        "```",
        "Name       Cost",
        "---------  ----",
        "茶           $5",
        "|x|²        $10",
        "2*3*4 a|b",
        "```",
        "Done.",
    ]


@pytest.mark.parametrize("cell", ["word " * 40 + "end", "[it](https://a.example)", "<@12>"])
def test_a_table_that_a_code_block_would_spoil_becomes_a_list(cell):
    assert readable_text(table("AB", ["one", cell])) == f"**A: one**\n- B: {cell}"


cells = st.lists(st.text("xé茶😀", min_size=1, max_size=9), min_size=1, max_size=5).map(" ".join)
rows = st.integers(1, 6).flatmap(
    lambda count: st.lists(st.lists(cells, min_size=count, max_size=count), min_size=2, max_size=4)
)


@property_settings(max_examples=40)
@given(rows)
def test_a_table_loses_nothing_and_is_never_too_wide(rows):
    text = readable_text(table(*rows))
    assert "|" not in text
    written = "".join(cell for row in rows for cell in row)
    assert all(text.count(letter) >= written.count(letter) for letter in "xé茶😀")
    assert not text.startswith("```") or max(map(width, text.split("\n"))) <= WIDEST


pieces = [*"$|{}^_&x2 \n`", "$$", "```", "|-|\n", r"\(", r"\)", r"\[", r"\]", r"\frac", r"\\"]


@given(st.lists(st.sampled_from(pieces), max_size=30).map("".join))
def test_no_text_raises_and_a_code_block_is_never_changed(text):
    readable_text(text)
    block = f"```\n{text.replace('`', '')}\n```"
    assert readable_text(f"$x^2$\n{block}") == f"x²\n{block}"
    for fence in ("~~~", "`" * 99):
        block = f"{fence}\n{text}\n{fence}"
        assert readable_text(f"{block}\n$x^2$") == f"{block}\nx²"


@pytest.mark.parametrize(
    "unit",
    [
        r"\(",
        r"\[",
        "$a ",
        "$$ ",
        "|",
        "|-|\n",
        "`` `",
        r"\begin{align}",
        "$" + "x^2+" * 240 + "1$ ",
    ],
    ids=lambda unit: unit[:14],
)
def test_the_longest_text_is_quick(unit):
    start = time.process_time()
    readable_text(unit * (LONGEST_TEXT // len(unit)))
    assert time.process_time() - start < 2


def test_a_short_text_never_becomes_a_huge_one():
    assert len(readable_text("$" + r"\hat{" * 17 + "x" + "}" * 17 + "$")) == 18
    text = table(["a", "b" * 900], *["cd"] * 90)
    assert readable_text(text) == text


def test_the_libraries_are_not_loaded_until_they_are_needed():
    program = "import sys, bots.outbound.readable as r; r.readable_text('$5'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"latex2mathml", "markdown_it", "wcwidth", "ziamath", "resvg_py"} & set(loaded)


async def test_displayed_formulas_are_drawn_black_on_opaque_white_and_always_alike():
    [post] = await readable_posts(Reply(SOLUTION), MAY_ATTACH, 2000)
    picture = Image.open(io.BytesIO(post.files[0].data))
    assert (post.content, picture.mode, picture.getextrema()) == (READABLE, "L", (0, 255))
    assert await readable_posts(Reply(SOLUTION), MAY_ATTACH, 2000) == [post]


async def test_the_text_is_the_same_when_no_picture_can_be_attached_or_drawn(monkeypatch):
    children = psutil.Process().children()
    [forbidden] = await readable_posts(Reply(SOLUTION), discord.Permissions.none(), 2000)
    monkeypatch.setattr(typesetting, "SECONDS", 0.05)
    [too_slow] = await readable_posts(Reply(SOLUTION), MAY_ATTACH, 2000)
    assert (
        (forbidden.content, forbidden.files) == (too_slow.content, too_slow.files) == (READABLE, [])
    )
    assert psutil.Process().children() == children


async def test_a_formula_that_would_be_drawn_wrongly_is_left_out():
    assert await typesetting.typeset([r"\nosuch{x}", r"\text{茶}", r"x\hspace{9999em}y"]) is None


async def test_the_picture_never_takes_the_place_of_an_agents_file():
    files = tuple(File(f"{number}.txt", b"a") for number in range(9))
    [post] = await readable_posts(Reply(SOLUTION, files=files), MAY_ATTACH, 2000)
    assert (post.content, post.files[1:]) == (READABLE, list(files))


async def test_people_get_the_readable_text_while_bots_and_the_store_get_the_original(stage):
    async def relay(request):
        result = await request.chat.ask("tutor", SOLUTION)
        await request.chat.say(table("ab", "cd"))
        return result.text

    tutor = await stage.start("tutor", lambda request: request.text)
    await stage.start("relay", relay)
    question = stage.ada.say(stage.channel, "@Relay go")
    answer = await stage.answer(question, "relay")
    assert answer.content == READABLE
    assert await stage.file(answer, "formulas.png")
    assert "```\na  b\n-  -\nc  d\n```" in [message.content for message in stage.posted("relay")]
    assert tutor.requests[0].text == (await stage.outcome(question, "relay")).text == SOLUTION
