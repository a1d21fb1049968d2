"""Whether a person may expect their unanswered question to get an answer later."""

from parley.agent import Reply
from parley.store import Store
from parley.store.runs import Run


async def can_be_answered(store: Store, run: Run, reply: Reply) -> bool:
    """Whether the request leaves a gap, which a teammate's reply may have opened."""
    if not (run.is_for_a_person and run.server_id and reply.takes_votes):
        return False
    is_gap = reply.unanswered or await store.gaps.of_run(run.bot, run.message_id)
    return bool(is_gap) and await has_help_desk(store)


async def has_help_desk(store: Store) -> bool:
    return any("gaps" in bot.commands for bot in await store.directory.listings())
