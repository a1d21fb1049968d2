"""A bounded queue in which channels and people take turns, however many requests each has made."""

from collections import Counter, deque

from bots.turns import State, Turn


class QueueFull(Exception):
    """The message is for the person."""


class FairQueue:
    def __init__(self, running: int, running_each: int, waiting: int, waiting_each: int) -> None:
        self.is_closed = False  # whether only the requests that have begun may go on
        self._most_running = running
        self._running_each = running_each
        self._most_waiting = waiting
        self._waiting_each = waiting_each
        self._running: set[Turn] = set()
        self._begun: Counter[int] = Counter()  # by person, with those that have stepped aside
        self._waiting: dict[int, deque[Turn]] = {}  # by person; whoever ran last is at the end

    @property
    def running(self) -> int:
        return len(self._running)

    @property
    def waiting(self) -> int:
        return sum(map(len, self._waiting.values()))

    def join(self, person: int, bounded: bool = True, channel: int = 0) -> Turn:
        if bounded and len(self._waiting.get(person, ())) >= self._waiting_each:
            raise QueueFull(
                f"You have {self._waiting_each} questions waiting. I skip this one, and any "
                "others that you send, until I have caught up."
            )
        if bounded and self.waiting >= self._most_waiting:
            raise QueueFull("My queue is full. Please ask again in a few minutes.")
        self._waiting.setdefault(person, deque()).append(turn := Turn(person, channel, self._move))
        self._grant()
        return turn

    def _move(self, turn: Turn, state: State) -> None:
        if turn.state == "released":
            return
        if state == "released":
            theirs = self._waiting.pop(turn.person, deque())
            if turn.state == "queued":
                theirs.remove(turn)
            else:
                self._begun -= Counter([turn.person])
            if theirs:
                self._waiting[turn.person] = theirs
        turn.state = state
        (self._running.add if turn.is_running else self._running.discard)(turn)
        self._grant()

    def _grant(self) -> None:
        while self.running < self._most_running and (turn := self._next()):
            (theirs := self._waiting.pop(turn.person)).popleft()
            if theirs:
                self._waiting[turn.person] = theirs
            turn.state = "running"
            turn.granted.set()
            self._running.add(turn)
            self._begun[turn.person] += 1

    def _next(self) -> Turn | None:
        """The one that has waited longest, of the least busy channel."""
        free = [p for p in self._waiting if self._begun[p] < self._running_each]
        firsts = [] if self.is_closed else [self._waiting[person][0] for person in free]
        busy = Counter(turn.channel for turn in self._running)
        return min(firsts, key=lambda turn: busy[turn.channel], default=None)
