"""The /memories command, which lists what the agents remember about the person who asks."""

from sqlalchemy import select

from parley.agent import File, Reply
from parley.commands import Command, Invocation
from parley.memory.shelf import private_channel_id
from parley.store import Store
from parley.store.schema.memory import about, memories

SHOWN = 8
LONGEST_LINE = 180


def memories_command(store: Store) -> Command:
    async def show(call: Invocation) -> Reply:
        columns = memories.c["server_id", "private_to", "agent", "text"]
        theirs = select(*columns).where(memories.c.backend == store.backend, about(call.asker.id))
        rows = await store.database.rows(theirs.order_by(memories.c.id.desc()))
        if not rows:
            return Reply("No agent remembers anything about you.")
        here = [
            f"{row.agent}: {' '.join(row.text.split())}"
            for row in rows
            if row.server_id == (call.place.server_id or 0)
            and row.private_to in (0, private_channel_id(call.place))
        ]
        return _listing(here, elsewhere=len(rows) - len(here))

    return Command("memories", "Show what the agents remember about you", show, in_dms=True)


def _listing(here: list[str], elsewhere: int) -> Reply:
    shown = [
        line if len(line) <= LONGEST_LINE else line[:LONGEST_LINE] + "…" for line in here[:SHOWN]
    ]
    lines = ["Remembered about you here, the newest first:"] if here else []
    lines += [f"- {line}" for line in shown]
    files = [] if shown == here else [File("memories.txt", "\n".join(here).encode())]
    if files:
        lines.append(f"The file has all {len(here):,} in full.")
    if elsewhere:
        lines.append(
            f"Kept to other servers, private channels or DMs: {elsewhere:,}. Use /memories there."
        )
    return Reply("\n".join([*lines, "/forget deletes them all."]), files=files)
