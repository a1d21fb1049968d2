position: 22
permissions: [manage_threads]  # to tag a solved post in a help forum
folders: [library]
saves_answers: true
examples:
  - request: how much for 6 lockers for a term?
    thought: A fee of this group. I need it before any sum.
    input: What does a locker cost for a term?
  - request: the choir meets in room 4 now, let everyone know
    thought: News for everyone, so it is saved as an answer.
    input: "save: Where does the choir meet? | The choir now meets in room 4."
