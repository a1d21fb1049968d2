"""Agent societies: an AI user instructs an AI assistant until a task is done.

The method is the role-playing of CAMEL (Li et al., 2023). Start at session.py, which has the loop.

- player.py makes the model calls, guards.py detects failures, and message_format.py parses and
  writes the messages.
- config.py is a session's input, record.py its state, and document.py its output.
- agent.py, instructor.py and shared_state.py run a session in Discord.
- role_playing.py, runtime.py and cli.py run one from Python or a terminal.
"""

from agents.society.agent import Society
from agents.society.record import Ending
from agents.society.role_playing import RolePlaying, RoleType

AGENT = Society

__all__ = ["AGENT", "Ending", "RolePlaying", "RoleType"]
