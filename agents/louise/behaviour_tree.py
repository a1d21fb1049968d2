"""Runs a plan as a behaviour tree, one basic action to a tick.

The nodes have no state of their own. It is all in the task's memos, so a tree that is rebuilt after
a restart continues where the last one stopped.
"""

from collections.abc import Callable, Iterator

from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.composites import Selector, Sequence
from py_trees.decorators import Decorator

from agents.louise import action_handlers, farm, plans, travel_and_trade
from agents.louise.action_handlers import ActionHandler
from agents.louise.plans import Action, Condition, Either, If, Plan, PlanError, Repeat, Step, Until
from agents.louise.skills import expand
from agents.louise.work import Frame, Halt, Memo, Scene, StepFailed
from agents.world import DIRECTIONS, Refusal, Tile, rules
from agents.world.grid import neighbours

MAX_TICKS = 3000
MAX_DETOURS = 60
MAX_DETOUR_DEPTH = 6
MAX_EXPANDED_LENGTH = 100_000  # characters; a plan that has passed its check is shorter
HANDLERS: dict[str, type[ActionHandler]] = {
    "move": action_handlers.Move,
    "go": travel_and_trade.Go,
    "pick up": action_handlers.PickUp,
    "drop": action_handlers.Drop,
    "till": action_handlers.Till,
    "plant": action_handlers.Plant,
    "water": action_handlers.Water,
    "harvest": action_handlers.Harvest,
    "chop": action_handlers.Chop,
    "build": action_handlers.Build,
    "give": travel_and_trade.Give,
    "get": action_handlers.Get,
    "sell": travel_and_trade.Sell,
    "wait": travel_and_trade.WaitAction,
}


def advance(scene: Scene, ticks: int) -> Halt | None:
    """Runs up to `ticks` ticks, and returns the Halt that stopped the work, if any.

    The work is done when it has no frames left. A failed step with a remedy starts a detour.
    """
    work, root = scene.work, None
    for _ in range(ticks):
        if work.one_step and work.deeds:
            work.frames.clear()
        if not work.frames:
            break
        if work.ticks >= MAX_TICKS:
            return StepFailed(f"it took more than {MAX_TICKS:,} actions")
        scene.reseed()
        root = root or _TreeBuilder(scene, work.frames[-1]).root()
        try:
            root.tick_once()
        except StepFailed as failure:
            if not _take_detour(scene, failure):
                return failure
            root = None
        except Halt as halt:
            return halt
        work.ticks += 1
        if root and root.status is Status.SUCCESS:
            work.frames.pop()
            root = None
    return None


def holds(condition: Condition, scene: Scene) -> bool:
    world, what, (x, y) = scene.world, condition.what, scene.here
    match condition.test:
        case "have":
            answer = scene.held(what) >= int(condition.amount or 1)
        case "blocked":
            answer = bool(world.obstacle((x + DIRECTIONS[what][0], y + DIRECTIONS[what][1])))
        case "at":
            answer = world.whereabouts(scene.name) == what
        case "ripe":
            answer = any(crop.stock(world.clock.now) for crop in farm.crops(world, what))
        case "chance":
            answer = scene.rng.randrange(100) < int(condition.amount)
        case test:
            answer = world.clock.is_night == (test == "night")
    return answer != condition.negated


def _take_detour(scene: Scene, failure: StepFailed) -> bool:
    work = scene.work
    if not failure.remedy or work.detours >= MAX_DETOURS or len(work.frames) > MAX_DETOUR_DEPTH:
        return False
    try:
        remedy = plans.write(expand(plans.parse(failure.remedy), {}))
    except PlanError:
        return False
    # Only "get" is worth doing beforehand next time: it does nothing when it is not needed.
    if remedy.startswith("get") and remedy not in work.lessons.get(failure.step, []):
        work.lessons.setdefault(failure.step, []).append(remedy)
    work.frames.append(Frame(remedy))
    work.detours += 1
    return True


class _Leaf(Behaviour):
    def __init__(self, name: str, update: Callable[[], Status]) -> None:
        super().__init__(name)
        self._update = update

    def update(self) -> Status:
        return self._update()


class _Loop(Decorator):
    """Runs its child for as long as `begins` says so, and calls `ended` after each round."""

    def __init__(
        self, name: str, child: Behaviour, begins: Callable[[], bool], ended: Callable[[], None]
    ) -> None:
        super().__init__(name, child)
        self._begins, self._ended = begins, ended

    def tick(self) -> Iterator[Behaviour]:
        if self._begins():
            yield from super().tick()
        else:
            self.stop(Status.SUCCESS)
            yield self

    def update(self) -> Status:
        if self.decorated.status is Status.SUCCESS:
            self._ended()
        return Status.RUNNING


