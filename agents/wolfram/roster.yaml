- name: wolfram
  kind: wolfram
  description: >-
    Exact maths. Algebra, calculus, matrices, probability, units, chemistry, dates, time zones
    and plots. Add "step by step" for steps.
