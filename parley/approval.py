"""Asks a person to approve an action. The agent that would act asks, so no caller can skip it."""

from parley.agent import Chat
from parley.errors import CallFailed

OPTIONS = ("Approve", "Deny")
TIMEOUT = 3600  # seconds


class NotApproved(CallFailed):
    """The action was denied, or nobody clicked in time. The message is for the person."""


async def request_approval(chat: Chat, action: str, details: str) -> None:
    """Returns once the person or a moderator has approved. Otherwise raises NotApproved."""
    # In a code block, the details can neither hide a part of themselves nor pose as our words.
    shown = details.replace("`", "`\u200b")
    question = f"May I {action}?\n```\n{shown}\n```" if details else f"May I {action}?"
    chosen = await chat.choose(question, OPTIONS, TIMEOUT)
    if chosen != 0:
        why = "Nobody approved this in time" if chosen is None else "This was denied"
        raise NotApproved(f"{why}, so I did not do it.")
