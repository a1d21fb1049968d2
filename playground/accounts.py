"""The bots' applications: what the Developer Portal would hold."""

import secrets
from dataclasses import dataclass, field

from playground.records import User


@dataclass
class Account:
    user: User
    token: str = field(default_factory=lambda: secrets.token_urlsafe(32))
    message_content: bool = False  # whether the owner has turned on the privileged intent
    is_shared: bool = False  # whether several processes use it. Its log-ins are then limited