def _check(name: str, test: Callable[[], bool]) -> Behaviour:
    return _Leaf(name, lambda: Status.SUCCESS if test() else Status.FAILURE)


class _TreeBuilder:
    def __init__(self, scene: Scene, frame: Frame) -> None:
        self._scene = scene
        self._frame = frame

    def root(self) -> Behaviour:
        return self._plan(plans.parse(self._frame.plan, MAX_EXPANDED_LENGTH), "")

    def _memo(self, path: str) -> Memo:
        return self._frame.memos.setdefault(path, {})

    def _plan(self, plan: Plan, path: str) -> Behaviour:
        steps = [self._step(step, f"{path}{index}.") for index, step in enumerate(plan)]
        return Sequence("in turn", memory=True, children=steps)

    def _step(self, step: Step, path: str) -> Behaviour:
        scene = self._scene
        match step:
            case Action():
                return self._action(step, path)
            case If(condition, body, otherwise):
                return self._fork((otherwise, body), path, lambda: holds(condition, scene))
            case Either(options):
                return self._fork(options, path, lambda: scene.rng.randrange(len(options)))
        assert isinstance(step, Repeat | Until)
        return self._loop(step, path)

    def _fork(self, options: tuple[Plan, ...], path: str, choose: Callable[[], int]) -> Behaviour:
        def chosen() -> int:
            memo = self._memo(path)
            return memo["way"] if "way" in memo else memo.setdefault("way", int(choose()))

        def branch(index: int) -> Behaviour:
            guard = _check(f"way {index}?", lambda: chosen() == index)
            body = self._plan(options[index], f"{path}{index}.")
            return Sequence(f"way {index}", memory=True, children=[guard, body])

        return Selector("one of", memory=True, children=list(map(branch, range(len(options)))))

    def _loop(self, step: Repeat | Until, path: str) -> Behaviour:
        def begins() -> bool:
            memo = self._memo(path)
            if isinstance(step, Repeat):
                return memo.setdefault("left", self._scene.roll(step.times)) > 0
            if "left" not in memo:
                memo["left"] = int(not holds(step.condition, self._scene))
            return memo["left"] > 0

        def ended() -> None:
            left = self._memo(path)["left"] - 1
            for within in [key for key in self._frame.memos if key.startswith(path)]:
                del self._frame.memos[within]
            if isinstance(step, Repeat):
                self._memo(path)["left"] = left

        return _Loop("again", self._plan(step.body, path), begins, ended)

    def _action(self, action: Action, path: str) -> Behaviour:
        """Builds an action's subtree: unless it is finished, prepare, approach and perform."""
        target: list[Tile] = []

        def leaf(name: str, update: Callable[[ActionHandler], Status]) -> Behaviour:
            def guarded() -> Status:
                try:
                    return update(HANDLERS[action.verb](self._scene, action, self._memo(path)))
                except (Refusal, StepFailed) as error:
                    failure = error if isinstance(error, StepFailed) else StepFailed(str(error))
                    failure.step = str(action)
                    raise failure from None

            return _Leaf(name, guarded)

        def finished(handler: ActionHandler) -> Status:
            return Status.SUCCESS if handler.is_finished() else Status.FAILURE

        def equip(handler: ActionHandler) -> Status:
            handler.prepare()
            return Status.SUCCESS

        def approach(handler: ActionHandler) -> Status:
            target[:] = _approach(self._scene, handler.targets(), handler.reach)
            return Status.SUCCESS if target else Status.RUNNING

        def perform(handler: ActionHandler) -> Status:
            handler.memo["count"] = handler.count + handler.perform(target[0])
            return Status.RUNNING

        doing = [leaf("equip", equip), leaf("approach", approach), leaf("perform", perform)]
        children = [leaf("finished?", finished), Sequence("do", memory=False, children=doing)]
        return Selector(str(action), memory=False, children=children)


def _approach(scene: Scene, targets: list[Tile], reach: int) -> list[Tile]:
    """Returns a list of the target within reach.

    If there is none, it takes one step towards the nearest target and returns an empty list.
    """
    stands = {stand: tile for tile in targets for stand in neighbours(tile) * reach}
    stands |= {tile: tile for tile in targets}
    if not targets or (here := scene.here) in stands:
        return [stands[scene.here]] if targets else []
    if not (path := scene.world.path(here, stands.__contains__)):
        raise StepFailed("I found no way there")
    rules.walk(scene.world, scene.name, path[:1])
    scene.walked_from(here)
    return []
