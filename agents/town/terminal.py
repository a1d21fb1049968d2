"""Runs a town at the command line. Results go to stdout, and progress to stderr."""

import json
import os
import sys
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from tqdm import tqdm

from agents.town.digest import describe, trace
from agents.town.loading import catalogue, find, load, parse
from agents.town.private import PrivateTown, private_town
from agents.town.recording import Heading, Recorder, Replay
from agents.town.workflow import Workflow
from parley.errors import ModelError, SetupError
from parley.local import with_a_model
from parley.logs import tell
from parley.settings import Settings


@dataclass(frozen=True)
class Run:
    workflow: Workflow
    heading: Heading
    replay: Replay | None


def list_towns(as_json: bool) -> None:
    found = {}
    for name, path in catalogue().items():
        try:
            workflow = load(path)
            found[name] = f"{workflow.title}. {workflow.about}"
        except SetupError as error:
            found[name] = f"Has a mistake: {str(error).splitlines()[0]}"
    width = max(map(len, found))
    lines = [f"{name:{width}}  {about}" for name, about in found.items()]
    print(json.dumps(found) if as_json else "\n".join(lines))


def prepare(town: str | None, ticks: int | None, seed: int | None, recording: Path | None) -> Run:
    replay = Replay(recording) if recording else None
    if town:
        is_file = town.endswith((".yaml", ".yml")) or os.sep in town or Path(town[:200]).is_file()
        workflow = load(path := Path(town) if is_file else find(town))
        day = workflow.ticks_for(1)
        heading = Heading(file=path.name, source=workflow.source, seed=seed or 0, ticks=day)
    if replay:
        if (town and heading.source != replay.heading.source) or seed not in (
            None,
            replay.heading.seed,
        ):
            raise SetupError(f"{recording} was recorded with another town or seed")
        heading = replay.heading
        workflow = parse(heading.source, heading.file)
    return Run(
        workflow, heading.model_copy(update={} if ticks is None else {"ticks": ticks}), replay
    )


async def simulate(run: Run, settings: Settings, record: Path | None, as_json: bool) -> bool:
    """Whether it ran to its end. What happened until then is printed in any case."""
    async with AsyncExitStack() as stack:
        settings = await stack.enter_async_context(with_a_model(settings))
        town = await stack.enter_async_context(
            private_town(run.workflow, run.heading.seed, settings)
        )
        if run.replay:
            run.replay.beyond, town.mind = town.mind if record else None, run.replay
        if record:
            town.mind = Recorder(town.mind, stack.enter_context(_create(record)), run.heading)
        try:
            await _watch(town, run, as_json)
        except ModelError as error:
            tell(f"The town stopped in tick {town.town.tick}: {error}.")
            return False
        finally:
            _conclude(town, as_json)
    return True


async def _watch(town: PrivateTown, run: Run, quietly: bool) -> None:
    if not (ticks := run.heading.ticks):
        tell(f"{run.heading.file} has no mistakes.")
        return
    with tqdm(desc=run.workflow.title, total=ticks, unit="tick", file=sys.stderr) as bar:
        async for happenings in town.live(ticks):
            for each in () if quietly else happenings:
                is_digest = each.kind == "digest"
                bar.write(
                    each.text.replace("**", "") if is_digest else f"{each.time}  {describe(each)}"
                )
            if town.town.tick > bar.n:
                bar.set_postfix(calls=town.town.calls, refresh=False)
                bar.update()


def _conclude(town: PrivateTown, as_json: bool) -> None:
    state = town.town
    if as_json:
        print(json.dumps(town.report()))
    elif town.log and town.log[-1].kind != "digest":
        for news in state.news:
            if news.heard:
                print(trace(news, len(state.residents)))
    if state.unread_answers:
        tell(f"{state.unread_answers} of the model's {state.calls} answers could not be read.")


def _create(path: Path) -> TextIO:
    try:
        return path.open("x", encoding="utf-8")
    except OSError as error:
        raise SetupError(f"{path} cannot be created: {error.strerror}") from None
