"""The servers that the store knows of."""

from sqlalchemy import select, union

from agents.librarian.tables import answers, homes, sources
from parley.store import Store
from parley.store.schema.core import chains, servers


async def known_servers(store: Store) -> dict[int, str]:
    """The backend of each. The store must have Librarian's tables."""
    tables = chains, sources, homes, answers
    queries = [select(t.c.server_id, t.c.backend).where(t.c.server_id > 0) for t in tables]
    query = union(*(each.distinct() for each in queries), select(servers.c.id, servers.c.backend))
    return dict(sorted((id, backend) for id, backend in await store.database.rows(query)))
