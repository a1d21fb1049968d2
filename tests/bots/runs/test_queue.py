import asyncio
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


@given(st.lists(st.tuples(st.sampled_from("jjasfbr"), st.integers(0, 4)), max_size=60))
def test_a_request_that_waits_holds_no_slot_and_gets_one_back_first(events):
    async def play():
        queue, turns, tasks = FairQueue(2, 1, 100, 100), [], []
        for verb, number in events:
            turn = turns[number % len(turns)] if turns else None
            if verb == "j" or not turn:
                turns.append(queue.join(number))
            elif verb in "asf":
                turn.step_aside(frees_person=verb == "f")
            elif verb == "b":
                tasks.append(asyncio.create_task(turn.come_back()))
                await asyncio.sleep(0)
            else:
                turns.remove(turn)
                turn.release()
            states = Counter(each.state for each in turns)
            held = Counter(each.person for each in turns if each.holds_person)
            is_due = any(each.state == "queued" and not held[each.person] for each in turns)
            assert states["running"] == queue.running <= 2 and set(held.values()) <= {1}
            assert queue.running == 2 or not (states["returning"] or is_due)
        for turn in turns:
            turn.release()
        await asyncio.wait_for(asyncio.gather(*tasks), 10)
        assert not (queue.running or queue.waiting)

    asyncio.run(play())
