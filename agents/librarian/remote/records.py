"""What the store knows of sites and repositories, and of their pages. Writers hold `tables.LOCK`.

A check is a round in which each known page is visited once, so it carries on after a restart.
"""

import time
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from datetime import UTC, datetime

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from agents.librarian.library import Entry, Kind, Library
from agents.librarian.tables import pages, passages, remotes, sources
from parley.errors import CallFailed

MOST_PAGES = 2000  # of one site or repository
MOST_PASSAGES = 50_000
CHECKED = "checked"  # the stamp of a source that has had a whole round, or a failed one


@dataclass(frozen=True)
class Remote:
    id: int  # its source's
    server_id: int
    kind: Kind
    name: str
    address: str
    round: int
    revision: str
    checked_at: float | None  # when the last whole round ended


@dataclass(frozen=True)
class Page:
    id: int
    source_id: int
    address: str  # a link, or a file's path
    digest: str  # of what its passages were made from. Empty if it has none
    validators: Mapping[str, str]  # the headers that ask for it only if it has changed
    missing_since: float | None


@dataclass(frozen=True)
class Progress:
    found: int  # addresses
    visited: int  # of those, in the current round
    with_text: int
    failed: int
    failure: str  # one of the failures, with its address
    checked_at: float | None  # when the last whole round ended
    due_at: float

    def __str__(self) -> str:
        parts = [f"{self.with_text:,} page{'s' * (self.with_text != 1)}."]
        if self.due_at <= time.time():
            parts.append(f"Checking now: {self.visited:,} of {self.found:,} found so far.")
        elif self.checked_at:
            parts.append(f"Checked {datetime.fromtimestamp(self.checked_at, UTC):%F %R} UTC.")
        if self.failed:
            parts.append(f"Not read: {self.failed:,}, such as {self.failure}.")
        return " ".join(parts)


def enlist(
    connection: Connection, library: Library, server_id: int, kind: Kind, name: str, address: str
) -> None:
    """Adds it if it is new. In any case it is due at once."""
    id = library.enlist(connection, server_id, kind, name)
    due = {"address": address, "due_at": 0, "revision": ""}
    if not connection.execute(update(remotes).filter_by(source_id=id).values(due)).rowcount:
        connection.execute(insert(remotes).values(source_id=id, round=1, **due))


def listed(connection: Connection, library: Library, only_due: bool = False) -> list[Remote]:
    """Those that have waited longest come first."""
    columns = {**remotes.c, **sources.c}
    query = select(*(columns[field.name] for field in fields(Remote))).where(library.ours)
    query = query.join(remotes, remotes.c.source_id == sources.c.id).order_by(remotes.c.due_at)
    query = query.where(remotes.c.due_at <= time.time()) if only_due else query
    return [Remote(*row) for row in connection.execute(query)]


def progress(connection: Connection, ids: Collection[int]) -> dict[int, Progress]:
    """For each of these sources that is a site or a repository."""
    count, has_failed = func.count(pages.c.id), pages.c.problem != ""
    query = select(
        remotes.c.source_id,
        count,
        count.filter(pages.c.round == remotes.c.round),
        count.filter(pages.c.digest != ""),
        count.filter(has_failed),
        func.min(pages.c.id).filter(has_failed),
        remotes.c.checked_at,
        remotes.c.due_at,
    ).outerjoin(pages, pages.c.source_id == remotes.c.source_id)

    def failure(page_id: int | None) -> str:
        page = connection.execute(select(pages).filter_by(id=page_id)).first()
        return f"`{page.address[:200].replace('`', '')}`: {page.problem}" if page else ""

    wanted = set(ids).intersection(connection.scalars(select(remotes.c.source_id)))
    query = query.where(remotes.c.source_id.in_(wanted)).group_by(remotes.c.source_id)
    rows = connection.execute(query).all()
    return {
        id: Progress(found, visited, with_text, failed, failure(first), checked_at, due_at)
        for id, found, visited, with_text, failed, first, checked_at, due_at in rows
    }


