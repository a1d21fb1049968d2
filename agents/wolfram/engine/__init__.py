"""The built-in maths engine. Start reading at queries.py.

- notation/ reads a text, and readings.py deals with notation that can be read in two ways.
- subjects/ has a module for each subject, which registers its kinds of query through forms.py.
- steps/ writes and checks worked solutions.
- functions.py lists the functions that a query can name, and the modules beside it compute them.
- quantities.py, unit_names.py, constants.py and compounds.py handle units and physical data.
- display.py writes the results.

SymPy's own parsers call `eval`, so no text ever reaches them: notation/ builds every expression.
"""
