"""A PowerPoint file by slide, with the speaker's notes and the comments."""

from collections.abc import Iterator, Mapping

from parley.documents.document import (
    MOST_OFFICE_ELEMENTS,
    Document,
    Section,
    check_elements,
    check_pages,
)
from parley.documents.markup import comment
from parley.documents.office.drawings import drawn, text_in
from parley.documents.office.package import OFF, Package, attribute, text_of


def read_slides(data: bytes) -> Document:
    package = Package(data)
    main, listed = package.main, package.root("presentation").findall("sldIdLst/sldId")
    check_pages(len(listed), "slides")
    parts = [package.target(main, each) for each in listed]
    check_elements(map(package.read, parts), MOST_OFFICE_ELEMENTS)
    people = [*package.find(main, "commentAuthors", "cmAuthor")]
    people += package.find(main, "authors", "author")
    authors = {each.get("id", ""): each.get("name", "") for each in people}
    for number, part in enumerate(parts, 1):
        slide = package.xml(part)
        shapes = [text for tree in slide.iter("spTree") for text in drawn(package, part, tree)]
        blocks = [*shapes, *_notes(package, part), *_comments(package, part, authors)]
        place = f"{'hidden ' * (slide.get('show') in OFF)}slide {number}"
        package.document.add(Section(place, "\n".join(filter(None, blocks)).strip()))
    return package.document


def _notes(package: Package, slide: str) -> Iterator[str]:
    for shape in package.find(slide, "notesSlide", "sp"):
        is_body = attribute(shape.find("nvSpPr/nvPr/ph"), "type") == "body"
        if is_body and (notes := "".join(map(text_in, shape.findall("txBody")))):
            yield f"Speaker's notes: {notes}"


def _comments(package: Package, slide: str, authors: Mapping[str, str]) -> Iterator[str]:
    """In the older form or the newer, which has replies."""
    for thread in package.find(slide, "comments", "cm"):
        for each in (thread, *thread.iter("reply")):
            text = each.findtext("text") or text_of(each.find("txBody"))
            author = authors.get(each.get("authorId", ""), "")
            yield comment(text, author, each.get("dt") or each.get("created", ""))
