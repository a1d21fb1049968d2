"""Sources that keep themselves current: documentation sites, and folders of Git repositories.

Each is one source of the library, and has pages. A check of it reads only those that changed.

- schedule.py starts the checks that are due. records.py keeps their state and progress.
- sites.py has `/library site`. crawl.py checks a site, within scope.py's bounds, and through
  visitor.py, which obeys robots.txt and the rate.
- repository.py checks a repository.
"""
