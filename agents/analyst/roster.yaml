- name: analyst
  kind: analyst
  description: >-
    Figures and charts from an attached spreadsheet, CSV or other table, and runs, tests or fixes
    Python. It gets the conversation's files. Ask it in words.
