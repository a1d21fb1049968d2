"""Pins and unpins the message that a person points at."""

from agents.host import replies
from agents.host.errand import Errand
from parley.agent import Reply
from parley.errors import CallFailed
from parley.hosting import MessageRef

VERBS = {True: "pin", False: "unpin"}


async def set_pin(errand: Errand, is_pinned: bool) -> Reply:
    """Whatever comes of it, the receipt links to the message. Raises CallFailed."""
    if not (message := await errand.hosting.pointed_at()):
        verb = VERBS[is_pinned]
        raise CallFailed(f"Reply to the message that I should {verb}, or give me its link.")
    try:
        return await _set_pin(errand, message, is_pinned)
    except CallFailed as failure:
        return replies.not_done(f"About {message.link}: {failure}")


async def _set_pin(errand: Errand, message: MessageRef, is_pinned: bool) -> Reply:
    author, was_pinned = await errand.hosting.check_pin(message)
    if was_pinned == is_pinned:
        return replies.done(f"{message.link} is {'already' if is_pinned else 'not'} pinned.")
    verb = VERBS[is_pinned]
    await errand.confirm(f"{verb} {message.link} by {replies.plain(author)}")
    await errand.hosting.pin(message, is_pinned)
    return replies.done(f"I {verb}ned {message.link} by {replies.plain(author)}.")
