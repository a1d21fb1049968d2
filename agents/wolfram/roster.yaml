- name: wolfram
  kind: wolfram
  description: Exact maths. Arithmetic, algebra, calculus, statistics, units, dates and plots.
