agents:
  - name: papers
    kind: mcp
    description: Finds and reads past exam papers.
    command: python ../../tests/support/mcp_server.py
    tools: [search, read]
