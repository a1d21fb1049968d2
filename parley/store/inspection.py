"""Compares the store with the tables that its revision should have."""

from collections.abc import Iterable

from sqlalchemy import Connection, MetaData, inspect


def missing_parts(connection: Connection, schemas: Iterable[MetaData]) -> list[str]:
    """Each table, column and index that the store lacks, in words."""
    found, missing = inspect(connection), list[str]()
    for table in (table for schema in schemas for table in schema.tables.values()):
        if not found.has_table(table.name):
            missing.append(f"the table {table.name}")
            continue
        columns = {column["name"] for column in found.get_columns(table.name)}
        missing += [f"the column {each}" for each in table.columns if each.name not in columns]
        indexes = {index["name"] for index in found.get_indexes(table.name)}
        missing += sorted(f"the index {i.name}" for i in table.indexes if i.name not in indexes)
    return missing
