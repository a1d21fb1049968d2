"""Rewrites the tables and the LaTeX of a text for people, since Discord shows neither.

The new text depends on the old text alone, and never on whether a picture could be drawn. After a
restart, a post is found again by its content.
"""

import asyncio
import re
from dataclasses import replace

import discord

from bots.outbound import rendering, tables
from bots.outbound.formulas import MOST_FORMULAS, with_unicode
from bots.outbound.rendering import Post
from bots.outbound.splitting import LONGEST_MESSAGE
from bots.outbound.typesetting import typeset
from parley.agent import File, Reply

PICTURE = "formulas.png"
LONGEST_TEXT = rendering.MOST_PARTS * LONGEST_MESSAGE  # a longer one is sent as a file

_MAY_CHANGE = re.compile(r"[|$\\]")


def readable_text(text: str) -> str:
    """Tables as code blocks or lists, and formulas as Unicode. The text may be unfinished."""
    return _rewrite(text)[0]


async def readable_posts(reply: Reply, may: discord.Permissions, room: int) -> list[Post]:
    """The reply's messages. The last has a picture of the displayed formulas, if it can."""
    text, displayed = reply.text, list[str]()
    if _MAY_CHANGE.search(text):
        text, displayed = await asyncio.to_thread(_rewrite, text)
    *earlier, last = rendering.answer(replace(reply, text=text), may, room)
    has_room = may.attach_files and len(last.files) < rendering.MOST_FILES
    if displayed and has_room and (picture := await typeset(displayed)):
        last = replace(last, files=[File(PICTURE, picture), *last.files])
    return [*earlier, last]


def _rewrite(text: str) -> tuple[str, list[str]]:
    if len(text) > LONGEST_TEXT or not _MAY_CHANGE.search(text):
        return text, []
    parts, displayed, left = [], [], MOST_FORMULAS
    for section, is_table in tables.sections(text):
        rewritten = with_unicode(section, left, in_table=is_table)
        parts.append(tables.laid_out(rewritten.text) if is_table else rewritten.text)
        displayed += rewritten.displayed
        left -= rewritten.tried
    # A list repeats a table's header for each row, so it can be many times as long.
    return ("".join(parts), displayed) if sum(map(len, parts)) <= 2 * LONGEST_TEXT else (text, [])
