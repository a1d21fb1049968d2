"""Agent societies: an AI user instructs an AI assistant until a task is done.

The method is the role-playing of CAMEL (Li et al., 2023). To read the code, start at session.py.
"""

from agents.society.agent import Society
from agents.society.record import Ending
from agents.society.role_playing import RolePlaying, RoleType

AGENT = Society

__all__ = ["AGENT", "Ending", "RolePlaying", "RoleType"]
