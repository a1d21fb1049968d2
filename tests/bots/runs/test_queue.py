from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bots.runs.queue import FairQueue, QueueFull


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 3)), max_size=60))
def test_the_queue_keeps_its_bounds_and_never_idles(events):
    queue, turns = FairQueue(running=2, running_each=1, waiting=5, waiting_each=2), []
    for joins, number in events:
        if not joins and turns:
            turns.pop(number % len(turns)).release()
        elif queue.waiting < 5 and sum(t.person == number and not t.is_running for t in turns) < 2:
            turns.append(queue.join(number))
        else:
            with pytest.raises(QueueFull):
                queue.join(number)
        running = Counter(turn.person for turn in turns if turn.is_running)
        assert set(running.values()) <= {1}
        assert len(running) == min(2, len({turn.person for turn in turns})) == queue.running


def test_people_take_turns():
    queue = FairQueue(1, 1, 100, 100)
    turns, order = [queue.join(person) for person in (1, 1, 1, 2, 2, 3)], []
    while running := [turn for turn in turns if turn.is_running]:
        order.append(running[0].person)
        running[0].release()
    assert order == [1, 2, 3, 1, 2, 1]
