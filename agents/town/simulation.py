"""Runs a town one task at a time: turns, then conversations, then the close of the tick."""

import inspect
from functools import partial
from random import Random

from jinja2 import TemplateError

from agents.town import actions, lifecycle
from agents.town.answer_shapes import Answer
from agents.town.context import render
from agents.town.digest import digest
from agents.town.responder import Responder, can_be_asked
from agents.town.scene import Scene
from agents.town.state import Plan, Task, Town
from agents.town.templates import as_template, stock_prompts, template
from agents.town.workflow import Step, Workflow
from agents.world import Refusal, World
from parley.errors import SetupError
from parley.yaml_files import Location

ACTIONS = actions.RESIDENT_ACTIONS | actions.CONVERSATION_ACTIONS
MAX_ARGUMENT_LENGTH = 500


async def advance(workflow: Workflow, town: Town, world: World, responder: Responder) -> Scene:
    """Does the next task. The returned scene has the memories and world changes to be saved."""
    scene = Scene(workflow, town, world)
    scene.rng = Random(f"{town.seed} {town.tick} {len(town.agenda)} {town.logged}")
    if not town.agenda:
        _open_tick(scene)
    task = town.agenda.pop(0)
    scene.actor = task.who
    match task.kind:
        case "found":
            await _run_steps(scene, responder, ("setup",), workflow.setup)
        case "setup":
            lifecycle.give_starting_knowledge(scene)
            at = "types", workflow.characters[task.who].type, "setup"
            await _run_steps(scene, responder, at, workflow.type_of(task.who).setup)
        case "narrator":
            for event in workflow.events:
                if event.day == scene.day and scene.has_just_reached(event.at):
                    scene.add_event(event.text, event.place)
            await _run_steps(scene, responder, ("narrator",), workflow.narrator)
        case "turn":
            await _take_turn(scene, responder)
        case "conversation":
            await _converse(scene, responder, task)
        case "close":
            _close_tick(scene, task.is_last)
    return scene


def _open_tick(scene: Scene) -> None:
    town, workflow = scene.town, scene.workflow
    scene.change(partial(_set_clock, scene.minute))
    if not town.tick:
        town.agenda += [Task("found"), *(Task("setup", name) for name in town.residents)]
    active = [
        name
        for name, resident in town.residents.items()
        if not resident.is_asleep or workflow.type_of(name).is_awake(scene.minute)
    ]
    scene.rng.shuffle(active)
    town.agenda += [Task("narrator"), *(Task("turn", name) for name in active), Task("close")]


def _set_clock(minute: int, world: World) -> None:
    world.clock.advance_to((minute + 0.01) / 60)  # or rounding could show the minute before


async def _take_turn(scene: Scene, responder: Responder) -> None:
    me, character = scene.me, scene.workflow.characters[scene.actor]
    type = scene.workflow.types[character.type]
    if not type.is_awake(scene.minute):
        _try_action(scene, "act", {"place": character.home, "activity": "sleep"})
        me.is_asleep = True
        return
    me.just_woke = me.is_asleep or scene.has_just_reached(type.wakes)
    if me.just_woke:
        me.is_asleep, me.acted_at, me.doing = False, -1, None
        fixed = sorted(character.schedule, key=lambda each: scene.since_waking(each.at))
        me.schedule = [Plan(each.at, each.place, each.activity) for each in fixed]
    await _run_steps(scene, responder, ("types", character.type, "turn"), type.turn)


async def _converse(scene: Scene, responder: Responder, task: Task) -> None:
    town, workflow, me = scene.town, scene.workflow, scene.me
    rested = [
        each
        for each in (me, *scene.others_here())
        if each.last_talk is None or town.tick - each.last_talk >= max(task.rest, 1)
    ]
    if not rested or rested[0] is not me:
        return
    if not (
        others := [r for r in rested[1:] if task.type in ("", workflow.characters[r.name].type)]
    ):
        return
    # Someone with news looks for a person who has not heard it.
    mine = [news for news in town.news if me.name in news.heard]
    unaware = [other for other in others if any(other.name not in news.heard for news in mine)]
    partner = scene.rng.choice(unaware or others)
    scene.partner, me.last_talk, partner.last_talk = partner.name, town.tick, town.tick
    if own := workflow.type_of(me.name).conversation:
        await _run_steps(
            scene, responder, ("types", workflow.characters[me.name].type, "conversation"), own
        )
    else:
        await _run_steps(scene, responder, ("conversation",), workflow.conversation)


