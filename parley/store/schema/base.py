"""What all the tables are made with."""

from sqlalchemy import Dialect, MetaData, Text, TypeDecorator

metadata = MetaData()


class Prose(TypeDecorator[str]):
    """Text from people or models. It may hold a NUL, which PostgreSQL would refuse."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.replace("\0", "\ufffd")
