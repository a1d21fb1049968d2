"""A bounded queue in which people take turns, however many requests each has made."""

from collections import Counter, deque

from bots.job import Turn


class QueueFull(Exception):
    """The message is for the person."""


class FairQueue:
    def __init__(self, running: int, running_each: int, waiting: int, waiting_each: int) -> None:
        self.most_running = running
        self._running_each = running_each
        self._most_waiting = waiting
        self._waiting_each = waiting_each
        self._running: Counter[int] = Counter()
        self._waiting: dict[int, deque[Turn]] = {}  # by person; whoever ran last is at the end

    @property
    def running(self) -> int:
        return self._running.total()

    @property
    def waiting(self) -> int:
        return sum(map(len, self._waiting.values()))

    def join(self, person: int, bounded: bool = True) -> Turn:
        if bounded and len(self._waiting.get(person, ())) >= self._waiting_each:
            raise QueueFull(
                f"You have {self._waiting_each} questions waiting. I skip this one, and any "
                "others that you send, until I have caught up."
            )
        if bounded and self.waiting >= self._most_waiting:
            raise QueueFull("My queue is full. Please ask again in a few minutes.")
        self._waiting.setdefault(person, deque()).append(turn := Turn(person, self._leave))
        self._grant()
        return turn

    def position(self, turn: Turn) -> int | None:
        """1 for the next to run. None unless this is the first waiting turn of its person."""
        firsts = [turns[0] for turns in self._waiting.values()]
        return firsts.index(turn) + 1 if turn in firsts else None

    def _leave(self, turn: Turn) -> None:
        turns = self._waiting.pop(turn.person, deque())
        if turn.granted.is_set():
            self._running -= Counter([turn.person])
        else:
            turns.remove(turn)
        if turns:
            self._waiting[turn.person] = turns
        self._grant()

    def _grant(self) -> None:
        while self.running < self.most_running:
            free = (p for p in self._waiting if self._running[p] < self._running_each)
            if (person := next(free, None)) is None:
                return
            turns = self._waiting.pop(person)
            turns.popleft().granted.set()
            self._running[person] += 1
            if turns:
                self._waiting[person] = turns
