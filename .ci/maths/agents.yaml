# With two agents, Admin's prompt is short enough for a slow processor.
agents:
  - name: admin
    kind: controller
    description: Answers questions step by step, and asks the other agents for help.
  - name: wolfram
    kind: wolfram
    description: Exact maths.
