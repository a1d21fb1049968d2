"""A PDF's text by page, with what was typed into its form fields."""

import base64
import ctypes
import re
from collections.abc import Callable, Iterator
from io import BytesIO

import pypdfium2
from pypdfium2 import raw

from parley.documents.document import PRINTED_AS, Document, Section, Unreadable, check_pages
from parley.documents.pdf_powers import with_powers

SCAN_SIDE = 1600  # pixels, on the longer side
LONGEST_STAMP = 40  # characters. Scanners add a line of text, such as their own name
MOST_PAGES_NAMED = 8
SOFT_HYPHEN = re.compile("[\x02\ufffe]")  # how PDFium marks a word that is broken over two lines


def read_pdf(data: bytes, most_scans: int) -> Document:
    try:
        pdf = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code == raw.FPDF_ERR_PASSWORD:
            raise Unreadable("it has a password") from None
        raise
    pdf.init_forms()
    check_pages(len(pdf), "pages")
    document, unread = Document(), []
    for index in range(len(pdf)):
        page = pdf[index]
        text = SOFT_HYPHEN.sub("", with_powers(page.get_textpage())).replace("\r\n", "\n")
        text = "\n".join([text, *dict.fromkeys(_form_fields(pdf, page))]).strip()
        if not _is_scan(page, text):
            document.add(Section(_place(pdf, index), text))
        elif len(document.scans) < most_scans:
            document.scans.append(_picture(page))
        else:
            unread.append(index + 1)
        page.close()
        if document.is_full:
            break
    if unread and not (document.sections or document.scans):
        raise Unreadable("it has no text, only pictures, as a scan does")
    if unread:
        named = ", ".join(map(str, unread[:MOST_PAGES_NAMED]))
        more = f" and {len(unread) - MOST_PAGES_NAMED} more" if unread[MOST_PAGES_NAMED:] else ""
        document.gaps.append(f"the pages that are pictures ({named}{more})")
    return document


def _is_scan(page: pypdfium2.PdfPage, text: str) -> bool:
    if not text:
        return any(True for _ in page.get_objects())
    if len(text) > LONGEST_STAMP:
        return False
    bounds = (each.get_bounds() for each in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in bounds)
    return bool(covered > page.get_width() * page.get_height() / 2)


def _form_fields(pdf: pypdfium2.PdfDocument, page: pypdfium2.PdfPage) -> Iterator[str]:
    def read(getter: Callable[..., int], field: object) -> str:
        size = getter(pdf.formenv, field, None, 0)
        buffer = ctypes.create_string_buffer(size)
        getter(pdf.formenv, field, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), size)
        return buffer.raw.decode("utf-16-le", "replace").rstrip("\0")

    for index in range(raw.FPDFPage_GetAnnotCount(page) if pdf.formenv else 0):
        field = raw.FPDFPage_GetAnnot(page, index)
        if name := read(raw.FPDFAnnot_GetFormFieldName, field):
            yield f'Form field "{name}": {read(raw.FPDFAnnot_GetFormFieldValue, field)}'
        raw.FPDFPage_CloseAnnot(field)


def _place(pdf: pypdfium2.PdfDocument, index: int) -> str:
    number, printed = str(index + 1), pdf.get_page_label(index)[:20]
    return f"page {number}" + (f"{PRINTED_AS}{printed})" if printed not in ("", number) else "")


def _picture(page: pypdfium2.PdfPage) -> str:
    jpeg = BytesIO()
    page.render(scale=SCAN_SIDE / max(page.get_size())).to_pil().convert("RGB").save(jpeg, "JPEG")
    return base64.b64encode(jpeg.getvalue()).decode()
