import pytest

from parley.documents.pdf import read_pdf
from tests.support.documents import pdf

UP, DOWN, LEVEL = "/F 7 Tf 4 Ts", "/F 7 Tf -2 Ts", "/F 10 Tf 0 Ts"


@pytest.mark.parametrize(
    ("drawing", "seen"),
    [
        (f"(It holds 10) Tj {UP} (4) Tj {LEVEL} ( litres) Tj", "It holds 10^4 litres"),
        (f"(2 x 10) Tj {UP} (-12) Tj", "2 x 10^-12"),
        (f"(H) Tj {DOWN} (2) Tj {LEVEL} (O) Tj", "H_2O"),
        ("(10) Tj /F 7 Tf (4) Tj", "104"),
        ("(10) Tj 1 Ts (4) Tj", "104"),
        ("0 1 -1 0 300 300 Tm (A1234) Tj", "A1234"),
    ],
)
def test_only_a_figure_that_is_smaller_and_off_the_line_is_marked(drawing, seen):
    data = pdf("#" * len(drawing)).replace(f"({'#' * len(drawing)}) '".encode(), drawing.encode())
    assert " ".join(read_pdf(data, 0).sections[0].text.split()) == seen
