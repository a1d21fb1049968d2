- name: planner
  kind: planner
  description: Sets reminders and recurring jobs. Give it the person's request in their own words.
