"""Files as people save them, through the worker's own code."""

import io
import json
from datetime import date, datetime, timedelta
from decimal import Decimal
from pathlib import Path

import duckdb
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from agents.analyst.database import format_of
from agents.analyst.sql import bulk
from agents.analyst.sql.columns import typed
from agents.analyst.sql.grids import csv_grid
from agents.analyst.sql.loading import Loader
from agents.analyst.sql.tidying import tidied

CLEAN = "Day,Shop,Sum\n2024-01-05,A,1200.5\n2024-01-17,B,-80.25\n2024-02-03,A,15\n"
ROWS = [
    (date(2024, 1, 5), "A", Decimal("1200.5")),
    (date(2024, 1, 17), "B", Decimal("-80.25")),
    (date(2024, 2, 3), "A", 15),
]


def load(data, name="t.csv", query="FROM t"):
    """The query's rows, and all notes as one text."""
    Path("file").write_bytes(data.encode() if isinstance(data, str) else data)
    with duckdb.connect(config={"threads": 1}) as connection:
        (loader := Loader(connection)).load(name, format_of(name), Path("file"))
        tables = loader.loaded.tables
        notes = " ".join([*loader.loaded.notes, *(note for each in tables for note in each.notes)])
        return connection.execute(query).fetchall() if tables else None, notes


def workbook(formats={}, merged=(), **sheets):  # noqa: B006
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for letter, format in formats.items():
            for cell in sheet[letter]:
                cell.number_format = format
        for cells in merged:
            sheet.merge_cells(cells)
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (CLEAN, ""),
        ("\ufeff" + CLEAN.replace("\n", "\r\n").replace(",", ", ") + ",,\r\n", ""),
        ("Sales, 2024\n\n" + CLEAN, "header is row 3"),
        ("Exported,5 May 2024\nBy,Ann\n" + CLEAN, "left out rows 1, 2, above it"),
        ("When,,Money\n" + CLEAN, "header is row 2"),
        (CLEAN.replace("Sum\n", "Sum\n,,EUR\n"), "Row 2 has units"),
        (CLEAN.replace("25\n", "25\n\nDay,Shop,Sum\n"), "row 5 (`Day`), as the header again"),
        (CLEAN + "Total,,1135.25\n", "row 5 (`Total`), as totals"),
        (CLEAN + "Total,,999\nAverage,,378\n", "rows 5, 6 (`Total`), as totals"),
        (CLEAN + ",Yhteensä,1135.25\n", "as totals"),
        (CLEAN.replace("25\n", "25\n,Jan total,1120.25\n") + ",Total,1135.25\n", "rows 4, 6"),
        (CLEAN + "\nSource: the till\n", "as notes"),
        ("Day;Shop;Sum\n05.01.2024;A;1.200,50 €\n17.01.2024;B;−80,25 €\n3.2.2024;A;15 €", ""),
        ('Day,Shop,Sum\n1/5/24,A,"$1,200.50"\n1/17/24,B,($80.25)\n2/3/24,A,$15', ""),
        ("Day|Shop|Sum\n5 Jan 2024|A|1 200,5\nJanuary 17, 2024|B|80,25-\n3 févr. 2024|A|15", ""),
    ],
)  # fmt: skip
def test_an_untidy_file_gives_the_clean_table_and_says_what_was_left_out(text, note):
    rows, notes = load(text)
    assert rows == ROWS and note in notes and bool(note) == bool(notes)


@pytest.mark.parametrize(
    "text",
    [
        "Firm,Sales\nBP,5\nTotal,9\nShell,7\n",
        "Name,Mark\nA,1\nB,2\nC,3\n",
        "Surname,Quiz,Exam\nAdams,7,61\nNg,9,70\nSum,8,55\n",
        "Surname,Quiz,Exam\nAdams,7,61\nNg,9,70\nSum,,55\n",
        "Name,Mark\nAnn,70\nBo,60\nMax,65\n",
        "Name,Mark\nAnn,70\nBo,60\nCy,50\n\nAverage,60\nMax,70\nStd dev,10\n",
        "Name,Mark\nAnn,70\nBo,60\nCy,50\n\nMin,50\nMax,70\n",
        "Marks\nName,Mark\nAnn,70\nBo,60\n\nMarks\nName,Mark\nCy,50\n",
        "Name,Grade,Mark\nA,Average,50\nB,Good,70\nC,Average,55\n",
        "Name,Mark,Other\nA,1,2\nB,2,3\nZed,,\n",
        "Name,Mark\nAnn,absent\nBo,2\nCy,3\n",
        "Land,2020,2021\nA,1,2\nB,3,4\nC,5,7\n",
        ",a,b\n0,1,2\n1,3,4\n2,5,7\n",
        "Name,Town\nAnn,Rome\n\nBo,Oslo\nCy,Bern\n",
        'Name,Note\nAnn,"two\nlines"\nBo,"a ""b"""\nCy,\n',
        "Name\nSmith, Ann\nBo\nCy\n",
    ],
)
def test_a_row_of_data_is_never_taken_for_anything_else(text):
    assert len(load(text)[0]) == 3


