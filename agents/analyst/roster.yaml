- name: analyst
  kind: analyst
  description: >-
    Exact figures and charts from a spreadsheet, CSV or other table, and runs, tests or fixes
    Python. It gets the conversation's files. Ask it in words.
