- name: town
  kind: town
  description: Runs a town of simulated residents. Say start, status or stop, or ask a resident.
