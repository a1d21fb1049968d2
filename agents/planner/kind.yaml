position: 26
examples:
  - request: nudge me at 5 about the parcel
    thought: For later.
