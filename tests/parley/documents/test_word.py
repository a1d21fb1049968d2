import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE

from parley.documents.office.word import read_word
from tests.support.documents import edited, saved, with_part

BODY = "word/document.xml"
W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def holding(xml, document=None):
    return edited(saved(document or docx.Document()), BODY, "<w:body>", f"<w:body>{xml}")


def text(data):
    return "\n\n".join(section.text for section in read_word(data).sections)


def run(words, style=""):
    return f"<w:r><w:rPr>{style}</w:rPr><w:t>{words}</w:t></w:r>"


def m(tag, *children):
    inner = (each if "<" in each else f"<m:r><m:t>{each}</m:t></m:r>" for each in children)
    return f"<m:{tag}>{''.join(inner)}</m:{tag}>"


UP, DOWN = (f'<w:vertAlign w:val="{way}script"/>' for way in ("super", "sub"))


@pytest.mark.parametrize(
    ("runs", "seen"),
    [
        ([run("It holds 10"), run("4", UP), run(" litres")], "It holds 10^4 litres"),
        ([run("10"), run("2", UP), run("3 ", UP), run("g")], "10^23 g"),
        ([run("10"), run("4", '<w:rStyle w:val="Power"/>')], "10^4"),
        ([run("10"), run("4", '<w:position w:val="6"/>')], "10^4"),
        ([run("H"), run("2", DOWN), run("O, e"), run("x+1", UP)], "H_2O, e^(x+1)"),
        ([run("the 21"), run("st", UP)], "the 21st"),
        ([run("£40 ", "<w:strike/>"), run("£30", '<w:b/><w:i w:val="0"/>')], "~~£40~~ **£30**"),
        ([f"<w:del>{run('5')}</w:del><w:ins>{run('6')}</w:ins>"], "6"),
        ([run("5 "), '<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>', run("g")], "5 μg"),
        (["<w:r><w:checkBox><w:default w:val='0'/><w:checked/></w:checkBox></w:r>"], "☒"),
        ([run("Solve "), m("oMath", "7x+3=52"), run(" for x.")], "Solve $7x+3=52$ for x."),
    ],
)
def test_a_paragraph_reads_as_it_looks(runs, seen):
    document = docx.Document()
    document.styles.add_style("Power", WD_STYLE_TYPE.CHARACTER).font.superscript = True
    assert text(holding(f"<w:p>{''.join(runs)}</w:p>", document)) == seen


@pytest.mark.parametrize(
    ("math", "latex"),
    [
        (m("r", "<w:del><m:t>4</m:t></w:del>") + m("r", "<w:ins><m:t>3</m:t></w:ins>"), "3"),
        (m("f", m("num", "π"), m("den", "2")), r"\frac{\pi }{2}"),
        (m("sSup", m("e", m("d", m("e", "a+b"))), m("sup", "2")), r"{\left(a+b\right)}^{2}"),
        (m("rad", m("deg", "3"), m("e", "8")) + m("rad", m("e", "2")), r"\sqrt[3]{8}\sqrt{2}"),
        (m("nary", m("sub", "0"), m("sup", "1"), m("e", "x dx")), r"\int_{0}^{1}{x dx}"),
        (m("func", m("fName", "sin"), m("e", "x")), r"\sin {x}"),
        (m("acc", m("e", "p")), r"\hat{p}"),
        (
            m("m", *[m("mr", m("e", "1"), m("e", "2"))] * 2),
            r"\begin{matrix}1 & 2 \\ 1 & 2\end{matrix}",
        ),
    ],
)
def test_an_equation_is_latex(math, latex):
    assert text(holding(f"<w:p>{m('oMath', math)}</w:p>")) == f"${latex}$"


def test_a_merged_cell_is_in_each_place_that_it_covers():
    document = docx.Document()
    table = document.add_table(4, 3)
    for row, line in zip(
        table.rows, ["Day,Class,Seats", ",Yoga,12", ",Judo,8", "A|B,,"], strict=True
    ):
        for cell, words in zip(row.cells, line.split(","), strict=True):
            cell.text = words
    table.cell(1, 0).merge(table.cell(2, 0)).text = "Monday"
    table.cell(3, 1).merge(table.cell(3, 2)).text = "Shut"
    assert text(saved(document)).splitlines()[2:] == [
        "| Monday | Yoga | 12 |",
        "| Monday | Judo | 8 |",
        r"| A\|B | Shut | Shut |",
    ]


