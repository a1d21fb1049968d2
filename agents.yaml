# The team: one bot for each entry. NAME logs in with DISCORD_<NAME>_TOKEN or DISCORD_TOKEN.
# An agents.yaml in the working folder replaces the default one. See docs/settings.md.
agents:
  - name: admin
    kind: controller
    description: Answers questions step by step, and asks the other agents for help.

  - name: wolfram
    kind: wolfram
    description: >-
      Exact maths. Algebra, calculus, matrices, probability, units, molar masses, reactions, dates,
      time zones and plots. Add "step by step" for steps.

  - name: librarian
    kind: librarian
    description: Looks a question up in this server's own documents, such as rules, notes and prices. Also saves news or a correction that everyone should get.
    options:
      folder: library

  - name: scout
    kind: scout
    description: Reads a link, or searches the web for news and recent facts.

  - name: planner
    kind: planner
    description: Sets reminders and recurring jobs. Give it the person's request in their own words.

  - name: analyst
    kind: analyst
    description: >-
      Figures and charts from an attached spreadsheet, CSV or other table, and runs, tests or fixes
      Python. It gets the conversation's files. Ask it in words.

  - name: host
    kind: host
    description: >-
      Makes polls, quizzes and server events, gives poll results, lists events, and pins messages.
      Give it the person's request in their own words.

  - name: artist
    kind: artist
    description: Makes a picture from a description, or changes a picture that came with the request.

  - name: trader
    kind: trader
    description: Sells apples, buys farm goods, and haggles. Give it an offer in plain words.

  - name: maria
    kind: trader
    description: Sells bread, cheese and honey, and haggles. Give her an offer in plain words.
    options:
      holdings: {euros: 40, bread: 12, cheese: 6, honey: 6}
      values: {apples: 1.30, bread: 1.35, cheese: 2.60, honey: 3.20, wheat: 0.85}  # private, in euros

  - name: instructor
    kind: society
    description: Works out a task of planning, design or writing, step by step with Solver.

  - name: solver
    kind: society
    description: Carries out Instructor's steps. Give tasks to Instructor.

  - name: town
    kind: town
    description: Runs a town of simulated residents. Say start, status or stop, or ask a resident.

  - name: louise
    kind: louise
    description: A farmer who learns skills from talk. She farms, builds and sells her harvest.
