"""Gets the text out of a file, as a person sees it. Parsers run in a worker, which can be killed.

`reader.py` is the way in, and `document.py` has the result and the limits. `worker.py` is the
process, and it calls `pdf.py`, `web_page.py`, `article.py` (only a page's main text) or a reader
in `office/`. `markup.py` says how they all write raised text, tables and comments.
`site_page.py` is a process of its own, for the many pages of a documentation site.
"""
