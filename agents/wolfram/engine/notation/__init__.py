"""From text to a value.

1. markup.py, latex.py and big_operators.py turn what was pasted into plain notation.
2. rewriting.py and number_words.py turn the terms of maths, such as "divided by", into signs.
3. tokens.py splits that up, and words.py decides what each word and letter is.
4. parser.py is the grammar. It stands on cursor.py, and builds the terms of terms.py.
"""
