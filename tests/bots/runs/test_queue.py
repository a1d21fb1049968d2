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


def test_a_quiet_channel_goes_before_a_busy_one():
    queue = FairQueue(2, 1, 100, 100)
    first, _, third = (queue.join(person, channel=1) for person in range(3))
    elsewhere = queue.join(9, channel=2)
    first.release()
    assert elsewhere.is_running and not third.is_running


@given(st.lists(st.tuples(st.sampled_from("jjaabr"), st.integers(0, 4)), max_size=60))
def test_a_request_that_waits_holds_no_slot_and_never_waits_to_go_on(events):
    queue, turns = FairQueue(2, 1, 100, 100), []
    for verb, number in events:
        queued = [turn for turn in turns if turn.state == "queued"]
        if verb == "j" or not turns:
            turns.append(queue.join(number))
        else:
            turn = turns[number % len(turns)]
            {"a": turn.step_aside, "b": turn.come_back, "r": turn.release}[verb]()
            assert verb != "b" or turn.state != "aside"
        begun = Counter(turn.person for turn in turns if turn.state in ("running", "aside"))
        assert sum(turn.is_running for turn in turns) == queue.running
        assert set(begun.values()) <= {1}
        if any(turn.state == "queued" and not begun[turn.person] for turn in turns):
            assert queue.running >= 2
        if any(turn.is_running for turn in queued):
            assert queue.running <= 2
