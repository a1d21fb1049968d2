"""What all the tables are made with."""

from sqlalchemy import Dialect, MetaData, Text, TypeDecorator

from parley.text import clean

metadata = MetaData()


class Prose(TypeDecorator[str]):
    """Text from people or models. A database would refuse a NUL or half an emoji."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and clean(value).replace("\0", "\ufffd")
