"""`parley kubernetes`."""

import re
import sys
from collections import defaultdict
from typing import Annotated

import typer

from parley.errors import SetupError
from parley.roster import Entry, select
from parley.startup import start
from parley_cli.app import app, entries_for

REPLICAS = re.compile(r"(?:(?P<agent>.+)=)?(?P<count>[0-9]{1,3})")
KEY = re.compile(r"(?P<agent>.+)=(?P<key>[A-Z_][A-Z0-9_]*)")


@app.command()
def kubernetes(
    image: Annotated[str, typer.Option(help="Parley's image, as the cluster pulls it.")],
    only: Annotated[str | None, typer.Option(metavar="A,B", help="Only these bots.")] = None,
    replicas: Annotated[
        list[str] | None,
        typer.Option(metavar="[NAME=]N", help="Pods of every bot, or of one. It can be repeated."),
    ] = None,
    shards: Annotated[
        int, typer.Option(min=1, max=64, help="Split each bot's servers between this many.")
    ] = 1,
    key: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=KEY", help="Give a bot a key that only its own code names."),
    ] = None,
) -> None:
    """Print Kubernetes manifests for the roster. They have no keys, and refer to a Secret."""
    from parley_cli.kubernetes.checks import warnings
    from parley_cli.kubernetes.manifests import Plan, as_yaml, manifests

    if image.split() != [image]:
        raise typer.BadParameter("write it as registry.example/parley:TAG", param_hint="--image")
    settings = start("parley")
    if not (bots := [entry for entry in entries_for(only) if not entry.is_external]):
        raise SetupError("Those are other people's bots, for which Parley runs nothing.")
    counts, keys = _replicas(bots, replicas or []), _keys(bots, key or [])
    text = as_yaml(manifests(bots, Plan(image, counts, shards, keys, settings.drain_seconds)))
    sys.stdout.buffer.write(text.encode())
    for warning in warnings(bots, settings):
        print(f"Warning: {warning}", file=sys.stderr)


def _replicas(bots: list[Entry], options: list[str]) -> dict[str, int]:
    usual, own = 1, {}
    for option in options:
        if not (given := REPLICAS.fullmatch(option)):
            raise typer.BadParameter("write 2, or admin=2", param_hint="--replicas")
        if given["agent"]:
            own[select(bots, [given["agent"]])[0].name] = int(given["count"])
        else:
            usual = int(given["count"])
    return {bot.name: own.get(bot.name, usual) for bot in bots}


def _keys(bots: list[Entry], options: list[str]) -> dict[str, list[str]]:
    keys = defaultdict(list)
    for option in options:
        if not (given := KEY.fullmatch(option)):  # it is not quoted, since it may be a key's value
            raise typer.BadParameter("name a bot and a key, as dice=DICE_KEY", param_hint="--key")
        keys[select(bots, [given["agent"]])[0].name].append(given["key"])
    return keys
