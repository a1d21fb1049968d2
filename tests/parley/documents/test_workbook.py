from datetime import date, datetime, timedelta

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.styles import Font
from xlfmt import format_value

from parley.documents.office.number_formats import shower
from parley.documents.office.workbook import read_workbook
from tests.support.documents import saved, with_part, workbook

ACCOUNTS = r'_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)'


def book_of(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (1820.5, '"£"#,##0.00', '"£1,820.50"'),
        (2134, "00000", "02134"),
        (timedelta(hours=37.5), "[h]:mm", "37:30"),
        (1.5625, 'd "days" h:mm', "1 days 13:30"),
        (datetime(2026, 2, 1, 17, 30), "h:mm d/m", "2026-02-01 17:30"),
        (2.675, "0.00", "2.68"),
        (-5, ACCOUNTS, "$(5.00)"),
        (-3, "0;[Red]0", "-3"),
        (1.5, "# ?/?", "1 1/2"),
        (12.5, '0.0 "days"', "12.5 days"),
        (5, "0.0 kg", "5"),
        (123456789012345, "General", "123456789012345"),
        (date(2026, 2, 1), "dd/mm/yy", "2026-02-01"),
        (date(1900, 1, 1), "mm-dd-yy", "1900-01-01"),
        (date(2026, 2, 1), "mmmm yyyy", "February 2026"),
        (datetime(2026, 2, 1, 17, 30), "m/d/yy h:mm AM/PM", "2026-02-01 17:30"),
        (1e300, "yyyy-mm-dd", "1e+300"),
        (CellRichText("10", TextBlock(InlineFont(vertAlign="superscript"), "4")), "@", "10^4"),
    ],
)
def test_a_cell_reads_as_the_sheet_shows_it(value, code, shown):
    assert read_workbook(workbook([value], formats={"A1": code})).sections[0].text == shown


@given(
    st.decimals("0.0001", "1e9", places=4),
    st.sampled_from(["0", "0.0%", "#,##0.00", r"#,##0\ [$€-407]", '0.00" m";(0)', ACCOUNTS]),
)
def test_the_quick_way_to_show_an_amount_agrees_with_the_library(number, code):
    assert shower(code)(str(number)) == " ".join(format_value(number, code).split())


def test_dates_may_count_from_1904():
    book = book_of([date(2026, 2, 1)])
    book.epoch = datetime(1904, 1, 1)
    assert read_workbook(saved(book)).sections[0].text == "2026-02-01"


def test_a_merged_cell_is_repeated_but_a_title_is_not():
    book = book_of(["Timetable"], ["Monday", "Yoga", 12], [None, "Judo", 8], ["Friday", "Shut"])
    for cells in ("A1:C1", "A2:A3", "B4:C4"):
        book.active.merge_cells(cells)
    [sheet] = read_workbook(saved(book)).sections
    assert sheet.text == "Timetable\nMonday,Yoga,12\nMonday,Judo,8\nFriday,Shut,Shut"


def test_notes_and_threads_are_read_with_their_cells():
    book = book_of(["Tea", 4])
    book.active["A1"].comment = Comment("Green?", "Ada")
    book.active["B1"].comment = Comment("[Threaded comment] Your version…", "tc={1}")
    thread = '<t><threadedComment ref="B1" personId="1" dT="2026-06-18T17:12:37"><text>Dear</text>'
    thread += "</threadedComment></t>"
    people = '<p><person id="1" displayName="Bo"/></p>'
    data = with_part(saved(book), "xl/worksheets/sheet1.xml", "threadedComment", "t.xml", thread)
    comments = read_workbook(with_part(data, "xl/workbook.xml", "person", "p.xml", people))
    assert comments.sections[1].text.splitlines() == [
        'Comment on B1 ("4") by Bo, 2026-06-18 17:12: Dear',
        'Comment on A1 ("Tea") by Ada: Green?',
    ]


def test_a_chart_sheet_is_read_and_figures_that_it_lacks_are_named():
    book, chart = book_of([1], [2]), BarChart()
    chart.title = "Ducks"
    chart.add_data(Reference(book.active, 1, 1, 1, 2))
    book.create_chartsheet("Plot").add_chart(chart)
    document = read_workbook(saved(book))
    last = document.sections[-1]
    assert (last.place, last.text) == ('sheet "Plot", charts and shapes', "Bar chart: Ducks")
    assert "the figures of a chart" in document.gaps[0]


def test_a_sheet_with_too_much_text_is_read_to_a_whole_row_and_says_where(monkeypatch):
    for module in ("document", "office.workbook"):
        monkeypatch.setattr(f"parley.documents.{module}.MOST_CHARACTERS", 22)
    document = read_workbook(workbook(*[["tea", 1234]] * 9))
    assert document.sections[0].text == "tea,1234\ntea,1234"
    assert document.gaps == [
        'what follows its first 22 characters, which end at row 2 of sheet "Sales"'
    ]


@pytest.mark.parametrize(
    ("value", "font", "shown"),
    [
        (40, Font(strike=True), "~~40~~"),
        (CellRichText("£40", TextBlock(InlineFont(), " £30")), Font(strike=True), "~~£40~~ £30"),
        (CellRichText("5 ", TextBlock(InlineFont(rFont="Symbol"), "m"), "g"), Font(), "5 μg"),
        ("ü", Font(name="Wingdings"), "✓"),
    ],
)
def test_a_cells_font_can_strike_it_out_or_make_it_a_symbol(value, font, shown):
    book = book_of([value])
    book.active["A1"].font = font
    assert read_workbook(saved(book)).sections[0].text == shown
