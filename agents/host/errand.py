"""What all of Host's work on one request shares."""

from dataclasses import dataclass

from agents.host.clock import Clock
from parley.agent import Request
from parley.approval import request_approval
from parley.hosting import Hosting


@dataclass(frozen=True)
class Errand:
    request: Request
    hosting: Hosting
    clock: Clock
    is_exact: bool  # whether the person wrote the order out, with no model or agent in between

    async def confirm(self, action: str, details: str = "") -> None:
        """Raises NotApproved."""
        if not self.is_exact:
            await request_approval(self.request.chat, action, details)
