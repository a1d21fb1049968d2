"""Written-out queries and charts, in the real worker."""

import asyncio
import io
import socket
from datetime import date

import pytest
from openpyxl import load_workbook
from PIL import Image

from agents.analyst import database
from agents.analyst.calls import Python, Run, Sql, written_out
from agents.analyst.sql.plots import chart_of
from agents.analyst.sql.results import as_csv
from parley.charts.drawing import draw
from parley.errors import CallFailed
from parley.people import Asker
from tests.support.asking import attachment

MARKS = {"Marks 2024.csv": "Name,Group,Mark\nAnn,A,0.1\nBo,A,0.2\nCy,B,7\nTotal,,7.3\n"}


def block(sql):
    return f"```sql\n{sql}\n```"


async def test_a_block_needs_no_model_and_its_query_is_the_receipt(ask, model):
    query = 'SELECT "Group", sum(Mark) AS total FROM marks_2024 GROUP BY 1 ORDER BY 1'
    reply = await ask(block(query), MARKS)
    assert reply.text == "| Group | total |\n| --- | --- |\n| A | 0.3 |\n| B | 7.0 |"
    assert list(reply.receipts) == [
        f"`{query}` gave 2 rows",
        "Read 3 rows from Marks 2024.csv, as `marks_2024`. I left out row 5 (`Total`), as totals.",
    ]
    assert not model.requests and not reply.files


async def test_a_syntax_error_names_the_columns_that_need_quotes(ask):
    sheet = {"marks.csv": "Group,Final mark,Order\nA,1,2\nB,3,4\n"}
    reply = await ask(block("SELECT group, max(Final mark) FROM marks"), sheet)
    assert "syntax error" in reply.text
    assert 'double quotes: "Final mark", "Group"\n' in reply.text
    assert "quotes" not in (await ask(block("SELEKT 1"), sheet)).text


async def test_a_wrong_name_for_a_table_gets_the_right_ones(ask):
    reply = await ask(block("SELECT * FROM loads"), {"Marks 2024.csv": "Name,Mark\nal,1\n"})
    assert "loads does not exist" in reply.text and "The tables here: marks_2024\n" in reply.text


async def test_files_are_joined_and_the_newest_of_a_name_counts(ask):
    earlier = [attachment("a.csv", b"id,n\n1,5"), attachment("a.csv", b"id,n\n1,4")]
    text = block("SELECT n * k FROM a JOIN pasted USING (id)") + "\n```csv\nid,k\n1,3\n```"
    assert "| 15 |" in (await ask(text, earlier_files=earlier)).text


async def test_a_long_result_is_a_workbook_in_which_text_stays_text(ask):
    reply = await ask(block("SELECT '=1+1', '007', range, DATE '2024-01-02' FROM range(50)"))
    rows = list(load_workbook(io.BytesIO(reply.files[0].data)).active.rows)
    assert len(rows) == 51 and "result.xlsx is attached, with 50 rows" in reply.text
    assert [(cell.value, cell.data_type) for cell in rows[1][:3]] == [
        ("=1+1", "s"),
        ("007", "s"),
        (0, "n"),
    ]
    assert rows[1][3].value.date() == date(2024, 1, 2)


async def test_a_caller_gets_a_short_result_in_the_receipt_and_a_cell_stays_text(ask):
    query = "FROM (VALUES ('_a_|b_c', 1), ('[x](y)', NULL))"
    reply = await ask(block(query), asker=Asker(9, "Admin", agent="admin"))
    assert reply.receipts[0].endswith("gave `_a_|b_c, 1; [x](y), NULL`")
    assert r"| \_a\_\|b_c | 1 |" in reply.text and "](" not in reply.text


def test_a_csv_has_no_formula():
    assert as_csv(["a", "b"], [("=1+1", -2)]).decode("utf-8-sig") == "a,b\r\n'=1+1,-2\r\n"