@pytest.mark.parametrize(
    ("text", "first", "note"),
    [
        ("a,b\n01/02/2024,x\n03/04/2024,y", (date(2024, 2, 1), "01/02/2024", "x"), "as 1 February"),
        ("a,b\n13/02/2024,x\n03/14/2024,y", ("13/02/2024", "x"), "stays text"),
        ("a;b\n1,234;x\n2,500;y", (1234, "x"), "decimal sign is not certain"),
        ("a,b\nabsent,x\n2,y\n3,z", (None, "absent", "x"), "`absent` in row 2"),
        ("a,b\n$5,x\n€6,y", ("$5", "x"), "mixes `$` and `€`"),
        ("a,b\n02134,10A\n10001,10B", ("02134", "10A"), ""),
        ("a,b\n1,North\n2,north", (1, "North"), "both `North` and `north`"),
        ("Mark\n1,5\n2\n3,25", (Decimal("1.5"),), ""),
        ("a,b\n–,x\n2,y\n3,z", (None, "x"), ""),
        ("a,b\nx,1\ny,2\nTotal of both,4", ("x", 1), "kept row 4 (`Total of both`) as data"),
        ("a,b,c\nx,1,5\ny,2,7\nTotal,3,6\nz,4,1", ("x", 1, 5), "kept row 4 (`Total`)"),
        ("a,b\nx,1\ny,2\n\nGroup B\nz,4", ("x", 1), "may be headings"),
        ("a,b\nx,0.9\ny,95%\nz,80%", ("x", Decimal("0.9")), "read `0.9` as `0.9 %`"),
        ("a,b\nx,900\ny,2 million\nz,3 million", ("x", 900), "as `900 million`"),
        ("a,b\nx, $ -   \ny, $   5\nz,$ (7)", ("x", 0), ""),
        ("a,b,,c,d\nx,1,,p,2\ny,2\nz,5", ("x", 1, "p", 2), "`c` and the columns after it"),
        ("a,b,c\nx,1,1\ny,2,1\nTotals: 2 years,3,9", ("x", 1, 1), "left out row 4"),
        ("Ann,55\nBo,60\nCy,70", ("Ann", 55), "no header"),
        ("a,b\nx,1\ny,2\nz,w,3\nv,4", ("x", 1, "1", None), "than the header has in row 4"),
    ],
)  # fmt: skip
def test_what_is_in_doubt_is_said(text, first, note):
    rows, notes = load(text)
    assert rows[0] == first and note in notes and bool(note) == bool(notes)


