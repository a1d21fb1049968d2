"""Asks for a person's yes. The agent that would act asks, so no caller can get round it."""

from parley.agent import Chat, Reply

OPTIONS = ("Approve", "Deny")
PATIENCE = 3600  # seconds


async def objection(chat: Chat, deed: str, details: str) -> Reply | None:
    """None once the person or a moderator has approved. Otherwise, the reply to give."""
    # In a code block, the details can neither hide a part of themselves nor pose as our words.
    shown = details.replace("`", "`\u200b")
    question = f"May I {deed}?\n```\n{shown}\n```" if details else f"May I {deed}?"
    chosen = await chat.choose(question, OPTIONS, PATIENCE)
    if chosen == 0:
        return None
    why = "Nobody approved this in time" if chosen is None else "This was denied"
    return Reply(f"{why}, so I did not do it.", "gave_up")
