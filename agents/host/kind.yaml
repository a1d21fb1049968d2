position: 28
permissions: [send_polls, create_events, pin_messages]
examples:
  - request: let's vote on hiking or cycling
    thought: A poll.
