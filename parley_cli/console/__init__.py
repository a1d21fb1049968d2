"""The owner's console: pages rendered on the server, from the code that the commands use.

- process.py runs it, app.py gathers its routes, and door.py guards every one of them.
- keys.py keeps the links and sessions, and changes.py the log of what was done.
- Each other file is a page, with its template in templates/. pages.py has what they share.
- timeline.py puts one request's steps in order, and roster_edits.py edits agents.yaml.
- worker.py is a short-lived process for checks that have to load the agents.
"""
