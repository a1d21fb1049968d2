# The team: one bot for each entry. Bot NAME logs in with DISCORD_<NAME>_TOKEN.
# An agents.yaml in the working folder replaces the default one. See docs/settings.md.
agents:
  - name: admin
    kind: controller
    description: Answers questions step by step, and asks the other agents for help.

  - name: wolfram
    kind: wolfram
    description: Exact maths. Arithmetic, algebra, calculus, statistics, units, dates and plots.
