import pptx
import pytest
from pptx.chart.data import CategoryChartData, XyChartData
from pptx.enum.chart import XL_CHART_TYPE

from parley.documents.office.slides import read_slides
from tests.support.documents import edited, saved, slides, with_part

SLIDE = "ppt/slides/slide1.xml"


def lines(data):
    return read_slides(data).sections[0].text.splitlines()


@pytest.fixture
def deck():
    deck = pptx.Presentation()
    deck.slides.add_slide(deck.slide_layouts[6])
    return deck


def test_raised_text_equations_and_numbered_points_are_kept():
    raised = '<a:r><a:rPr baseline="30000"/><a:t>4</a:t></a:r>'
    math = '<m:oMath xmlns:m="m"><m:r><m:t>x=1</m:t></m:r></m:oMath>'
    point = '<a:p><a:pPr><a:buAutoNum type="alphaLcPeriod"/></a:pPr>' + math
    data = edited(slides("10", "Last"), SLIDE, "</a:r>", f"</a:r>{raised}" + f"</a:p>{point}" * 2)
    assert lines(data) == ["10^4", "a. $x=1$", "b. $x=1$"]


def test_a_merged_cell_is_in_each_place_that_it_covers(deck):
    table = deck.slides[0].shapes.add_table(3, 2, 0, 0, 90, 90).table
    for cell, text in zip(
        table.iter_cells(), ["Day", "Class", "Mon", "Yoga", "", "Judo"], strict=True
    ):
        cell.text = text
    table.cell(1, 0).merge(table.cell(2, 0))
    assert lines(saved(deck))[2:] == ["| Mon | Yoga |", "| Mon | Judo |"]


def test_a_chart_gives_its_title_and_figures(deck):
    data = CategoryChartData(number_format="0%")
    for year, halves in (("2025", ["H1", "H2"]), ("2026", ["H1"])):
        group = data.add_category(year)
        for half in halves:
            group.add_sub_category(half)
    data.add_series("Full", [0.5, None, 0.75])
    chart = deck.slides[0].shapes.add_chart(XL_CHART_TYPE.LINE, 0, 0, 9, 9, data).chart
    chart.chart_title.text_frame.text = "Seats"
    title, _, headings, _, *rows = lines(saved(deck))
    assert (title, headings) == ("Line chart: Seats", "|  | Full |")
    assert rows == ["| 2025 H1 | 50% |", "| 2025 H2 |  |", "| 2026 H1 | 75% |"]


def test_a_scatter_chart_gives_both_coordinates(deck):
    data = XyChartData()
    data.add_series("Run").add_data_point(1.5, 7)
    deck.slides[0].shapes.add_chart(XL_CHART_TYPE.XY_SCATTER, 0, 0, 9, 9, data)
    assert lines(saved(deck))[2::2] == ["| Run (x) | Run (y) |", "| 1.5 | 7 |"]


def test_comments_of_both_forms_are_read():
    body = "<txBody><p><r><t>{}</t></r></p></txBody>"
    old = '<cm authorId="1" dt="2026-01-01T09:00:00"><text>Old</text></cm>'
    new = f'<cm><replyLst><reply authorId="1">{body.format("No")}</reply></replyLst>'
    new += f"{body.format('Cut?')}</cm>"
    data = with_part(slides(), SLIDE, "comments", "c.xml", f"<list>{old}{new}</list>")
    people = '<list><author id="1" name="Ada"/></list>'
    assert lines(with_part(data, "ppt/presentation.xml", "authors", "a.xml", people))[1:] == [
        "Comment by Ada, 2026-01-01 09:00: Old",
        "Comment: Cut?",
        "Comment by Ada: No",
    ]


def test_an_inserted_symbol_is_read_and_the_letters_beside_it_stay():
    run = '<a:rPr><a:sym typeface="Symbol"/></a:rPr><a:t>\uf0a3 5 \uf06dg'
    assert lines(edited(slides("Dose", "Last"), SLIDE, "<a:t>Dose", run)) == ["≤ 5 μg"]