def test_a_row_that_starts_late_and_a_table_in_a_cell_keep_their_columns():
    def cell(words, more=""):
        return f"<w:tc><w:p>{run(words)}</w:p>{more}</w:tc>"

    inner = f"<w:tbl><w:tr>{cell('x')}{cell('y')}</w:tr></w:tbl>"
    late = f"<w:tr><w:trPr><w:gridBefore w:val='1'/></w:trPr>{cell('c', inner)}</w:tr>"
    lines = text(holding(f"<w:tbl><w:tr>{cell('a')}{cell('b')}</w:tr>{late}</w:tbl>")).splitlines()
    assert lines[2:7] == ["|  | c (inner table 1) |", "", "Inner table 1:", "", "| x | y |"]


def test_clauses_have_the_numbers_that_word_gives_them():
    def level(depth, form, label):
        settings = f'<w:start w:val="1"/><w:numFmt w:val="{form}"/><w:lvlText w:val="{label}"/>'
        return f'<w:lvl w:ilvl="{depth}">{settings}</w:lvl>'

    def clause(depth, id=90):
        numbering = f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{id}"/></w:numPr>'
        return f"<w:p><w:pPr>{numbering}</w:pPr>{run('x')}</w:p>"

    levels = level(0, "upperRoman", "%1.") + level(1, "lowerLetter", "%1(%2)")
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="9"/></w:lvlOverride>'
    lists = f'<w:abstractNum w:abstractNumId="90">{levels}</w:abstractNum>' + "".join(
        f'<w:num w:numId="{id}"><w:abstractNumId w:val="90"/>{more}</w:num>'
        for id, more in ((90, ""), (91, restart))
    )
    data = holding("".join(map(clause, [0, 1, 1, 0, 1])) + clause(0, 91))
    data = edited(data, "word/numbering.xml", "</w:numbering>", f"{lists}</w:numbering>")
    assert text(data).replace("x", "").split() == ["I.", "I(a)", "I(b)", "II.", "II(a)", "IX."]


def test_notes_comments_and_text_boxes_follow_their_paragraph():
    document = docx.Document()
    document.add_comment(document.add_paragraph("Later").runs, "Too late", author="Ada")
    document.sections[0].footer.paragraphs[0].text = "Draft"
    box = f"<w:drawing><w:txbxContent><w:p>{run('Boxed')}</w:p></w:txbxContent></w:drawing>"
    twice = f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
    marks = f'<w:footnoteReference w:id="7"/><mc:AlternateContent>{twice}</mc:AlternateContent>'
    notes = (
        f'<w:footnotes {W}><w:footnote w:id="7"><w:p>{run("Net")}</w:p></w:footnote></w:footnotes>'
    )
    data = holding(f"<w:p>{run('£10')}<w:r>{marks}</w:r></w:p>", document)
    *blocks, remark, footer = text(with_part(data, BODY, "footnotes", "n.xml", notes)).split("\n\n")
    assert (blocks, footer) == (["£10[footnote 1]", "[footnote 1]: Net", "Boxed", "Later"], "Draft")
    assert remark.startswith("Comment by Ada, 20") and remark.endswith(": Too late")


def test_what_is_left_out_is_named():
    things = "<w:r><w:drawing><w:blip/></w:drawing><w:object><o:OLEObject/></w:object></w:r>"
    document = read_word(holding(f"<w:p>{run('Seen')}{run('Key', '<w:vanish/>')}{things}</w:p>"))
    assert document.sections[0].text == "Seen"
    assert document.gaps == [
        "its hidden text",
        "its pictures",
        "the files and recordings that are embedded in it",
    ]


def test_a_paragraphs_style_can_hide_it_or_strike_it_out():
    document = docx.Document()
    document.styles.add_style("Key", WD_STYLE_TYPE.PARAGRAPH).font.hidden = True
    document.styles.add_style("Old", WD_STYLE_TYPE.PARAGRAPH).font.strike = True
    document.add_paragraph("The answer is 7", "Key")
    document.add_paragraph("£40", "Old").add_run(" £30").font.strike = False
    assert text(saved(document)) == "~~£40~~ £30"
    assert read_word(saved(document)).gaps == ["its hidden text"]
