"""Asks a person to approve an action. The agent that would act asks, so no caller can skip it."""

from dataclasses import dataclass

from parley.agent import Chat, Request
from parley.errors import CallFailed
from parley.store.journal import Journal

OPTIONS = ("Approve", "Deny")
TIMEOUT = 3600  # seconds
CUT_OFF = "I was interrupted, and cannot tell if the work took effect."


class NotApproved(CallFailed):
    """The action was denied, or nobody clicked in time. The message is for the person."""


@dataclass(frozen=True)
class Action:
    """Work that the journal cannot make happen exactly once, since it changes the outside world."""

    name: str
    is_repeatable: bool = False
    result: str = ""  # the name of the journal's entry for its outcome, if it has its own

    async def begin(self, journal: Journal) -> bool:
        """Records the beginning. False if it began before a restart, and its outcome is unknown."""
        is_replay = journal.has(self.name)
        await journal.transact(self.name, lambda _: None)
        if self.is_repeatable or not is_replay:
            return True
        # Stored too, or the outcome of a later attempt would pass for this one's.
        return await journal.transact(f"{self.name} ended", lambda _: journal.has(self.result))

    async def begin_once_approved(self, request: Request, action: str, details: str) -> None:
        """One approval covers one attempt. Raises NotApproved."""
        await request_approval(request.chat, action, details)
        await self.begin_or_ask_again(request, action, details)

    async def begin_or_ask_again(self, request: Request, action: str, details: str) -> None:
        """For work whose first attempt is approved, or needs no approval. Raises NotApproved."""
        while not await self.begin(request.journal):
            await request_approval(request.chat, action, details, is_again=True)


async def request_approval(chat: Chat, action: str, details: str, is_again: bool = False) -> None:
    """Returns once the person or a moderator has approved. Otherwise raises NotApproved."""
    # In a code block, the details can neither hide a part of themselves nor pose as our words.
    shown = details.replace("`", "`\u200b")
    question = f"{CUT_OFF} May I {action} again?" if is_again else f"May I {action}?"
    chosen = await chat.choose(
        f"{question}\n```\n{shown}\n```" if details else question, OPTIONS, TIMEOUT
    )
    if chosen != 0:
        why = "Nobody approved this in time" if chosen is None else "This was denied"
        ending = " again. The first attempt may have taken effect." if is_again else "."
        raise NotApproved(f"{why}, so I did not do it{ending}")
