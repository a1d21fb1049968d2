"""The built-in maths engine. Start reading at queries.py.

- rewriting.py and number_words.py turn words into notation, and tokens.py and parser.py read it.
- algebra.py, arithmetic.py, calculus.py, dates.py, integers.py and plots.py each answer some kinds
  of query, which they register through forms.py.
- quantities.py and unit_names.py handle units, and display.py writes the results.

SymPy's own parsers call `eval`, so no text ever reaches them: parser.py builds every expression.
"""
