"""Alembic's entry point. It migrates within the transaction that `parley.store.migrate` opened."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], render_as_batch=True)
context.run_migrations()
