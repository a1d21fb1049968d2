"""Pins and unpins the message that a person points at."""

from agents.host import replies
from agents.host.errand import Errand
from parley.agent import Reply
from parley.errors import CallFailed


async def set_pin(errand: Errand, is_pinned: bool) -> Reply:
    """Raises CallFailed."""
    verb = "pin" if is_pinned else "unpin"
    if not (message := await errand.hosting.pointed_at()):
        raise CallFailed(f"Reply to the message that I should {verb}, or give me its link.")
    author, was_pinned = await errand.hosting.check_pin(message)
    if was_pinned == is_pinned:
        return replies.done(f"{message.link} is {'already' if is_pinned else 'not'} pinned.")
    await errand.confirm(f"{verb} {message.link} by {replies.plain(author)}")
    await errand.hosting.pin(message, is_pinned)
    return replies.done(f"I {verb}ned {message.link} by {replies.plain(author)}.")
