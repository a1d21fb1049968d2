"""The one loop for every agent that uses tools. Start reading at `loop.py`.

- conversation.py asks the model for each step, in the words of messages.py. steps.py reads the
  reply, and continuation.py joins a long answer. aids.py is all that a small model gets besides.
- tools.py says what may be called, and transcript.py records what was.
- typed_tools.py runs the loop for an agent that is a set of tools with typed arguments.
- orders.py and written_calls.py read a single call, for an agent that needs no loop.
"""
