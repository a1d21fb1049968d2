"""Warns of what in the working folder would not reach the cluster as the owner expects."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from agents.kinds import manifest_of
from parley.profiles import uses_default_server
from parley.roster import Entry
from parley.settings import Settings, read_env_file, read_text
from parley_cli.env_file import ENV_FILE


def warnings(entries: Sequence[Entry], settings: Settings) -> Iterator[str]:
    """With no .env, the Secret is made elsewhere, and nothing is known about it."""
    if ENV_FILE.is_file():
        yield from _about_keys(entries, settings)
    folders = ["custom", *(name for entry in entries for name in manifest_of(entry.kind).folders)]
    for folder in dict.fromkeys(folders):
        if any(Path(folder).glob("[!.]*")):
            yield f"The pods get the files in {folder}/ only if you copy them into the image."


def _about_keys(entries: Sequence[Entry], settings: Settings) -> Iterator[str]:
    as_kubectl_reads = {line.lstrip() for line in read_text(ENV_FILE).splitlines()}
    misread = [k for k, value in read_env_file(ENV_FILE) if f"{k}={value}" not in as_kubectl_reads]
    if misread:
        yield (
            f"kubectl would misread {', '.join(misread)} in {ENV_FILE}. For the Secret, write each "
            "as KEY=value, in capitals, with no quotes, spaces or comment round the value."
        )
    if not settings.database_url:
        yield "DATABASE_URL is not set. The pods need a PostgreSQL server, and wait for that key."
    if tokenless := [entry.name for entry in entries if not settings.token_of(entry.key)]:
        yield f"No token for {', '.join(tokenless)}. Set DISCORD_TOKEN, or choose bots with --only."
    needs_model = any(uses_default_server(e.model_choice, e.profiles) for e in entries)
    if needs_model and not settings.has_model_endpoint:
        yield (
            "Neither OPENAI_API_KEY nor OPENAI_BASE_URL is set, so each pod would load the local "
            "model, in 5 GB of memory."
        )
