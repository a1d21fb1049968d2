"""Receipts as small print under a reply, and how a caller reads them back from a result."""

from collections.abc import Sequence
from dataclasses import replace

from bots.outbound.fences import closed
from bots.outbound.splitting import shorten
from parley.agent import Reply

SMALL_PRINT = "-# "
LABEL = "-# Receipt: "  # in a result, so that its caller can tell a receipt from the text
LONGEST_RECEIPT = 500  # characters
MOST_RECEIPTS = 40


def with_receipts(reply: Reply, is_result: bool) -> Reply:
    """The reply with its receipts at the end of its text, each once and on one line."""
    text = reply.text
    if is_result:  # a model or a tool may have written the text, and must not pass for code
        text = text.replace(LABEL, LABEL.replace("#", "#\u200b"))
    if not (lines := _lines(reply.receipts)):
        return replace(reply, text=text)
    text = closed(text)
    opening = LABEL if is_result else SMALL_PRINT
    return replace(reply, text="\n".join([text, *(opening + line for line in lines)]), receipts=())


def split_receipts(result: str) -> tuple[str, list[str]]:
    """A teammate's result as its text and its receipts."""
    lines = result.split("\n")
    receipts = [line.removeprefix(LABEL) for line in lines if line.startswith(LABEL)]
    return "\n".join(line for line in lines if not line.startswith(LABEL)), receipts


def _lines(receipts: Sequence[str]) -> list[str]:
    receipts = [receipts] if isinstance(receipts, str) else receipts
    one_line_each = (shorten(" ".join(each.split()), LONGEST_RECEIPT) for each in receipts)
    lines = list(dict.fromkeys(filter(None, one_line_each)))
    if (more := len(lines) - MOST_RECEIPTS) > 0:
        lines[MOST_RECEIPTS:] = [f"And {more} more."]
    return lines
