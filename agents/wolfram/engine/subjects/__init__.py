"""One module for each subject. queries.py tries their forms in order."""
