"""The `parley society` command."""

import json
import signal
from enum import StrEnum
from typing import Annotated

import typer

from agents.society.config import InvalidConfig
from agents.society.document import closing
from agents.society.record import Ending
from agents.society.role_playing import RolePlaying
from parley.startup import INTERRUPTED, start

app = typer.Typer()

Role = Annotated[str | None, typer.Option(metavar="ROLE", help="Chosen for you if left out.")]
ModelName = Annotated[str | None, typer.Option(metavar="NAME", help="In place of OPENAI_MODEL.")]


class Critic(StrEnum):
    MODEL = "model"
    ME = "me"


@app.command()
def society(
    task: Annotated[str, typer.Argument(help="What the two are to do.")],
    user_role: Role = None,
    assistant_role: Role = None,
    rounds: Annotated[int, typer.Option(metavar="N", help="The most rounds.")] = 10,
    specify: Annotated[bool, typer.Option(help="Make the task concrete first.")] = True,
    planner: Annotated[bool, typer.Option("--planner", help="Make a plan first.")] = False,
    critic: Annotated[Critic | None, typer.Option(help="Who picks each step.")] = None,
    user_model: ModelName = None,
    assistant_model: ModelName = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the session as JSON.")] = False,
) -> None:
    """Have an AI user instruct an AI assistant until a task is done, and print the result."""
    try:
        session = RolePlaying(
            task,
            specify,
            user_role,
            assistant_role,
            with_task_planner=planner,
            with_critic_in_the_loop=bool(critic),
            critic_role_name="human" if critic == Critic.ME else "critic",
            user_agent_kwargs={"model_type": user_model},
            assistant_agent_kwargs={"model_type": assistant_model},
            round_limit=rounds,
            settings=start("parley"),
        )
    except InvalidConfig as problem:
        raise typer.BadParameter(str(problem)) from None
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: session.stop())
    _play(session)
    print(json.dumps(session.record.to_json()) if as_json else session.document().rstrip())
    ending = session.record.ending
    raise typer.Exit(INTERRUPTED if ending == Ending.STOPPED else int(ending == Ending.FAILED))


def _play(session: RolePlaying) -> None:
    """Runs the session and prints its progress to stderr, which leaves stdout for the result."""
    typer.echo(f"{session.init_chat().content.replace('**', '')}\n", err=True)
    while not session.record.ending:
        for response in reversed(session.step()):
            if response.msg.content:
                typer.secho(response.msg.role_name, bold=True, err=True)
                typer.echo(f"{response.msg.content}\n", err=True)
    typer.echo(closing(session.record), err=True)
