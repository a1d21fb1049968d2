"""The process that parses one file."""

import sys
import warnings
import zipfile
from io import BytesIO

from parley.documents.document import LARGEST_UNPACKED, MOST_MEMORY, Document, Unreadable
from parley.errors import CallFailed
from parley.worker_loop import serve

ENCRYPTED_OFFICE = b"\xd0\xcf\x11\xe0"  # the formats from before 2007 begin in the same way


def parse(format: str, data: bytes, most_scans: int) -> Document:
    """Imports only the library that the format needs."""
    if format == "pdf":
        from parley.documents.pdf import read_pdf

        return read_pdf(data, most_scans)
    if format == "html":
        from parley.documents.prose import read_html

        return read_html(data)
    if format == "article":
        from parley.documents.article import read_article

        return read_article(data)
    _check_archive(data)
    if format == "word":
        from parley.documents.prose import read_word

        return read_word(data)
    if format == "slides":
        from parley.documents.slides import read_slides

        return read_slides(data)
    from parley.documents.workbook import read_workbook

    return read_workbook(data)


def _check_archive(data: bytes) -> None:
    """zipfile never unpacks more than the size that a member declares."""
    if data.startswith(ENCRYPTED_OFFICE):
        raise Unreadable("it has a password, or is in an old Office format")
    with zipfile.ZipFile(BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
            raise Unreadable(f"it unpacks to over {LARGEST_UNPACKED // 10**6} MB")


def answer(format: str, data: bytes, most_scans: int) -> Document:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    warnings.simplefilter("ignore")
    try:
        return parse(format, data, most_scans)
    except Unreadable as why:
        refusal = str(why)
    except MemoryError:
        refusal = "it needs too much memory"
    except Exception:  # the parsers share no narrower class
        refusal = "it is damaged, or is not what its name says"
    raise CallFailed(refusal)  # only now, when the parser's memory is free again


if __name__ == "__main__":
    serve(lambda: answer)
