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
        self._returning: deque[Turn] = deque()
        self._begun: dict[int, set[Turn]] = {}  # by person: those that their others wait for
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
        theirs = self._waiting.pop(turn.person, deque())
        if turn.state == "queued":
            theirs.remove(turn)
        elif turn.state == "returning":
            self._returning.remove(turn)
        if theirs:
            self._waiting[turn.person] = theirs
        self._running.discard(turn)
        frees_person = state == "over" or not turn.holds_person
        if frees_person and (others := self._begun.pop(turn.person, set()) - {turn}):
            self._begun[turn.person] = others
        if state == "returning":
            turn.granted.clear()
            self._returning.append(turn)
        elif turn.state == "returning":
            turn.granted.set()  # another part of the request has begun to wait, and will come back
        turn.state = state
        self._grant()

    def _grant(self) -> None:
        while self.running < self._most_running and (turn := self._next()):
            turn.state = "running"
            turn.granted.set()
            self._running.add(turn)

    def _next(self) -> Turn | None:
        """One that has begun, or else the longest waiting of the least busy channel."""
        if self._returning:
            return self._returning.popleft()
        firsts = [
            turns[0]
            for person, turns in self._waiting.items()
            if len(self._begun.get(person, ())) < self._running_each
        ]
        if self.is_closed or not firsts:
            return None
        busy = Counter(turn.channel for turn in self._running)
        turn = min(firsts, key=lambda turn: busy[turn.channel])
        (theirs := self._waiting.pop(turn.person)).popleft()
        if theirs:
            self._waiting[turn.person] = theirs
        turn.holds_person = True
        self._begun.setdefault(turn.person, set()).add(turn)
        return turn
