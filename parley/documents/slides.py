"""A PowerPoint file's text by slide, with its tables and the speaker's notes."""

from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import Any

from pptx import Presentation
from pptx.shapes.graphfrm import GraphicFrame
from pptx.shapes.group import GroupShape
from pptx.shapes.picture import Picture

from parley.documents.document import Document, Section, check_pages


def read_slides(data: bytes) -> Document:
    slides = Presentation(BytesIO(data)).slides
    check_pages(len(slides), "slides")
    document, has_pictures = Document(), False
    for number, slide in enumerate(slides, 1):
        lines = []
        for shape in _ungrouped(slide.shapes):
            if shape.has_text_frame:
                lines.append(shape.text_frame.text.replace("\v", "\n"))
            elif isinstance(shape, GraphicFrame) and shape.has_table:
                lines += [" | ".join(cell.text for cell in row.cells) for row in shape.table.rows]
            elif isinstance(shape, Picture | GraphicFrame):
                has_pictures = True
        if slide.has_notes_slide and (notes := slide.notes_slide.notes_text_frame) and notes.text:
            lines.append(f"Speaker's notes: {notes.text}")
        document.add(Section(f"slide {number}", "\n".join(filter(None, lines))))
    document.gaps += ["its pictures and charts"] * has_pictures
    return document


def _ungrouped(shapes: Iterable[Any]) -> Iterator[Any]:
    for shape in shapes:
        yield from _ungrouped(shape.shapes) if isinstance(shape, GroupShape) else [shape]
