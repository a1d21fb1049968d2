from hypothesis import given
from hypothesis import strategies as st

from parley.documents.document import Document, Section
from parley.model.tokens import estimate_text
from parley.passages.search import LONGEST_PASSAGE, fitting, passages_of

TEXTS = st.lists(st.tuples(st.text("ab 日\n", max_size=8), st.integers(1, 400)), max_size=6).map(
    lambda parts: "".join(text * times for text, times in parts)
)


@given(TEXTS)
def test_passages_hold_the_whole_text_in_order(text):
    passages = passages_of("a.txt", Document([Section("", text)]))
    assert "".join(each.text for each in passages).replace("\n", "") == text.replace("\n", "")
    assert all(len(each.text) <= LONGEST_PASSAGE + 1 for each in passages)


@given(TEXTS, st.integers(0, 5000))
def test_the_chosen_passages_fit(text, room):
    chosen = fitting(passages_of("a.txt", Document([Section("", text)]))[::-1], room)
    assert sum(estimate_text(each.labelled) for each in chosen) <= room


def test_rows_of_a_sheet_come_with_its_headings():
    rows = "\n".join(["name,price", *(f"item{number},{number}" for number in range(2, 501))])
    passages = passages_of("a.xlsx", Document([Section('sheet "Sales"', rows, is_table=True)]))
    [last] = fitting(passages[-1:], 2000)
    assert last.text.startswith("name,price\nitem")
    assert last.place.endswith("-500") and last.text.endswith("item500,500")


def test_the_model_gets_one_number_for_a_page():
    [passage] = passages_of("a.pdf", Document([Section("page 9 (printed as 6)", "Text")]))
    assert passage.labelled == "[page 9]\nText"
