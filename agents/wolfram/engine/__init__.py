"""The built-in maths engine. Start reading at `queries.py`.

SymPy's own parsers call `eval`, so no text ever reaches them: `parser.py` builds every expression.
"""
