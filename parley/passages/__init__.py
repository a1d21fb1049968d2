"""Finding and quoting passages.

- attachments.py opens a request's files, and search.py finds the passages of a long one.
- citations.py has a model answer from passages, and quotes.py finds what it quoted in them.
"""
