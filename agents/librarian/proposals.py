"""`save: QUESTION | ANSWER`, which is how Admin passes on what a moderator asks for in words.

A model may have written it, after reading anything. So it is saved only for a moderator, and only
once the exact text has been confirmed.
"""

import re
from functools import partial

from agents.librarian.choosing import Chooser
from agents.librarian.desk_text import saved_for_all
from agents.librarian.saved_answers import Draft, Refused, SavedAnswers
from agents.librarian.tables import ANSWERS_LOCK
from parley.agent import Reply, Request
from parley.text import digest

CALL = re.compile(r"save\s*:(.*)", re.IGNORECASE | re.DOTALL)
ONLY_MODERATORS = (
    "Nothing was saved or passed on: only a moderator can change what others are told."
)
LONGEST_OLD = 300  # characters that are shown of an answer that may be replaced


def proposal_in(text: str) -> Draft | None:
    """None for a question. Without a bar, the text is its own question."""
    if not (call := CALL.fullmatch(text)):
        return None
    question, bar, answer = call[1].partition("|")
    return Draft([question], answer if bar else question)


async def settle(draft: Draft, saved: SavedAnswers, chooser: Chooser, request: Request) -> Reply:
    if not request.place.server_id:
        return _outcome("Nothing was saved: saved answers belong to a server.", request)
    if not request.person.is_moderator:
        return _outcome(ONLY_MODERATORS, request)
    try:
        id = await _save_once_confirmed(draft.checked(), saved, chooser, request)
    except Refused as why:
        return _outcome(f"Nothing was saved. {why}", request)
    return _outcome(saved_for_all(id), request, is_saved=True)


async def _save_once_confirmed(
    draft: Draft, saved: SavedAnswers, chooser: Chooser, request: Request
) -> int:
    [question] = draft.questions
    lines = ["Give this answer to everyone in this server who asks?"]
    lines += [_block(f"Question: {question}\nAnswer: {draft.text}")]
    options = ["Save", "Cancel"]
    if old := await chooser.find(saved, question, request, is_for_all=True):
        lines += [f"Saved answer {old.id} now says:", _block(old.text[:LONGEST_OLD])]
        # If this is its only question, saving another would remove it all the same.
        can_stay = {*map(digest, old.questions)} != {digest(question)}
        options = ["Replace it", *["Save as another"] * can_stay, "Cancel"]
    chosen = await request.chat.choose("\n".join(lines), options)
    if chosen is None or options[chosen] == "Cancel":
        raise Refused("Nobody confirmed it in time." if chosen is None else "It was cancelled.")
    if old and chosen == 0 and (replaced := await saved.get(old.id)):
        # Not an edit, or it would go with the /forget of a member whose message the old one was.
        draft = Draft([*replaced.questions, question], draft.text)
    write = partial(saved.write, draft=draft, by=request.person)
    return await request.journal.transact("save", write, ANSWERS_LOCK)


def _block(text: str) -> str:
    """In a code block, the text can neither hide a part of itself nor pose as our words."""
    return "```\n{}\n```".format(text.replace("`", "`\u200b"))


def _outcome(text: str, request: Request, is_saved: bool = False) -> Reply:
    receipts = [text] if request.asker.agent else []
    return Reply(text, "answered" if is_saved else "gave_up", receipts=receipts)
