"""Finds a PDF's raised and lowered figures, which only their size and position mark."""

import ctypes
import re

from pypdfium2 import PdfTextPage, raw

from parley.documents.markup import LOWERED, RAISED, Run, joined

FIGURE = re.compile(r"[^\s\d]?[-−+]?\d+(?:[-−]\d+)?")  # with the character that it follows
LARGEST_SHIFTED = 0.9  # as shares of that character's size
SMALLEST_SHIFT = 0.08


def with_powers(page: PdfTextPage) -> str:
    """The page's text, with 10^4 where PDFium gives 104."""
    return FIGURE.sub(lambda figure: _as_seen(page, figure), page.get_text_range())


def _as_seen(page: PdfTextPage, figure: re.Match[str]) -> str:
    text, first = figure[0], raw.FPDFText_GetCharIndexFromTextIndex(page, figure.start())
    if len(text) == 1 or _baseline(page, first) == _baseline(page, first + len(text) - 1):
        return text
    if any(raw.FPDFText_GetUnicode(page, at) != ord(each) for at, each in enumerate(text, first)):
        return text  # PDFium counts the page's characters in another way
    return joined(Run(each, _shift(page, at, first)) for at, each in enumerate(text, first))


def _shift(page: PdfTextPage, index: int, first: int) -> str:
    size, rise = _size(page, first), _baseline(page, index) - _baseline(page, first)
    if _size(page, index) >= size * LARGEST_SHIFTED or abs(rise) < size * SMALLEST_SHIFT:
        return ""
    return RAISED if rise > 0 else LOWERED


def _baseline(page: PdfTextPage, index: int) -> float:
    x, y = ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetCharOrigin(page, index, x, y)
    return y.value


def _size(page: PdfTextPage, index: int) -> float:
    """Its upright part, so text that runs up the page has none."""
    raw.FPDFText_GetMatrix(page, index, matrix := raw.FS_MATRIX())
    return float(abs(raw.FPDFText_GetFontSize(page, index) * matrix.d))
