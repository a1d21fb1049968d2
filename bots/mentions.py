"""Mentions in plain text: whom a message addresses, and how to stop text from pinging anyone."""

import re
from collections.abc import Collection, Mapping

MENTION = re.compile(r"<@[!&]?(\d{1,20})>")
_LEADING = re.compile(r"(?:[\s,]*(?:and\s+)?<@[!&]?\d{1,20}>)*")
_TAG = re.compile(r"<(?:(?P<sign>[@#])[!&]?(?P<id>\d{1,20})|a?(?P<emoji>:\w{1,32}:)\d{1,20})>")
_NAMED = re.compile(r"\s*(?:@([\w-]{1,32})(?:\s*[:：,]|\s|$)|([\w-]{1,32})\s*(?:[:：]|$))")
_GAP = "\u200b"


def defuse(text: str) -> str:
    """Text that looks the same, but pings nobody and addresses no bot."""
    return re.sub(r"(?<=<)@(?=[!&]?\d)|@(?=everyone|here)", "@" + _GAP, text)


def restore(text: str) -> str:
    return text.replace("@" + _GAP, "@")


def addressees(text: str, team: Collection[int], replied_to: int | None = None) -> set[int]:
    """The bots that a person is talking to, rather than about.

    They are the ones that the text starts with, else the one replied to, else the first named.
    """
    if opening := {*leading(text)} & {*team}:
        return opening
    named = [replied_to, *map(int, MENTION.findall(text))]
    return next(({id} for id in named if id and id in team), set())


def named_agent(text: str, names: Collection[str]) -> tuple[str | None, str]:
    """Reads "wolfram: 2+2", "@wolfram 2+2" or "wolfram" as that agent's name and its question."""
    found = _NAMED.match(text)
    name = found and (found[1] or found[2]).lower()
    return (name, text[found.end() :].strip()) if found and name in names else (None, text)


def is_stop(text: str) -> bool:
    return bool(
        re.fullmatch(r"\W*(please )?(stop|cancel)( it| please)?\W*", MENTION.sub("", text), re.I)
    )


def leading(text: str) -> list[int]:
    """The mentions that the text starts with."""
    found = _LEADING.match(text)
    return [int(id) for id in MENTION.findall(found[0] if found else "")]


def without(ids: Collection[int], text: str) -> str:
    """Drops these mentions, and the comma that sets one off."""
    mention = rf"<@[!&]?(?:{'|'.join(map(str, ids))})>"
    text = re.sub(rf", ?{mention}(?=[?.!]* *$)", "", text)
    return re.sub(rf" ?{mention}(?=[?.!])|{mention}[,:]? ?", "", text).strip()


def with_names(text: str, names: Mapping[int, str]) -> str:
    """People, roles, channels and custom emoji by name, since an id means nothing to a model."""
    return _TAG.sub(
        lambda tag: tag["emoji"] or tag["sign"] + names.get(int(tag["id"]), "unknown"), text
    )
