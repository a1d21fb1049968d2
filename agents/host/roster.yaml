- name: host
  kind: host
  description: >-
    Makes polls, quizzes and server events, gives poll results, lists events, and pins messages.
    Give it the person's request in their own words.