async def test_sql_has_no_file_key_port_or_setting(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-hidden")
    (secret := tmp_path / "secret.csv").write_text("key\nsk-hidden\n")
    tables = database.Database({"a.csv": b"n\n1\n"}, asyncio.Semaphore())
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}"
        for query in [
            f"FROM '{secret}'",
            f"FROM read_text('{secret}')",
            f"FROM glob('{tmp_path}/*')",
            f"COPY a TO '{tmp_path}/out.csv'",
            f"ATTACH '{tmp_path}/out.db'",
            f"FROM '{url}/a.csv'",
            f"INSTALL httpfs FROM '{url}'",
            f"LOAD '{secret}'",
            "SELECT getenv('OPENAI_API_KEY')",
            "SET enable_external_access = true",
            "SET memory_limit = '100GB'",
            "RESET lock_configuration",
            "DELETE FROM a; COMMIT",
            "FROM sql",  # a variable of the worker's
        ]:
            with pytest.raises(CallFailed) as refusal:
                await tables.query(query)
            assert "sk-hidden" not in str(refusal.value)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    await tables.query("DELETE FROM a")
    assert (await tables.query("SELECT count(*) FROM a")).line == "1"
    await tables.aclose()
    assert not list(tmp_path.glob("out.*"))


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("SELECT sum(hash(range)) FROM range(1000000000000000)", "limit of 2 seconds"),
        ("SELECT length(repeat('x', 3000000000))", "memory"),
        ("SELECT range, range, range, range, range FROM range(1000000000000)", "first 50,000 rows"),
    ],
)
async def test_each_limit_is_named_and_the_next_query_is_served(monkeypatch, query, said):
    tables = database.Database({"a.csv": b"n\n42\n"}, asyncio.Semaphore())
    with monkeypatch.context() as patch:
        patch.setattr(database, "QUERY_SECONDS", 2 if "seconds" in said else 100)
        try:
            [text] = (await tables.query(query, "csv")).notes
        except CallFailed as failure:
            text = str(failure)
    assert said in text and (await tables.query("FROM a")).line == "42"
    await tables.aclose()


async def test_a_file_past_the_limit_is_refused_before_its_download(desk):
    files = [attachment("big.csv", size=10**9), attachment("old.xls", size=9)]
    reply = await desk.hire("analyst")("sum it", files=files)
    assert "up to 100 MB" in reply.text and "Save it as .xlsx" in reply.text


@pytest.mark.parametrize(
    ("text", "call"),
    [
        ("```SQL\nFROM a```", Sql(query="FROM a")),
        ("run: ```py print(1)```", Python(code="print(1)")),
        ("Run.", Run(file="A b.py")),
        ("run `a B.py`", Run(file="A b.py")),
        ('sql query="FROM a" attach=csv', Sql(query="FROM a", attach="csv")),
        ("why does this fail? ```py\nx\n```", None),
        ("run the tests", None),
        ("chart", None),
        ("chart this: marks by group", None),
    ],
)
def test_only_a_call_and_nothing_else_is_written_out(text, call):
    assert written_out(text, ["A b.py"]) == call


def test_a_histogram_counts_every_value_once():
    rows = [(n,) for n in [*range(101), None]]
    chart, table, left_out = chart_of("histogram", "", ["Mark"], rows)
    assert chart.x == list(range(0, 101, 10)) and left_out == 1
    assert chart.panels[0].series[0].values == [10] * 9 + [11] and "| 90 to 100 | 11 |" in table


def test_a_column_of_names_splits_the_series():
    chart, _, _ = chart_of("line", "", list("xgy"), [(1, "a", 5), (1, "b", 6), (2, "b", 7)])
    assert [(s.label, s.values) for s in chart.panels[0].series] == [
        ("a", [5, None]),
        ("b", [6, 7]),
    ]


@pytest.mark.parametrize(
    ("kind", "rows", "advice"),
    [
        ("bar", [("a", "b")], "select numbers"),
        ("bar", [(n, 1) for n in range(41)], "Use LIMIT"),
        ("histogram", [(1, 2)], "just one column"),
        ("line", [], "nothing to draw"),
    ],
)
def test_a_result_that_does_not_suit_the_chart_is_explained(kind, rows, advice):
    with pytest.raises(CallFailed, match=advice):
        chart_of(kind, "", ["x", "y"], rows)


@pytest.mark.filterwarnings("error")  # Matplotlib warns of a missing letter, and of a squeeze
@pytest.mark.parametrize(
    ("kind", "rows"),
    [
        ("bar", [("Ζωή Юля " * 9, -1234567), ("李", 2e6), (None, None)]),
        ("line", [(date(2024, 1, 1), 1), (date(2024, 9, 1), None)]),
        ("scatter", [("a", 1), ("a", 2)]),
    ],
)
def test_a_chart_is_opaque_and_stays_inside_its_picture(kind, rows):
    chart, _, _ = chart_of(kind, "A long title " * 9, ["x", "$y$"], rows)
    picture = Image.open(io.BytesIO(draw(chart)))
    assert picture.getchannel("A").getextrema() == (255, 255)
    grey, (width, height) = picture.convert("L"), picture.size
    for edge in [(0, 0, 1, height), (width - 1, 0, width, height), (0, 0, width, 1)]:
        assert grey.crop(edge).getextrema() == (255, 255)