@pytest.mark.parametrize(
    ("name", "data", "why"),
    [
        ("t.csv", b"", "it is empty"),
        ("t.csv", b'a,b\n"1,2\n3,4\n', "quotation mark"),
        ("t.csv", "é".encode("cp1252"), "UTF-8"),
        ("t.json", b"[{", "not valid JSON"),
        ("t.xlsx", b"a,b", "damaged"),
        ("t.parquet", b"a,b", "damaged"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_with_the_cause(name, data, why):
    rows, notes = load(data, name)
    assert rows is None and f"I did not read {name}" in notes and why in notes


def test_a_workbook_gives_its_exact_numbers_and_not_the_rounded_ones_that_it_shows():
    formats = {"A": "0", "B": "0%", "C": "00000", "D": "mmm-yy"}
    rows = [list("abcd"), [1.234, 0.456, 2134, datetime(2024, 3, 9)], ["2,5", 1, 7, None]]
    found, notes = load(workbook(formats, Sheet=rows), "t.xlsx")
    assert found[0] == (Decimal("1.234"), Decimal("45.6"), "02134", date(2024, 3, 9))
    assert found[1][0] == 2.5 and not notes


def test_a_workbooks_percentage_is_exact_beside_decimal_commas():
    data = workbook({"A": "0%"}, Sheet=[["a", "b"], [0.45125, "2,5"]])
    assert load(data, "t.xlsx") == ([(Decimal("45.125"), 2.5)], "")


def test_sheets_are_joined_and_what_a_sheet_hides_is_said():
    sheets = {"Order": [["id", "n"], [1, 5], [2, None], [3, "=1+1"]], "2024": [["id"], [2]]}
    data = workbook(merged=["B2:B3"], **sheets)
    rows, notes = load(data, "t.xlsx", "SELECT n FROM order_2 JOIN table_2024 USING (id)")
    assert rows == [(5,)] and "merged number" in notes and "results of its formulas" in notes


@pytest.mark.parametrize(
    ("second", "name", "rows"),
    [
        ("Pledges\nName,Paid\nAnn,yes\nBo,no", "pledges", [("Ann", "yes"), ("Bo", "no")]),
        ("Pledges\n\nName,Town,Paid\nAnn,Rome,5", "pledges", [("Ann", "Rome", 5)]),
        ("Name,Paid\nAnn,5", "t_2", [("Ann", 5)]),
        ("Cash\nDay,Shop,Sum\n2024-03-01,C,5", "cash", [(date(2024, 3, 1), "C", 5)]),
    ],
)
@pytest.mark.parametrize("is_first", [False, True])
def test_tables_under_one_another_are_parted(second, name, rows, is_first):
    if is_first:
        second, rows = second + "\n" + second.rpartition("\n")[2], rows + rows[-1:]
    main = CLEAN + "Total,,1135.25\n"
    text = f"{second}\n\nSales\n{main}" if is_first else f"{main}\n{second}"
    assert load(text, query=f"FROM {name}")[0] == rows
    assert load(text)[0] == ROWS


def test_a_row_of_words_after_a_gap_is_no_new_table():
    assert len(load("Name,Mark\nAnn,1\nBo,2\n\nCy,absent\nDi,4\nEd,9")[0]) == 5


def test_tables_past_the_limit_are_named_once():
    text = "".join(f"Group no. {n}\nName,Mark\nAnn,1\nBo,5\n\n" for n in range(40))
    notes = load(text)[1]
    assert notes.count("up to 30 tables") == 1 and "t.csv, from row 151" in notes


RECORDS = [{"Day": str(day), "At": {"Shop": shop}, "Sum": float(n)} for day, shop, n in ROWS]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(RECORDS),
        "\n".join(map(json.dumps, RECORDS)),
        json.dumps({"count": 3, "data": RECORDS}),
    ],
)
def test_json_in_its_usual_shapes(text):
    assert load(text, "t.json", "SELECT Day, At_Shop, Sum FROM t") == (ROWS, "")


def test_parquet():
    duckdb.execute("COPY (SELECT 1 AS a, [2] AS b) TO 'made.parquet'")
    assert load(Path("made.parquet").read_bytes(), "t.parquet") == ([(1, [2])], "")


@pytest.mark.parametrize(
    "last",
    [
        "2024-03-01,B,7,1.25",
        "2024-03-01,B,7.5,1.25",
        "2024-03-01,B,007,1.25",
        "2024-03-01,B,7,1.255",
        "2024-03-01,B,7,nan",
        "2024-03-01 10:30:00,B,7,1",
        "01/03/2024,B,7,1",
        "2024-03-01,B ,7,1",
        '2024-03-01, "B",7,1',
        "2024-03-01,b,7,1",
        "2024-03-01,B,7",
        "2024-03-01,B,7,1,1",
        ",,,",
        ",Total,1,1",
        ",,280,70",
        "2024-03-01,All,280,70",
        "\n2024-03-01,Max,4,1.5",
    ],
)
def test_a_large_file_is_read_in_bulk_only_if_that_changes_nothing(last, monkeypatch):
    text = "Day,Shop,N,Sum\n" + "2024-01-05,A,3,0.25\n2024-02-05,B,4,1.50\n" * 40 + last + "\n"
    tidy = load(text)
    monkeypatch.setattr(bulk, "HEAD", 700)
    assert load(text) == tidy


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("head", "rows", "foot"),
    [
        ("Day,Shop,Sum\n", '2024-01-05,A,0.25\n2024-02-05,"B, C",1.50\n', ""),
        ("\ufeffTill\n\nD;S;N\n", "15.01.2024;A;1.200,50 €\n3.2.2024;B;-2,25 €\n", "Total;;9 €"),
        ("D,S,N\n", '1/15/2024,A,"$1,200.50"\n2/3/2024,B,-$0.25\n', '\n,All,"$72,015"\n\nBy Ann'),
    ],
)  # fmt: skip
def test_a_title_a_notation_and_totals_do_not_slow_a_large_file(
    head, rows, foot, newline, monkeypatch
):
    text = (head + rows * 60 + foot).replace("\n", newline)
    tidy = load(text)
    monkeypatch.setattr(bulk, "HEAD", 700)
    monkeypatch.setattr("agents.analyst.sql.loading.csv_grid", None)
    assert load(text) == tidy and len(tidy[0]) == 120


