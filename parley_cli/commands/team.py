"""`parley up`, `run` and `ask`."""

from pathlib import Path
from typing import Annotated

import typer

from agents.roster import load_team, or_last_good
from parley.processes import run_until_stopped
from parley.startup import INTERRUPTED, start
from parley_cli.app import Only, app, bot_named, chosen_from, entries_for

OneBot = Annotated[
    bool, typer.Option("--one-bot", help="In the playground, have all agents share one token.")
]


@app.command()
def up(
    only: Only = None,
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="For the playground.")] = None,
    one_bot: OneBot = False,
) -> None:
    """Start the bots, with the playground and the local model where keys are missing."""
    from parley_cli.up import up

    settings = start("parley")
    if port is not None:
        settings = settings.model_copy(update={"playground_port": port})
    run_until_stopped(up(chosen_from(load_team(), only), settings, one_bot))


@app.command()
def run(name: Annotated[str, typer.Argument(help="The bot's name in the roster.")]) -> None:
    """Run one bot in the foreground."""
    from parley_cli.run import run

    entry = or_last_good(lambda: bot_named(name))
    run_until_stopped(run(entry, start(entry.name)))


# So that a question such as "-3^2" is not taken for an option.
@app.command(context_settings={"ignore_unknown_options": True})
def ask(
    text: Annotated[
        str | None, typer.Argument(help='The question, or "-" for one on each line of stdin.')
    ] = None,
    to: Annotated[str, typer.Option(metavar="NAME", help="The bot to ask.")] = "admin",
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON line each.")] = False,
    only: Only = None,
    parallel: Annotated[int, typer.Option(min=1, help="Questions to ask at once.")] = 1,
    conversation: Annotated[
        bool, typer.Option("--conversation", help="Ask in turn, as one person in one channel.")
    ] = False,
    scene: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Play these messages, one JSON line each.")
    ] = None,
    one_bot: OneBot = False,
) -> None:
    """Ask a question through a private playground, print the answer, and exit."""
    from parley_cli.ask import Asking, ask
    from parley_cli.scene import read_scene

    if (text is None) == (scene is None):
        raise typer.BadParameter("give either a question or --scene FILE")
    if (conversation or scene) and parallel > 1:
        raise typer.BadParameter("a conversation goes in turn", param_hint="--parallel")
    asked = bot_named(to)
    entries = entries_for(only and f"{only},{asked.name}")
    asking = Asking(asked.name, as_json, parallel, conversation, one_bot)
    asked_for = read_scene(scene, [entry.name for entry in entries]) if scene else text or ""
    all_well = run_until_stopped(ask(entries, start("parley"), asked_for, asking))
    raise typer.Exit(INTERRUPTED if all_well is None else 0 if all_well else 1)
