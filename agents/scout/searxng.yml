# For the searxng service in docker-compose.yml. SearXNG refuses to send JSON unless it is listed.
use_default_settings: true
search:
  formats: [html, json]
