- name: librarian
  kind: librarian
  description: Looks a question up in this server's own documents, such as rules, notes and prices. Also saves news or a correction that everyone should get.
  options:
    folder: library
