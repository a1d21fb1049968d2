"""Finding and quoting passages.

- attachments.py opens a request's files, and search.py finds the passages of a long one.
- table_headings.py and table_rows.py choose what is shown of a long table.
- reranker.py scores what a search found, with cross_encoder.py in reranker_worker.py.
- citations.py has a model answer from passages, and quotes.py finds what it quoted in them.
"""
