import pytest

from parley.documents.article import read_article
from parley.documents.document import Unreadable
from parley.documents.web_page import read_html

FILLER = "<p>The town has waited for many years to cross the river by a bridge.</p>" * 6


@pytest.mark.parametrize("read", [read_html, read_article])
@pytest.mark.parametrize(
    ("html", "seen"),
    [
        ("<p>It holds 10<sup>4</sup> litres of H<sub>2</sub>O.</p>", "10^4 litres of H_2O"),
        ('<p>It is 5 m<span style="vertical-align: super">2</span> in all.</p>', "5 m^2 in"),
        ('<p>Pay <span style="text-decoration: line-through">£40</span> £30.</p>', "~~£40~~ £30"),
        ("<p>Pay <strike>£40</strike> £30.</p>", "Pay ~~£40~~ £30"),
        ("<p>Take <math><mfrac><mn>1</mn><mn>2</mn></mfrac></math> of it.</p>", r"$\frac{1}{2}$"),
        ('<p>So <math alttext="x^2"><mi>x</mi><mn>2</mn></math> grows.</p>', "So $x^2$ grows"),
        (
            "<table><tr><th>Day<th>Class<th>Seats<tr><td rowspan=2>Monday<td>Yoga<td>12"
            "<tr><td>Judo<td>8<tr><td>Friday<td colspan=2>Shut</table>",
            "| Monday | Yoga | 12 | | Monday | Judo | 8 | | Friday | Shut | Shut |",
        ),
    ],
)
def test_a_page_reads_as_it_looks(read, html, seen):
    [section] = read(f"<html><body><article>{FILLER}{html}{FILLER}</article>".encode()).sections
    assert seen in " ".join(section.text.split())


def test_the_mark_of_a_footnote_is_no_power():
    assert read_html(b"In 1850<sup><a>[3]</a></sup>").sections[0].text == "In 1850[3]"


def test_pictures_are_named_and_an_empty_page_has_no_text():
    assert read_html(b"<p>A map: <img src=a.png>").gaps == ["its pictures"]
    assert read_html(b"").sections == read_article(b" ").sections == []


def test_cells_that_span_without_end_are_refused(monkeypatch):
    monkeypatch.setattr("parley.documents.web_page.MOST_HTML_ELEMENTS", 2000)
    with pytest.raises(Unreadable, match="merged cells"):
        read_html(b"<table><tr><td colspan=999999 rowspan=0>x" + b"<tr>" * 9)
