"""Draws formulas as one picture, in a process that lives only as long as that takes.

The libraries and their font thus never enter a bot's memory, and a slow formula can be killed.
"""

import asyncio
import base64
import io
import json
import logging
import re
from collections.abc import Sequence
from contextlib import suppress
from weakref import WeakValueDictionary

from bots.outbound.unicode_maths import normalised, to_unicode
from parley import processes

log = logging.getLogger(__name__)

MOST_DRAWN = 8  # Discord shrinks a taller picture until it cannot be read
SECONDS = 10  # including the wait for an earlier picture
SIZE = 40  # pixels to the em
MARGIN = 36
WIDEST, TALLEST = 1600, 600  # pixels, for one formula

# The library would space the sign of (-4) as it does a subtraction.
_NEGATIVE = re.compile(r"(\\text\w*\{[^}]*\})|(?<=[(=,<>\[]) ?-")
_LOCKS: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()  # by event loop


async def typeset(formulas: Sequence[str]) -> bytes | None:
    """A PNG of the first formulas, without any that cannot be drawn. None if that leaves none."""
    lock = _LOCKS.setdefault(id(asyncio.get_running_loop()), asyncio.Lock())
    try:
        async with asyncio.timeout(SECONDS), lock:
            child = await processes.spawn(__name__)
            try:
                assert child.stdin
                child.stdin.write(json.dumps(formulas[:MOST_DRAWN]).encode() + b"\n")
                return base64.b64decode(await processes.read_line(child)) or None
            finally:
                await processes.stop(child, patience=0.2)
    except (OSError, ValueError) as error:  # a timeout is an OSError
        log.warning("The formulas could not be drawn: %r", error)
        return None


def _draw(formulas: Sequence[str]) -> bytes:
    """Black on opaque white, which reads the same in Discord's dark and light themes."""
    import resvg_py
    from PIL import Image
    from ziamath.zmath import Latex

    pictures = []
    for latex in formulas:
        if "\\" in (to_unicode(latex) or "\\"):  # an unknown command would be drawn as its name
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
    wanted = json.loads(next(processes.stdin_lines(), b"[]"))
    processes.hold_lifeline()
    print(base64.b64encode(_draw(wanted)).decode(), flush=True)