def _close_tick(scene: Scene, is_last: bool) -> None:
    town, day = scene.town, scene.day
    if is_last or scene.workflow.day_of(town.tick + 1) > day:
        scene.log("digest", digest(scene))
        town.log = [entry for entry in town.log if entry.day == day]
        town.narrator_calls_today = 0
        for resident in town.residents.values():
            resident.calls_today = 0
    town.tick += 1
    town.is_over = is_last


async def _run_steps(scene: Scene, responder: Responder, at: Location, steps: list[Step]) -> None:
    pair = scene.actor, scene.partner
    saved_names = {step.kept_as for step in steps if step.kept_as}
    for index, step in enumerate(steps):
        scene.actor, scene.partner = pair[::-1] if step.by == "partner" else pair
        scene.people = set()
        try:
            if not _names_in(scene, step) & (saved_names - scene.saved_answers.keys()) and _is_due(
                scene, step
            ):
                await _take_step(scene, responder, step)
        except TemplateError as error:
            raise SetupError(f"{scene.workflow.where(*at, index)}: {error}") from None


def _names_in(scene: Scene, step: Step) -> set[str]:
    """Returns the names in a step's templates. A step that needs a missing answer is skipped."""
    prompt = scene.workflow.prompts.get(step.prompt or "") or stock_prompts().get(step.prompt or "")
    sources = [prompt, step.form, step.when and as_template(step.when), *step.given.values()]
    return {name for source in sources if source for name in template(source).names}


def _is_due(scene: Scene, step: Step) -> bool:
    if scene.town.tick % step.every or (
        step.at is not None and not scene.has_just_reached(step.at)
    ):
        return False
    return not step.when or bool(render(scene, as_template(step.when)))


async def _take_step(scene: Scene, responder: Responder, step: Step) -> None:
    answers = await _ask(scene, responder, step) if step.prompt else [{}]
    if step.kept_as and answers:
        scene.saved_answers[step.kept_as] = answers[0], set(scene.people)
    for answer in answers if step.do else ():
        given = {name: render(scene, text, answer=answer) for name, text in step.given.items()}
        _try_action(scene, str(step.do), answer | given)


async def _ask(scene: Scene, responder: Responder, step: Step) -> list[Answer]:
    town = scene.town
    made = scene.me.calls_today if scene.actor else town.narrator_calls_today
    if made >= scene.workflow.calls_per_day or not can_be_asked(scene, step):
        return []
    # A prompt gets its own generator. A replay renders no prompts, and must make the same later
    # draws.
    rng, scene.rng = scene.rng, Random(scene.rng.random())
    answers = await responder.answer(scene, step)
    scene.rng = rng
    if scene.actor:
        scene.me.calls_today += 1
    else:
        town.narrator_calls_today += 1
    town.calls += 1
    town.unread_answers += not answers
    return answers


def _try_action(scene: Scene, action: str, arguments: Answer) -> None:
    """Performs an action. A refusal is logged, and the resident is told the reason."""
    taken = inspect.signature(ACTIONS[action]).parameters
    given = {name: text[:MAX_ARGUMENT_LENGTH] for name, text in arguments.items() if name in taken}
    try:
        if given.get("text") != "":
            ACTIONS[action](scene, **given)
    except Refusal as refusal:
        if scene.actor:
            scene.did(f"could not {action}: {refusal}")
            scene.me.is_surprised = True
        scene.log("notice", f"{scene.actor or 'The narrator'} could not {action}: {refusal}.")
