"""Measures the time and memory that each format takes, at one size and at ten times that.

    python -m benchmarks.documents

Each file is parsed in a new process, as in a worker, whose start counts. It needs Linux or macOS.
"""

import resource
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from parley.documents.document import Unreadable
from parley.documents.worker import parse, prepare

SENTENCE = "Tank {} holds a good many litres of water, and is filled again at night."


def files() -> list[tuple[str, str, list[int], Callable[[int], bytes]]]:
    # Not at the top, where the libraries that write the files would be measured too.
    from tests.support import documents
    from tests.support.documents import edited

    def word(count: int) -> bytes:
        run = "<w:r><w:rPr><w:sz w:val='22'/></w:rPr><w:t>{}</w:t></w:r>"
        text = SENTENCE if count < 100_000 else "x"
        body = "".join(f"<w:p>{run.format(text.format(n))}</w:p>" for n in range(count))
        return edited(documents.word(), "word/document.xml", "<w:body>", f"<w:body>{body}")

    def workbook(count: int) -> bytes:
        cells = '<c t="str"><v>tea</v></c><c s="1"><v>{}</v></c><c><v>{}</v></c>'
        rows = "".join(f"<row>{cells.format(n / 4, n % 97)}</row>" for n in range(count))
        first = documents.workbook(["tea", 1], formats={"B1": '"£"#,##0.00'})
        return edited(first, "xl/worksheets/sheet1.xml", "</sheetData>", f"{rows}</sheetData>")

    def html(count: int) -> bytes:
        return "".join(f"<p>{SENTENCE.format(f'<b>{n}</b>')}</p>" for n in range(count)).encode()

    def pdf(count: int) -> bytes:
        return documents.pdf(*["\n".join(map(SENTENCE.format, range(30)))] * count)

    def slides(count: int) -> bytes:
        return documents.slides(*map(SENTENCE.format, range(count)))

    return [
        ("word", "paragraphs", [3000, 30_000, 600_000], word),
        ("workbook", "rows", [14_000, 140_000, 500_000], workbook),
        ("slides", "slides", [100, 1000, 1001], slides),
        ("html", "paragraphs", [3000, 30_000, 300_000], html),
        ("pdf", "pages", [100, 1000, 1001], pdf),
    ]


def measure(format: str, path: str) -> None:
    prepare()
    try:
        document = parse(format, Path(path).read_bytes(), 0)
        outcome = "read in part" if document.is_full else f"{document.characters:,} characters"
    except Unreadable:
        outcome = "refused"
    usage = resource.getrusage(resource.RUSAGE_SELF)
    # Linux counts the parent's peak in ru_maxrss.
    status = Path("/proc/self/status")
    peak = status.read_text().partition("VmHWM:")[2].split()[0] if status.exists() else None
    mebibytes = int(peak) // 2**10 if peak else usage.ru_maxrss // 2**20
    print(f"{usage.ru_utime + usage.ru_stime:.1f} s, {mebibytes} MiB, {outcome}")


def main() -> None:
    with TemporaryDirectory() as folder:
        path = Path(folder, "file")
        for format, unit, counts, make in files():
            for count in counts:
                path.write_bytes(make(count))
                print(f"{format}, {count:,} {unit}: ", end="", flush=True)
                subprocess.run([sys.executable, "-m", __spec__.name, format, path], check=True)


if __name__ == "__main__":
    measure(*sys.argv[1:]) if sys.argv[1:] else main()
