import io
import subprocess
import sys

import pytest
from PIL import Image

from parley.charts import BLUE, Chart, Panel, Series
from parley.charts.drawing import draw

pytestmark = pytest.mark.filterwarnings("error")  # Matplotlib warns of a missing letter


def drawn(*labels):
    series = [Series(label, BLUE, [1, 2], "row 1") for label in labels]
    return draw(Chart(["Mon", "Tue"], [Panel("bars", series, "Tokens", height=0.3)]))


@pytest.mark.parametrize("label", ["2π × x", "Ζωή Юля", "_hidden", r"$\frac{$"])
def test_a_label_is_drawn_as_written(label):
    assert drawn(label) not in (drawn("row 1"), drawn(label[1:]))


@pytest.mark.parametrize(("label", "shown"), [("李 Li", "row 1"), ("🦊", "row 1"), ("a🦊\n", "a")])
def test_what_the_font_lacks_is_never_a_box(label, shown):
    assert drawn(label) == drawn(shown)


@pytest.mark.parametrize("labels", [[], ["a long name " * 30] * 6, ["abcdef"] * 6])
def test_a_legend_of_any_size_stays_inside_the_picture(labels):
    picture = Image.open(io.BytesIO(drawn(*labels))).convert("L")
    width, height = picture.size
    for edge in [(0, 0, width, 1), (width - 1, 0, width, height)]:
        assert picture.crop(edge).getextrema() == (255, 255)


def test_the_library_is_not_loaded_until_something_is_drawn():
    modules = "bots.commands.usage, agents.wolfram.engine.worker"
    program = f"import sys, {modules}; sys.exit('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