@pytest.mark.parametrize(
    "odd",
    ["01.15.2024;A;1,50 €", "1.2.24;A;1,50 €", "1.2.2024;A;1.50 €", "1.2.2024;A;(1,50 €)",
     "1.2.2024;A;1,505 €", "1.2.2024;A;1,50 $", "1.2.2024;Total;1,50 €", "", ";;"],
)  # fmt: skip
def test_one_odd_row_amid_a_large_file_is_read_as_in_a_small_one(odd, monkeypatch):
    rows = "15.01.2024;A;1.200,50 €\n" * 50
    text = f"Day;Shop;Sum\n{rows}{odd}\n{rows}Total;;9 €"
    tidy = load(text)
    monkeypatch.setattr(bulk, "HEAD", 700)
    assert load(text) == tidy


@given(
    st.lists(st.decimals(-(10**7), 10**7, places=2), min_size=1, max_size=5),
    st.sampled_from([",.", ".,", " ,", "'."]),
    st.sampled_from(["{}", "${}", "{} €", "{}%", "{} kg", "USD {}"]),
)
def test_amounts_come_back_in_any_notation(amounts, signs, around):
    cells = [around.format(f"{n:,}".translate(str.maketrans(",.", signs))) for n in amounts]
    column = typed("a", cells, range(len(cells)), "")
    assert [Decimal(column.spellings[cell]) for cell in cells] == amounts and not column.notes


@given(
    st.lists(st.dates(date(1950, 1, 1), date(2049, 12, 31)), max_size=4),
    st.sampled_from(["%d/%m/%Y", "%m/%d/%y", "%d.%m.%y", "%Y/%m/%d", "%d-%b-%y", "%A, %B %d, %Y"]),
    st.sampled_from(["", " %H:%M", " %I:%M:%S %p", "T%H:%M:%S.000Z"]),
)
def test_dates_come_back_in_any_spelling(days, spelling, time):
    start = timedelta(hours=12, minutes=5) * bool(time)
    moments = [datetime(*day.timetuple()[:3]) + start for day in [*days, date(2024, 1, 31)]]
    cells = [moment.strftime(spelling + time) for moment in moments]
    column = typed("a", cells, range(len(cells)), "")
    assert [datetime.fromisoformat(column.spellings[cell]) for cell in cells] == moments


CELLS = st.sampled_from(["", "", "a", "b", "Total", "1", "2", "3.5", "1/2/2024", "(kg)", "0", "٣"])


@given(st.lists(st.lists(CELLS, max_size=4), max_size=8))
def test_no_row_is_dropped_without_a_note(lines):
    grid = csv_grid("\n".join(map(",".join, [*lines, ["x", "y"]])).encode())
    table = tidied(grid)
    assert len(table.cells[0]) == len(grid.rows) - 1 or table.notes
    assert len({column.name.lower() for column in table.columns}) == len(table.cells)


def test_section_numbers_that_are_equal_as_numbers_keep_their_text():
    sections = "Section,Pages\n1.1,4\n1.2,6\n1.10,3\n"
    rows, notes = load(sections, query="SELECT Section_as_written FROM t")
    assert rows == [("1.1",), ("1.2",), ("1.10",)]
    assert "I read `1.1` and `1.10` as equal" in notes
    assert load("Section,Pages\n1.1,4\n11,40\n1.25,3\n")[1] == ""
