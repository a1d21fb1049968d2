"""The process that parses one file."""

import gc
import sys
import warnings
from collections.abc import Callable

from parley.documents.document import MOST_MEMORY, Document, Unreadable
from parley.errors import CallFailed
from parley.worker_loop import serve


def parse(format: str, data: bytes, most_scans: int) -> Document:
    """Imports only the library that the format needs."""
    if format == "pdf":
        from parley.documents.pdf import read_pdf

        return read_pdf(data, most_scans)
    if format == "html":
        from parley.documents.web_page import read_html

        return read_html(data)
    if format == "article":
        from parley.documents.article import read_article

        return read_article(data)
    if format == "word":
        from parley.documents.office.word import read_word

        return read_word(data)
    if format == "slides":
        from parley.documents.office.slides import read_slides

        return read_slides(data)
    from parley.documents.office.workbook import read_workbook

    return read_workbook(data)


def prepare() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    gc.set_threshold(100_000)  # or much of the time goes on searching a large tree for cycles
    warnings.simplefilter("ignore")


def guarded(parser: Callable[..., object]) -> Callable[..., object]:
    """The parser within a limit on memory, and with each of its failures as a refusal."""

    def answer(*arguments: object) -> object:
        prepare()
        try:
            return parser(*arguments)
        except Unreadable as why:
            refusal = str(why)
        except MemoryError:
            refusal = "it needs too much memory"
        except Exception:  # the parsers share no narrower class
            refusal = "it is damaged, or is not what its name says"
        raise CallFailed(refusal)  # only now, when the parser's memory is free again

    return answer


if __name__ == "__main__":
    serve(lambda: guarded(parse))
