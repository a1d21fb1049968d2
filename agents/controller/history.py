"""The tool with which the model reads the channel's earlier messages."""

import asyncio
import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from dateutil.relativedelta import relativedelta

from parley.agent import Channel, Quote, Request, Result
from parley.errors import CallFailed
from parley.model import Model
from parley.model.tokens import estimate_text, shortened
from parley.passages.notes import in_parts, take_notes
from react.tools import Tool

SPANS = '"50 messages", "24 hours", "2 months", a date such as "2025-03-01", or "missed"'
HISTORY = Tool(
    "History",
    f"Reads this channel's earlier messages, to say what was said or missed. Send how far back: "
    f"{SPANS} for all since the person last wrote.",
    examples=[
        {"request": "recap of the chat since yesterday?", "thought": "The chat.", "input": "1 day"}
    ],
    is_private=True,
)
SPAN = re.compile(r"(\d{1,6}) *(message|minute|hour|day|week|month|year)s?", re.IGNORECASE)
CITATION = re.compile(r"(?<![\w\]])\[(\d+(?:, ?\d+)*)\](?!\()")
USUAL, MOST_MISSED, MOST_MESSAGES = 50, 300, 1000
LINKS_IN_A_RECEIPT, MOST_LINKS = 4, 12
PAUSE = timedelta(minutes=30)  # after which a message is shown with its time
ADVICE = "Answer from all of these, in your own words. Cite the messages by number, as in [2]."


class History:
    def __init__(self, channel: Channel, request: Request, model: Model) -> None:
        self._channel = channel
        self._request = request
        self._model = model
        self._numbers: dict[str, int] = {}  # by link

    async def read(self, span: str, room: int) -> Result:
        """The messages themselves if they fit, or else notes on as many as the limits allow."""
        if not (messages := await self._messages(span.strip('"'))):
            return Result("There are no such messages.", receipts=[f"No messages for: {span}"])
        texts, count = await asyncio.to_thread(self._lines, messages), len(messages)
        if await asyncio.to_thread(estimate_text, "\n".join(texts)) > room * 9 // 10:
            newest_first = await asyncio.to_thread(in_parts, texts[::-1], self._model.room)
            parts, request = [part[::-1] for part in newest_first], self._request
            texts = (await take_notes(parts, request.text, self._model, request.budget, room))[::-1]
            count = sum(map(len, parts[: len(texts)]))
        first, last = messages[-count], messages[-1]
        receipt = f"I read {count} message{'s' * (count > 1)}, from {first.link} to {last.link}."
        if count < len(messages) or count == MOST_MESSAGES:
            receipt += " Earlier ones are past my limits for one request."
            texts.insert(0, "(Earlier messages were not read.)")
        return Result("\n".join([*texts, ADVICE]), receipts=[receipt])

    def cited_in(self, answer: str) -> list[str]:
        """Receipts that link to the messages whose numbers the answer gives."""
        links = {str(number): link for link, number in self._numbers.items()}
        numbers = dict.fromkeys(re.findall(r"\d+", " ".join(CITATION.findall(answer))))
        cited = [f"[{n}]({links[n]})" for n in numbers if n in links][:MOST_LINKS]
        starts = range(0, len(cited), LINKS_IN_A_RECEIPT)
        return [f"Cited: {', '.join(cited[at : at + LINKS_IN_A_RECEIPT])}" for at in starts]

    async def _messages(self, span: str) -> list[Quote]:
        read, found = self._channel.read, SPAN.fullmatch(span)
        if span.lower() == "missed":
            messages = await read(MOST_MISSED)
            own = [index for index, message in enumerate(messages) if message.is_askers]
            return (messages[own[-1] + 1 :] if own else messages) or messages[-USUAL:]
        if found and found[2].lower() == "message":
            return await read(int(found[1]))
        try:
            if found:
                length = relativedelta(None, None, **{f"{found[2].lower()}s": int(found[1])})
            since = datetime.now(UTC) - length if found else datetime.fromisoformat(span)
        except (ValueError, OverflowError):
            raise CallFailed(f"History did not read {span[:40]!r}. It takes {SPANS}.") from None
        return await read(MOST_MESSAGES, since if since.tzinfo else since.replace(tzinfo=UTC))

    def _lines(self, messages: Sequence[Quote]) -> list[str]:
        """One line each, so that no message can pose as another person's."""
        lines, previous = [], None
        for message in messages:
            number = self._numbers.setdefault(message.link, len(self._numbers) + 1)
            is_after_a_pause = not previous or message.sent_at - previous > PAUSE
            when = f" ({message.sent_at:%a %d %b %H:%M} UTC)" if is_after_a_pause else ""
            text = " ".join(shortened(message.text, self._model.room // 2).split())
            lines.append(f"[{number}] {message.author}{when}: {text}")
            previous = message.sent_at
        return lines
