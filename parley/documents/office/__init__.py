"""Reads Office files from their XML: `word.py`, `slides.py` and `workbook.py`.

`package.py` opens the archive. `drawings.py`, `charts.py` and `equations.py` read what any of the
three may hold. docs/architecture.md says why no library does this.
"""
