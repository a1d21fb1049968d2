"""A few actions of one task. They are stored with the world, so none is lost or done twice."""

from typing import Literal, NotRequired, TypedDict

from agents.louise.farmstead import Books
from agents.louise.tasks import Task, next_up
from agents.louise.work import Halt, Sale, Scene, Setback, Wait
from agents.world import trade

LONGEST_NAP = 5  # seconds, since a town can move the clock on and others can do what she waits for


class Stint(TypedDict):
    """How it ended. A task that is finished or stuck stays queued until its asker is told."""

    news: Literal["working", "waiting", "behind", "withdrawn", "finished", "stuck", "sale"]
    reason: NotRequired[str]
    seconds: NotRequired[float]
    goods: NotRequired[dict[str, int]]
    buyer: NotRequired[str]
    price: NotRequired[str]
    is_each: NotRequired[bool]
    can_replan: NotRequired[bool]


def take_stint(books: Books, number: int, ticks: int) -> Stint:
    world, task = books.world, books.tasks.get(number)
    if not task or task.state != "queued":
        return {"news": "withdrawn"}
    task.wakes_at, task.reason = 0, ""
    queue = [task if other.number == number else other for other in books.tasks.queue()]
    # One that was waiting holds up no other until it has found that its wait is over.
    if next_up([other for other in queue if other.farmer == task.farmer], now=0) is not task:
        return {"news": "behind"}
    busy = {other.farmer for other in queue if other.state == "queued"} - {task.farmer}
    halt = work_on(books, task, ticks, busy)
    if isinstance(halt, Wait):
        task.wakes_at = world.clock.real + min(halt.seconds, LONGEST_NAP)
        task.reason = f"waiting {halt}"
    world.inhabitant(task.farmer).activity = task.reason or task.title
    books.tasks.save(task)
    match halt:
        case Wait():
            return {"news": "waiting", "seconds": halt.seconds}
        case Sale():
            return {
                "news": "sale",
                "goods": halt.goods,
                "buyer": halt.buyer,
                "price": halt.price,
                "is_each": halt.is_each,
            }
        case Setback():
            reason = f'{halt} (at "{halt.step}")' if halt.step else str(halt)
            return {"news": "stuck", "reason": reason, "can_replan": task.replans_left > 0}
    return {"news": "working" if task.work.frames else "finished"}


def work_on(books: Books, task: Task, ticks: int, busy: set[str]) -> Halt | None:
    # py_trees takes a while to load, and this runs on the store's thread.
    from agents.louise.tree import advance

    asker = task.asker if task.asker.agent in books.world.inhabitants else task.person
    patron = trade.party_of(books.world, asker) if "to me" in task.work.plans else None
    return advance(Scene(books.world, task.farmer, task.work, patron, busy), ticks)
