"""Changes keys in `.env`, and leaves the rest as the owner wrote it."""

import io
import re
import tempfile
from collections.abc import Mapping
from pathlib import Path

from dotenv.parser import parse_stream

from parley.errors import SetupError
from parley.settings import read_text

ENV_FILE = Path(".env")


def keys_in(path: Path = ENV_FILE) -> list[str]:
    text = read_text(path) if path.is_file() else ""
    return [line.key.upper() for line in parse_stream(io.StringIO(text)) if line.key and line.value]


def with_values(text: str, values: Mapping[str, str]) -> str:
    missing, parts = dict(values), []
    for line in parse_stream(io.StringIO(text)):
        source = line.original.string
        if (key := (line.key or "").upper()) in values:
            blank_lines = source[: -len(source.lstrip())]
            source = blank_lines + _line(key, values[key])
            missing.pop(key, None)
        parts.append(source)
    kept = "".join(parts)
    ending = "\n" if kept and not kept.endswith("\n") else ""
    return kept + ending + "".join(_line(key, value) for key, value in missing.items() if value)


def save(values: Mapping[str, str], path: Path = ENV_FILE) -> None:
    """Replaces the file in one step, and makes it readable by its owner alone."""
    path = path.resolve()
    text = with_values(read_text(path) if path.exists() else "", values)
    try:
        with tempfile.NamedTemporaryFile(dir=path.parent, prefix=".env.", delete=False) as draft:
            draft.write(text.encode())
        Path(draft.name).replace(path)
    except OSError as error:
        raise SetupError(f"{path} cannot be written: {error.strerror}") from None


def _line(key: str, value: str) -> str:
    """Docker Compose reads this file too, and expands a $ that is not in single quotes."""
    if not re.fullmatch(r"[\w.:/+=@-]*", value):
        value = "'" + re.sub(r"(['\\])", r"\\\1", value) + "'"
    return f"{key}={value}\n"
