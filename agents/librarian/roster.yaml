- name: librarian
  kind: librarian
  description: Looks a question up in this server's own documents, such as rules, notes and prices.
  options:
    folder: library
