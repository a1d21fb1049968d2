import pytest
from hypothesis import given
from hypothesis import strategies as st

from parley.documents.document import Document, Section
from parley.passages.search import passages_of


def rows(layout="pupil{0},15,{0}"):
    return "\n".join(map(layout.format, range(280)))


def passages(text, is_table=True):
    return [each.text for each in passages_of("a", Document([Section("", text, is_table)]))]


@pytest.mark.parametrize(
    ("top", "headings"),
    [
        ("Name,Age,Score", "Name,Age,Score"),
        ("sep=,\nName,Age,Score", "Name,Age,Score"),
        ("\n,,\nName,Age,Score", "Name,Age,Score"),
        ("Marks,,\nName,Age,Score", "Marks,,\nName,Age,Score"),
        ("Marks\n\nName,Age,Score", "Marks\nName,Age,Score"),
        ("Name,Age,Score\n", "Name,Age,Score"),
        ("Name,Age\nAda,1,2", "Name,Age\nAda,1,2"),
        (",2025,2026", ",2025,2026"),
        ("Marks\nName,2025,2026", "Marks\nName,2025,2026"),
        ("Made by,Ada\nName,2025,2026", "Made by,Ada\nName,2025,2026"),
        ("Pupil,Pupil,Test\nName,Age,Score", "Pupil,Pupil,Test\nName,Age,Score"),
        ('Name,Age,"Score\nof 100"', 'Name,Age,"Score\nof 100"'),
        ("Room,Seats,Floor\nA,1,2\nB,3,4\n\nName,Age,Score", "Name,Age,Score"),
        ("Name,Age,Score\nAda,1,2\n\nBo,3,4", "Name,Age,Score"),
    ],
)
def test_every_passage_of_a_sheet_has_its_headings(top, headings):
    _, *later = passages(f"{top}\n{rows()}")
    assert later and all(each.startswith(f"{headings}\npupil") for each in later)


def test_decimal_commas_do_not_pass_for_the_delimiter():
    assert passages("Marks\nName;Score\n" + rows("p{};1,5"))[-1].startswith("Marks\nName;Score\np")


@pytest.mark.parametrize(
    "headings", ["| Name | Age |\n| --- | --- |", "| Marks | Marks |\n|-|-|\n| Name | Age |"]
)
def test_a_table_among_prose_gives_its_headings_only_to_its_own_rows(headings):
    text = f"Intro\n\n{headings}\n{rows('| pupil{} | 15 |')}\n\n" + "Prose. " * 300
    _, *later = passages(text, is_table=False)
    assert all(each.startswith(f"{headings}\n| pupil") == ("pupil" in each) for each in later)
    assert "pupil279" in "".join(later) and "|" not in later[-1]


@given(st.lists(st.text('a1,;|-" ', max_size=9), max_size=9), st.booleans())
def test_no_row_is_lost_whatever_the_table(lines, is_table):
    text = "\n".join(line for line in lines for _ in range(40))
    found = "\n".join(passages(text, is_table)).split("\n")
    assert all(found.count(line) >= 40 for line in lines)
