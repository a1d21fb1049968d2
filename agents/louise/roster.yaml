- name: louise
  kind: louise
  description: A farmer who learns skills from talk. She farms, builds and sells her harvest.
