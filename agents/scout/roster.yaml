- name: scout
  kind: scout
  description: Reads a link, or searches the web for news and recent facts.
