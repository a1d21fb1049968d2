"""Runs a plan as a behaviour tree, one basic action to a tick.

The nodes keep nothing of their own. All that they remember is in the task's memos, so a tree
that is grown again after a restart goes on from where the last one was.
"""

from collections.abc import Callable, Iterator

from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.composites import Selector, Sequence
from py_trees.decorators import Decorator

from agents.louise import chores, errands, farm, plans
from agents.louise.chores import Chore
from agents.louise.plans import Action, Condition, Either, If, Plan, PlanError, Repeat, Step, Until
from agents.louise.skills import expand
from agents.louise.work import Frame, Halt, Memo, Scene, Setback
from agents.world import DIRECTIONS, Refusal, Tile, rules
from agents.world.grid import neighbours

MOST_TICKS = 3000
MOST_DETOURS = 60
DEEPEST_DETOUR = 6
WRITTEN_OUT = 100_000  # characters; a plan that has passed its check is shorter
CHORES: dict[str, type[Chore]] = {
    "move": chores.Move,
    "go": errands.Go,
    "pick up": chores.PickUp,
    "drop": chores.Drop,
    "till": chores.Till,
    "plant": chores.Plant,
    "water": chores.Water,
    "harvest": chores.Harvest,
    "chop": chores.Chop,
    "build": chores.Build,
    "give": errands.Give,
    "get": chores.Get,
    "sell": errands.Sell,
    "wait": errands.Rest,
}


def advance(scene: Scene, ticks: int) -> Halt | None:
    """The work is done when it has no frames left. A setback with a remedy becomes a detour."""
    work, root = scene.work, None
    for _ in range(ticks):
        if work.one_step and work.deeds:
            work.frames.clear()
        if not work.frames:
            break
        if work.ticks >= MOST_TICKS:
            return Setback(f"it took more than {MOST_TICKS:,} actions")
        root = root or _Grower(scene, work.frames[-1]).root()
        try:
            root.tick_once()
        except Setback as setback:
            if not _take_detour(scene, setback):
                return setback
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
            answer = scene.chance.randrange(100) < int(condition.amount)
        case test:
            answer = world.clock.is_night == (test == "night")
    return answer != condition.negated


def _take_detour(scene: Scene, setback: Setback) -> bool:
    work = scene.work
    if not setback.remedy or work.detours >= MOST_DETOURS or len(work.frames) > DEEPEST_DETOUR:
        return False
    try:
        remedy = plans.write(expand(plans.parse(setback.remedy), {}))
    except PlanError:
        return False
    # Only "get" is worth doing beforehand next time: it does nothing when it is not needed.
    if remedy.startswith("get") and remedy not in work.lessons.get(setback.step, []):
        work.lessons.setdefault(setback.step, []).append(remedy)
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


class _Grower:
    def __init__(self, scene: Scene, frame: Frame) -> None:
        self._scene = scene
        self._frame = frame

    def root(self) -> Behaviour:
        return self._plan(plans.parse(self._frame.plan, WRITTEN_OUT), "")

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
                return self._fork(options, path, lambda: scene.chance.randrange(len(options)))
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
        """Finished, or else: equipped, there, and at work."""
        target: list[Tile] = []

        def leaf(name: str, update: Callable[[Chore], Status]) -> Behaviour:
            def guarded() -> Status:
                try:
                    return update(CHORES[action.verb](self._scene, action, self._memo(path)))
                except (Refusal, Setback) as trouble:
                    setback = trouble if isinstance(trouble, Setback) else Setback(str(trouble))
                    setback.step = str(action)
                    raise setback from None

            return _Leaf(name, guarded)

        def finished(chore: Chore) -> Status:
            return Status.SUCCESS if chore.is_finished() else Status.FAILURE

        def equip(chore: Chore) -> Status:
            chore.prepare()
            return Status.SUCCESS

        def approach(chore: Chore) -> Status:
            target[:] = _approach(self._scene, chore.targets(), chore.reach)
            return Status.SUCCESS if target else Status.RUNNING

        def perform(chore: Chore) -> Status:
            chore.memo["count"] = chore.count + chore.perform(target[0])
            return Status.RUNNING

        doing = [leaf("equip", equip), leaf("approach", approach), leaf("perform", perform)]
        children = [leaf("finished?", finished), Sequence("do", memory=False, children=doing)]
        return Selector(str(action), memory=False, children=children)


def _approach(scene: Scene, targets: list[Tile], reach: int) -> list[Tile]:
    """The target that is within reach, or else none, after a step towards the nearest."""
    stands = {stand: tile for tile in targets for stand in neighbours(tile) * reach}
    stands |= {tile: tile for tile in targets}
    if not targets or (here := scene.here) in stands:
        return [stands[scene.here]] if targets else []
    if not (path := scene.world.path(here, stands.__contains__)):
        raise Setback("I found no way there")
    rules.walk(scene.world, scene.name, path[:1])
    scene.walked_from(here)
    return []
