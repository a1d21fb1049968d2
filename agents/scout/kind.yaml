position: 24
secrets: [SEARXNG_URL]
