position: 22
folders: [library]
examples:
  - request: how much for 6 lockers for a term?
    thought: A fee of this group. I need it before any sum.
    input: What does a locker cost for a term?
