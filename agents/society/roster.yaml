- name: instructor
  kind: society
  description: Works out a task of planning, design or writing, step by step with Solver.

- name: solver
  kind: society
  description: Carries out Instructor's steps. Give tasks to Instructor.
