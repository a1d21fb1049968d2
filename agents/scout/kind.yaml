position: 24
secrets: [SEARXNG_URL]
examples:
  - request: tldr https://example.org/post
    thought: A link.
    input: Summarise https://example.org/post
