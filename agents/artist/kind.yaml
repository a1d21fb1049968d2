position: 29
examples:
  - request: can u do us a logo with an otter on it
    thought: A picture.
    input: A logo with an otter