def add_pages(connection: Connection, remote: Remote, addresses: Iterable[str]) -> None:
    """Adds the new ones, for as long as there is room."""
    if not connection.scalar(select(remotes.c.source_id).filter_by(source_id=remote.id)):
        return  # it was removed during its check
    known = set(connection.scalars(select(pages.c.address).filter_by(source_id=remote.id)))
    new = [address for address in dict.fromkeys(addresses) if address not in known]
    unread = {"source_id": remote.id, "round": 0, "digest": "", "validators": {}, "problem": ""}
    if rows := [unread | {"address": each} for each in new[: max(MOST_PAGES - len(known), 0)]]:
        connection.execute(insert(pages), rows)


def pages_of(connection: Connection, remote: Remote) -> list[Page]:
    return _pages(connection, pages.c.source_id == remote.id, MOST_PAGES)


def next_page(connection: Connection, remote: Remote) -> Page | None:
    unvisited = (pages.c.source_id == remote.id) & (pages.c.round < remote.round)
    return next(iter(_pages(connection, unvisited, 1)), None)


def has_twin(connection: Connection, page: Page, digest: str) -> bool:
    """Whether another address has the same text, as `/` and `/index.html` do."""
    same = select(pages.c.id).filter_by(source_id=page.source_id, digest=digest, missing_since=None)
    return bool(connection.scalar(same.where(pages.c.id != page.id).limit(1)))


def control_for(connection: Connection, page: Page) -> Page | None:
    """Another page with text, and if possible one that was in order when it was last visited."""
    others = (pages.c.source_id == page.source_id) & (pages.c.id != page.id)
    others &= pages.c.digest != ""
    in_order = others & (pages.c.problem == "") & pages.c.missing_since.is_(None)
    return next(iter(_pages(connection, in_order, 1) or _pages(connection, others, 1)), None)


def note(connection: Connection, remote: Remote, page: Page, **changes: object) -> bool:
    """Marks the page as visited in this round. False if it has been removed."""
    values = {"round": remote.round, "problem": "", "missing_since": None} | changes
    return bool(connection.execute(update(pages).filter_by(id=page.id).values(values)).rowcount)


def keep(
    connection: Connection,
    library: Library,
    remote: Remote,
    page: Page,
    entries: Sequence[Entry],
    **changes: object,
) -> None:
    """Replaces a page's passages. Those that are unchanged keep their vectors."""
    others = select(func.count()).select_from(passages).filter_by(source_id=remote.id)
    own = select(func.count()).select_from(passages).filter_by(page_id=page.id)
    room = MOST_PASSAGES - (connection.scalar(others) or 0) + (connection.scalar(own) or 0)
    if len(entries) > room:
        note(
            connection, remote, page, problem=f"I keep up to {MOST_PASSAGES:,} passages of a source"
        )
    elif note(connection, remote, page, **changes):
        library.replace(connection, remote.id, entries, page.id)


def empty_pages(connection: Connection, ids: Collection[int]) -> None:
    connection.execute(delete(passages).where(passages.c.page_id.in_(ids)))
    connection.execute(update(pages).where(pages.c.id.in_(ids)).values(digest="", validators={}))


def remove_pages(connection: Connection, ids: Collection[int]) -> None:
    connection.execute(delete(passages).where(passages.c.page_id.in_(ids)))
    connection.execute(delete(pages).where(pages.c.id.in_(ids)))


def finish(
    connection: Connection, remote: Remote, rest: float, remark: str = "", revision: str = ""
) -> None:
    """Ends the round. The next is due in `rest` seconds."""
    now = time.time()
    done = {"round": remote.round + 1, "checked_at": now, "revision": revision}
    _set(connection, remote, remark, due_at=now + rest, **done)


def put_off(connection: Connection, remote: Remote, rest: float, failure: CallFailed) -> None:
    """The round goes on in `rest` seconds, and all that was read before stays."""
    problem = f"The last check failed: {failure}. I will try again, and have deleted nothing."
    _set(connection, remote, problem, due_at=time.time() + rest)


def _set(connection: Connection, remote: Remote, problem: str, **changes: object) -> None:
    connection.execute(update(remotes).filter_by(source_id=remote.id).values(changes))
    source = update(sources).filter_by(id=remote.id)
    connection.execute(source.values(stamp=CHECKED, problem=problem))


def _pages(connection: Connection, which: ColumnElement[bool], most: int) -> list[Page]:
    query = select(*(pages.c[field.name] for field in fields(Page))).where(which)
    return [Page(*row) for row in connection.execute(query.order_by(pages.c.id).limit(most))]
