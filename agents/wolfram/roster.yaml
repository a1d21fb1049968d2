- name: wolfram
  kind: wolfram
  description: >-
    Exact maths. Algebra, calculus, matrices, probability, units, molar masses, reactions, dates,
    time zones and plots. Add "step by step" for steps.
