- name: admin
  kind: controller
  description: Answers questions step by step, and asks the other agents for help.
