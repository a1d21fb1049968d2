"""The process that draws formulas."""

import io
import re
from collections.abc import Sequence
from contextlib import suppress

import resvg_py
from PIL import Image
from ziamath.zmath import Latex

from bots.outbound.unicode_maths import normalised, to_unicode
from parley.worker_loop import serve

SIZE = 40  # pixels to the em
MARGIN = 36
WIDEST, TALLEST = 1600, 600  # pixels, for one formula

# The library would space the sign of (-4) as it does a subtraction.
_NEGATIVE = re.compile(r"(\\text\w*\{[^}]*\})|(?<=[(=,<>\[]) ?-")


def draw(formulas: Sequence[str]) -> bytes:
    """Black on opaque white, which reads the same in Discord's dark and light themes."""
    pictures = []
    for latex in formulas:
        if not to_unicode(latex):  # an unknown command would be drawn as its name
            continue
        with suppress(Exception):  # the library raises whatever an odd formula happens to cause
            formula = Latex(
                _NEGATIVE.sub(lambda m: m[1] or r"\text{−}", normalised(latex)), size=SIZE
            )
            width, height = formula.getsize()
            has_glyphs = all(formula.font.glyphindex(each) for each in latex if not each.isspace())
            if has_glyphs and 0 < width <= WIDEST and 0 < height <= TALLEST:
                png = resvg_py.svg_to_bytes(
                    formula.svg(), background="white", skip_system_fonts=True
                )
                pictures.append(Image.open(io.BytesIO(png)))
    if not pictures:
        return b""
    width = max(each.width for each in pictures) + 2 * MARGIN
    sheet = Image.new(
        "L", (width, sum(each.height + MARGIN for each in pictures) + MARGIN), "white"
    )
    top = MARGIN
    for picture in pictures:
        sheet.paste(picture, (MARGIN, top))
        top += picture.height + MARGIN
    sheet.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


if __name__ == "__main__":
    serve(lambda: draw)
