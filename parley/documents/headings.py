"""Splits Markdown into the texts under its headings."""

from itertools import pairwise

from markdown_it import MarkdownIt

from parley.documents.document import Document, Section

BEGINNING = "the beginning"
LONGEST_HEADING = 60
SPLITTING = ("h1", "h2", "h3")


def by_heading(markdown: str) -> Document:
    tokens = MarkdownIt().disable("inline").parse(markdown)
    places = {0: BEGINNING}  # by the line on which each section starts
    for opening, heading in pairwise(tokens):
        if opening.tag in SPLITTING and opening.map and not opening.level:
            places[opening.map[0]] = place_under(heading.content)
    lines, document = markdown.split("\n"), Document()
    for start, end in pairwise([*places, len(lines)]):
        document.add(Section(places[start], "\n".join(lines[start:end]).strip()))
    return document


def place_under(heading: str) -> str:
    title = " ".join(heading.split()).strip("* ")[:LONGEST_HEADING]
    return f'section "{title}"'
