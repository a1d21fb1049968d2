"""Tables in DuckDB. All of this runs in a worker: see ../database.py for the bot's side.

A file becomes a table in these steps:

- grids.py gets its cells as text, stacked.py parts its tables, and layout.py finds each header.
- extra_rows.py sets aside rows that are not data, such as totals.
- columns.py gives each column a type, by numbers.py and dates.py.
- loading.py puts the result into DuckDB.

bulk.py does all of this faster for a large, regular CSV, with the SQL of conversions.py.

worker.py runs the queries, results.py shows and saves their results, and plots.py charts them.
"""
