import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.librarian.answers_csv import as_csv, read_csv
from agents.librarian.saved_answers import Draft, Refused, SavedAnswer

CLEAN = 'question,answer\nHours?,"9, daily"\nFee?,5 €\nOpen when?,"9, daily"\n'


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n") + ",\r\n\r\n",
        CLEAN.replace("\n", "\r"),
        '"Kind, if any",question,answer,by\n,Hours?,"9, daily",a\n,Fee?,5 €,b\n'
        ',Open when?,"9, daily",c',
        "sep=;\nQuestion ; Answer;\nHours?;9, daily;\nFee?;5 €\n\n Open when? ; 9, daily \n",
        'FAQ\n\nid\t"ANSWER"\tquestion\n1\t9, daily\tHours?\n2\t5 €\tFee?\n3\t9, daily\tOpen when?',
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(text):
    assert read_csv(text) == [Draft(["Hours?", "Open when?"], "9, daily"), Draft(["Fee?"], "5 €")]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("a,9, daily", "Line 2 has more cells"),
        ('a,"x\ny"\nb,', "Line 4: A saved answer needs"),
        ('a,"never closed\nb,c', "Line 2: check its quotation marks"),
        ("Hours?,Nine\nhours,Ten", "Line 3: line 2 has the same question"),
        ("a," + "x" * 4001, "Line 2: An answer has at most"),
        ("", "no rows"),
        pytest.param(
            "".join(f"{n},{n}\n" for n in range(10_002)), "Line 10002: A server", id="big"
        ),
    ],
)
def test_a_faulty_row_is_named(rows, cause):
    with pytest.raises(Refused, match=cause):
        read_csv(f"question,answer\n{rows}")


@given(st.text("ab '=+-@\",;\né", min_size=1).map(str.strip).filter(bool))
def test_an_export_reads_back_the_same_and_holds_no_formula(text):
    question = " ".join(text.split())
    exported = as_csv([SavedAnswer(1, text, "mod", 0, None, [question])])
    assert read_csv(exported) == [Draft([question], text)]
    assert exported.split("\r\n")[1].removeprefix('"')[0] not in "=+-@"
