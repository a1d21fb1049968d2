"""Small files of each kind that people attach."""

import zipfile
from io import BytesIO

import docx
import openpyxl
import pptx
from PIL import Image


def saved(document):
    document.save(file := BytesIO())
    return file.getvalue()


def edited(data, part, old, new):
    """An Office file with some of its XML replaced."""
    with (
        zipfile.ZipFile(BytesIO(data)) as source,
        zipfile.ZipFile(file := BytesIO(), "w", zipfile.ZIP_DEFLATED) as target,
    ):
        assert old.encode() in source.read(part)
        for name in source.namelist():
            xml = source.read(name)
            target.writestr(name, xml.replace(old.encode(), new.encode()) if name == part else xml)
    return file.getvalue()


def with_part(data, owner, kind, name, xml):
    """An Office file with one more part, to which the part `owner` refers by the id `kind`."""
    folder, _, base = owner.rpartition("/")
    listing = f"{folder}/_rels/{base}.rels"
    with zipfile.ZipFile(BytesIO(data)) as source:
        parts = {each: source.read(each) for each in source.namelist()} | {name: xml}
    entry = f'<Relationship Id="{kind}" Type="http://a.test/{kind}" Target="/{name}"/></Rel'
    entries = parts.get(listing, b"<Relationships></Relationships>")
    parts[listing] = entries.replace(b"</Rel", entry.encode())
    with zipfile.ZipFile(file := BytesIO(), "w") as target:
        for each, content in parts.items():
            target.writestr(each, content)
    return file.getvalue()


def pdf(*pages):
    """With no table of offsets, which readers rebuild."""
    kids = " ".join(f"{4 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} /MediaBox [0 0 595 842] >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    ]
    for text in pages:
        lines = " ".join(f"({line}) '" for line in text.splitlines())
        stream = f"BT /F 10 Tf 12 TL 40 800 Td {lines} ET"
        resources = "/Resources << /Font << /F 3 0 R >> >>"
        objects.append(
            f"<< /Type /Page /Parent 2 0 R {resources} /Contents {len(objects) + 2} 0 R >>"
        )
        objects.append(f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream")
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<< /Root 1 0 R >>\n%%EOF".encode("latin-1")


def scan(pages=1):
    first, *rest = [Image.new("L", (200, 280), 230) for _ in range(pages)]
    first.save(file := BytesIO(), "PDF", save_all=True, append_images=rest)
    return file.getvalue()


def word():
    document = docx.Document()
    document.add_heading("Travel", 1)
    document.add_paragraph("Trains are repaid in full.")
    table = document.add_table(2, 2)
    for cell, text in zip(table._cells, ["City", "Limit", "Oslo", "140"], strict=True):
        cell.text = text
    return saved(document)


def slides(*titles):
    deck = pptx.Presentation()
    for title in titles or ("Welcome", "Budget"):
        slide = deck.slides.add_slide(deck.slide_layouts[5])
        slide.shapes.title.text = title
    slide.shapes.add_group_shape().shapes.add_textbox(0, 0, 9, 9).text = "Rent is 900"
    slide.notes_slide.notes_text_frame.text = "Say it slowly"
    return saved(deck)


def workbook(*rows, formats=None):
    book = openpyxl.Workbook()
    book.active.title = "Sales"
    for row in rows:
        book.active.append(row)
    for cell, format in (formats or {}).items():
        book.active[cell].number_format = format
    return saved(book)
