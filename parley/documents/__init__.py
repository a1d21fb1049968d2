"""Gets the text out of a file. Parsers run in a worker process, which can be killed.

`reader.py` is the way in, and `document.py` has the result and the limits. `worker.py` is the
process, and it calls `pdf.py`, `prose.py` (Word and HTML), `article.py` (a page from the web),
`slides.py` or `workbook.py`.
"""
