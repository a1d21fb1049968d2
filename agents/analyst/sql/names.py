"""Names and texts from a file, made safe for SQL."""

import re
import unicodedata
from collections.abc import Collection

LONGEST_NAME = 40


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def table_name(title: str, taken: Collection[str]) -> str:
    """One that needs no quotes: "Marks 2024" is marks_2024. Keywords must be among the taken."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", title).lower())
    stem = "_".join(words)[:LONGEST_NAME] or "data"
    name = stem = f"table_{stem}" if stem[0].isdigit() else stem
    number = 1
    while name in taken:
        name = f"{stem}_{(number := number + 1)}"
    return name
