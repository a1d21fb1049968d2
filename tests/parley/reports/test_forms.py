"""The table, the CSV and the chart."""

import csv
import io
import unicodedata
from dataclasses import replace
from datetime import date, timedelta

import pytest
import wcwidth
from hypothesis import example, given
from hypothesis import strategies as st
from PIL import Image, ImageColor

from parley.charts import COLOURS
from parley.charts.drawing import draw
from parley.reports.chart import chart_of
from parley.reports.period import Period
from parley.reports.report import Report
from parley.reports.spreadsheet import as_csv
from parley.reports.text import table
from parley.store.activity import Figures, Key, Tally

DAY = date(2026, 3, 18)
NAME = st.text(st.sampled_from("=+-@＝;,\"' \t\r\n\x1b\x9b\u202e\u200b`1aé李ש😀") | st.characters())


def report_of(names, days=1):
    """The first member spends 100 tokens a day, the second 200, and so on."""
    figures = {
        Key(DAY - timedelta(ago), 10, id, "admin", name or "m"): Figures(tokens=100 * id, cost=id)
        for id, name in enumerate(names, 1)
        for ago in range(days)
    }
    return Report(Period(DAY - timedelta(days - 1), DAY), figures, dict(enumerate(names, 1)))


@given(NAME)
@example("a;=1+1")
@example(" \u200b=1+1")
@example("007")
def test_no_cell_of_a_name_is_a_formula_or_a_number_whatever_the_separator(name):
    text = as_csv(report_of([name]))
    [row] = csv.DictReader(io.StringIO(text))
    assert row["tokens"] == "100"
    assert all(row[key] == "" or row[key][0].isalnum() or row[key][0] == "'" for key in row)
    assert not row["member"][0].isdecimal()
    for separator in ",;\t":
        cells = [c for line in csv.reader(io.StringIO(text), delimiter=separator) for c in line]
        assert not [cell for cell in cells if cell.lstrip(' "').startswith(tuple("=+-@＝"))]


@given(st.lists(NAME, min_size=1, max_size=4))
def test_a_table_has_one_aligned_line_for_each_name_and_no_control_characters(names):
    lines = table(report_of(names), "member", 62).split("\n")
    assert len(lines) == len(names) + 1
    assert not [c for c in "".join(lines) if unicodedata.category(c) == "Cc" or c == "\u202e"]
    assert max(map(wcwidth.width, lines)) <= 62
    assert len({wcwidth.width(line) for line in lines}) == 1


def test_namesakes_are_told_apart_and_nobody_passes_for_the_unattributed():
    names = [row.name for row in report_of(["ada", "ada ", "unattributed", ""]).rows("member")]
    assert names == ["4", "unattributed #0003", "ada #0002", "ada #0001"]


def test_the_rows_that_do_not_fit_are_added_up():
    report = report_of("abcde", days=4)
    assert table(report, "member", 62, 3).splitlines()[-1].split()[::6] == ["3", "2,400"]
    assert table(report, "day", 62, 3).splitlines()[1].split()[::6] == ["2", "3,000"]
    report.figures[Key(DAY)] = Figures(tokens=9)
    assert table(report, "member", 62, 3).splitlines()[-1].split()[::5] == ["unattributed", "9"]


def test_waits_are_of_the_answers_only():
    tally = Tally()
    for seconds in range(20, 0, -1):
        tally.note("answered", 1, str(round(seconds * 10**6)))
    for status in ("failed", "gave_up", "stopped", None):
        tally.note(status, 1, "1000000000")
    assert (tally.count, tally.failed, tally.wait(50), tally.wait(95)) == (24, 2, 10, 19)


@pytest.mark.parametrize("days", [1, 400])
def test_the_areas_in_the_chart_are_as_the_tokens(days):
    chart = chart_of(report_of(["a", "李", "é"], days), "member")
    picture = Image.open(io.BytesIO(draw(replace(chart, panels=chart.panels[:1])))).convert("RGB")
    areas = {colour: count for count, colour in picture.getcolors(2**24)}
    most, middle, least = (areas[ImageColor.getrgb(colour)] for colour in COLOURS[:3])
    assert (most / least, middle / least) == pytest.approx((3, 2), rel=0.08)
