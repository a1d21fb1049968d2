"""Runs a few ticks of one task. Progress is stored with the world, so no tick is lost or redone."""

from typing import Literal, NotRequired, TypedDict

from agents.louise.storage import FarmData
from agents.louise.tasks import Task, next_task
from agents.louise.work import Halt, ReadyToSell, Scene, StepFailed, Wait
from agents.world import trade

# A waiting task is checked this often, since a town can advance the clock and others can do what
# she is waiting for.
MAX_SLEEP_SECONDS = 5


class BatchResult(TypedDict):
    """How a batch ended. A task that is finished or stuck stays queued until its asker is told."""

    news: Literal["working", "waiting", "behind", "withdrawn", "finished", "stuck", "sale"]
    reason: NotRequired[str]
    seconds: NotRequired[float]
    goods: NotRequired[dict[str, int]]
    buyer: NotRequired[str]
    price: NotRequired[str]
    is_each: NotRequired[bool]
    can_replan: NotRequired[bool]


def run_batch(data: FarmData, number: int, ticks: int) -> BatchResult:
    world, task = data.world, data.tasks.get(number)
    if not task or task.state != "queued":
        return {"news": "withdrawn"}
    task.wakes_at, task.reason = 0, ""
    queue = [task if other.number == number else other for other in data.tasks.queue()]
    # With now=0, another task that was waiting blocks this one only after it has woken.
    if next_task([other for other in queue if other.farmer == task.farmer], now=0) is not task:
        return {"news": "behind"}
    busy = {other.farmer for other in queue if other.state == "queued"} - {task.farmer}
    halt = work_on(data, task, ticks, busy)
    if isinstance(halt, Wait):
        task.wakes_at = world.clock.real + min(halt.seconds, MAX_SLEEP_SECONDS)
        task.reason = f"waiting {halt}"
    world.inhabitant(task.farmer).activity = task.reason or task.title
    data.tasks.save(task)
    match halt:
        case Wait():
            return {"news": "waiting", "seconds": halt.seconds}
        case ReadyToSell():
            return {
                "news": "sale",
                "goods": halt.goods,
                "buyer": halt.buyer,
                "price": halt.price,
                "is_each": halt.is_each,
            }
        case StepFailed():
            reason = f'{halt} (at "{halt.step}")' if halt.step else str(halt)
            return {"news": "stuck", "reason": reason, "can_replan": task.replans_left > 0}
    return {"news": "working" if task.work.frames else "finished"}


def work_on(data: FarmData, task: Task, ticks: int, busy: set[str]) -> Halt | None:
    # py_trees takes a while to load, and this runs on the store's thread.
    from agents.louise.behaviour_tree import advance

    asker = task.asker if task.asker.agent in data.world.inhabitants else task.person
    requester = trade.party_of(data.world, asker) if "to me" in task.work.plans else None
    return advance(Scene(data.world, task.farmer, task.work, requester, busy), ticks)
