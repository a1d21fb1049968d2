import asyncio
import zipfile
from datetime import datetime
from io import BytesIO

import psutil
import pytest

from parley.agent import Attachment
from parley.documents.document import LARGEST_FILE, LARGEST_UNPACKED, MOST_PAGES, Unreadable
from parley.documents.reader import MOST_WORKERS, Reader
from tests.support import documents
from tests.support.asking import attachment

HTML = '<meta charset="windows-1252"><style>p{}</style><h1>Café</h1><p>Open<script>x()</script>'


async def read(name, data, most_scans=0):
    return await Reader().read(attachment(name, data), "", most_scans)


def zipped(size):
    with zipfile.ZipFile(file := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", bytes(size))
    return file.getvalue()


def crowded():
    paragraphs = "<w:body>" + "<w:p/>" * 1_000_000
    return documents.edited(documents.word(), "word/document.xml", "<w:body>", paragraphs)


@pytest.mark.parametrize(
    ("name", "make", "sections"),
    [
        ("a.PDF", lambda: documents.pdf("One", "", "Three"), {"page 1": "One", "page 3": "Three"}),
        (
            "a.docx",
            documents.word,
            {
                'section "Travel"': "# Travel\n\nTrains are repaid in full.\n\n"
                "| City | Limit |\n| --- | --- |\n| Oslo | 140 |"
            },
        ),
        (
            "a.pptx",
            documents.slides,
            {
                "slide 1": "Welcome",
                "slide 2": "Budget\nRent is 900\nSpeaker's notes: Say it slowly",
            },
        ),
        ("a.html", lambda: HTML.encode("cp1252"), {'section "Café"': "# Café\n\nOpen"}),
    ],
)
async def test_each_kind_gives_its_text_by_place(name, make, sections):
    document = await read(name, make())
    assert ({each.place: each.text for each in document.sections}, document.gaps) == (sections, [])


async def test_a_workbooks_values_keep_their_rows_and_their_meaning():
    rows = [["Q1, by day"], [], [datetime(2026, 2, 1), None, 0.1 + 0.2, 0.075, True, "007"]]
    [sheet] = (await read("a.xlsx", documents.workbook(*rows, formats={"D3": "0.0%"}))).sections
    assert sheet.text == '"Q1, by day"\n\n2026-02-01,,0.3,7.5%,TRUE,007'


async def test_a_formula_with_no_saved_result_is_not_taken_for_an_empty_cell():
    document = await read("a.xlsx", documents.workbook([2, 3, "=A1+B1"]))
    assert document.sections[0].text == "2,3,=A1+B1"
    assert "formulas" in document.gaps[0]


async def test_scanned_pages_become_pictures_and_the_rest_are_named():
    document = await read("a.pdf", documents.scan(pages=3), most_scans=2)
    assert (len(document.scans), document.gaps) == (2, ["the pages that are pictures (3)"])


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.pdf", documents.scan, "has no text"),
        ("a.pdf", lambda: b"not a PDF", "damaged"),
        ("a.xlsx", lambda: b"a,b\n1,2", "not what its name says"),
        ("a.docx", lambda: b"\xd0\xcf\x11\xe0", "password"),
        ("a.xls", bytes, "Save it as .xlsx"),
        ("a.txt", lambda: "no mark".encode("utf-16-le"), "not UTF-8"),
        ("a.pdf", lambda: documents.pdf(*["x"] * (MOST_PAGES + 1)), "1,001 pages"),
        ("a.docx", lambda: zipped(LARGEST_UNPACKED + 1), "unpacks to over"),
        ("a.txt", lambda: b"x" * 3_000_001, "over 3,000,000 characters"),
        ("a.docx", crowded, "over 1,000,000 elements"),
        ("a.html", lambda: b"<p>" * 200_001, "over 200,000 elements"),
        ("a.docx", lambda: documents.workbook([1]), "not what its name says"),
    ],
)
async def test_a_file_that_is_refused_gets_its_cause(name, make, cause):
    with pytest.raises(Unreadable, match=cause):
        await read(name, make())


async def test_a_file_that_is_too_large_is_not_downloaded():
    with pytest.raises(Unreadable, match="over 20 MB"):
        await Reader().read(attachment("a.pdf", size=LARGEST_FILE + 1), "")


async def test_a_small_file_does_not_wait_behind_large_ones():
    reader, begun = Reader(), asyncio.Semaphore(0)

    async def for_ever():
        begun.release()
        await asyncio.Event().wait()

    large = Attachment("a.xlsx", LARGEST_FILE, for_ever)
    others = [asyncio.create_task(reader.read(large, "")) for _ in range(MOST_WORKERS)]
    for _ in others:
        await begun.acquire()
    for name, data in (("a.txt", b"Tea"), ("a.xlsx", documents.workbook(["Tea"]))):
        assert (await reader.read(attachment(name, data), "")).sections[0].text == "Tea"
    for each in others:
        each.cancel()


async def test_a_worker_that_takes_too_long_is_killed():
    before = set(psutil.Process().children())
    with pytest.raises(Unreadable, match="seconds"):
        await Reader(seconds=0.001).read(attachment("a.pdf", documents.pdf("One")), "")
    assert set(psutil.Process().children()) <= before
