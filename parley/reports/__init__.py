"""Usage reports, for `/usage` and `parley usage`.

`period.py` reads which days are meant, and `report.py` groups the store's figures for them.
`text.py`, `spreadsheet.py` and `chart.py` each write a report in one form.
"""
