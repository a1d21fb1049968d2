"""Prints a trader's prompt for a scene, or tries it on a model. Also `parley prompt`."""

import sys
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated, cast

import typer

from agents.trader.options import DEFAULT_MODE, MODES, Mode
from agents.trader.proposer import Proposer
from agents.trader.referee import judge
from agents.trader.sandbox import build_sandbox
from agents.trader.scene import Scene, read_scene
from agents.world.goods import listed
from parley.errors import ModelError, SetupError
from parley.local import LOCAL_NAME
from parley.local.service import LocalModel
from parley.logs import tell
from parley.model import Model
from parley.processes import BAD_SETUP, run_until_stopped
from parley.settings import load_settings

OPENING_SCENE = Path(__file__).with_name("test_json.json")
LOCAL = "local"

PromptMode = StrEnum("PromptMode", MODES)  # type: ignore[misc]

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command()
def prompt(
    input_json: Annotated[
        Path, typer.Option(metavar="FILE", help="The state.", show_default="the opening scene")
    ] = OPENING_SCENE,
    prompt_mode: PromptMode = PromptMode[DEFAULT_MODE],
    model: Annotated[
        str | None, typer.Option(metavar="NAME", help=f'Run it on this model, or on "{LOCAL}".')
    ] = None,
    profiling: Annotated[bool, typer.Option("--profiling", help="Add time and tokens.")] = False,
) -> None:
    """Print a trader's prompt, or run it on a model and show the world's verdicts."""
    proposer = Proposer(cast(Mode, prompt_mode.value))
    try:
        # The scene that ships with Parley is found from any folder.
        is_shipped = input_json == Path(OPENING_SCENE.name) and not input_json.exists()
        scene = read_scene(OPENING_SCENE if is_shipped else input_json)
        if model:
            print(
                run_until_stopped(run_on_model(model, proposer, scene, profiling)) or "Interrupted."
            )
        else:
            print(show(proposer, scene, profiling))
    except (SetupError, ModelError) as error:
        print(error, file=sys.stderr)
        raise typer.Exit(BAD_SETUP if isinstance(error, SetupError) else 1) from None


def show(proposer: Proposer, scene: Scene, profiling: bool) -> str:
    started = time.perf_counter()
    text = "\n\n".join(message["content"] for message in proposer.prompt(scene))
    if not profiling:
        return text
    size = f"about {len(text.encode()) // 4} prompt tokens (an estimate: no model was run)"
    return f"{text}\n\n# Profiling\n{time.perf_counter() - started:.3f} s, {size}"


async def run_on_model(name: str, proposer: Proposer, scene: Scene, profiling: bool) -> str:
    world, context = build_sandbox(scene)
    async with open_model(name) as model:
        started = time.perf_counter()
        proposal, completion = await proposer.propose(model, scene)
        seconds = time.perf_counter() - started
    lines = ["# Output", completion.text or completion.refusal or "(nothing)"]
    lines += ["(cut off at the token limit)"] if completion.cut_off else []
    lines += ["", "# Calls"]
    for number, verdict in enumerate(judge(world, context, scene, proposal.calls), 1):
        trouble = f" ({verdict.trouble})" if verdict.trouble else ""
        lines.append(f"{number}. {verdict.call if verdict.call.name else '(unreadable)'}")
        lines.append(f"   {verdict.status}{trouble}: {verdict.details}")
    lines += [] if proposal.calls else ["There are none."]
    lines += [f"Left out as a recap: {proposal.repeats}."] if proposal.repeats else []
    held = listed(world.ledger.holdings(context.name))
    lines += [
        "",
        "# Afterwards",
        f"{context.name} is at the {world.whereabouts(context.name)} with {held}.",
    ]
    if profiling:
        tokens = (
            f"{completion.prompt_tokens} prompt tokens, {completion.output_tokens} output tokens"
        )
        lines += ["", "# Profiling", f"{seconds:.2f} s, {tokens}"]
    return "\n".join(lines)


@asynccontextmanager
async def open_model(name: str) -> AsyncIterator[Model]:
    settings = load_settings()
    async with AsyncExitStack() as stack:
        if name == LOCAL and settings.openai_model == LOCAL_NAME:  # it is being served already
            name = LOCAL_NAME
        elif name == LOCAL or not settings.has_model_endpoint:
            if name != LOCAL and "/" not in name:
                raise SetupError(
                    f'--model {name} needs OPENAI_API_KEY or OPENAI_BASE_URL. Try "{LOCAL}".'
                )
            weights = settings.local_model if name == LOCAL else name
            local = LocalModel(weights, tell, engine=settings.local_engine)
            await stack.enter_async_context(local)
            settings, name = local.behind(settings), LOCAL_NAME
        model = Model(settings, name)
        stack.push_async_callback(model.close)
        await model.prepare()
        if model.is_local:  # warm it up, so that loading is not timed
            await model.complete([{"role": "user", "content": "Hi"}], None, max_tokens=1)
        yield model


if __name__ == "__main__":
    app()
