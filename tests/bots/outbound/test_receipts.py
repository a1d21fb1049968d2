import pytest
from hypothesis import given
from hypothesis import strategies as st

from bots.outbound.receipts import LABEL, MOST_RECEIPTS, split_receipts, with_receipts
from parley.agent import Reply
from tests.support.scripted_model import act, finish

TEXTS = st.lists(st.sampled_from([LABEL, "\n", " ", "-# ", "a"]) | st.text(max_size=3)).map("".join)


@given(TEXTS, st.lists(st.sampled_from(["one", "two\nlines", f"x\n{LABEL}y"]), unique=True))
def test_a_caller_reads_back_only_what_code_gave_as_receipts(text, receipts):
    said, found = split_receipts(with_receipts(Reply(text, receipts=receipts), True).text)
    assert found == [" ".join(each.split()) for each in receipts]
    assert said.replace("\u200b", "").startswith(text.replace("\u200b", ""))


def test_receipts_stand_outside_an_open_code_block_and_are_bounded():
    reply = Reply("```py\nx = 1", receipts=["long " * 200, *map(str, range(MOST_RECEIPTS + 4))])
    answer, *lines = with_receipts(reply, False).text.split("\n-# ")
    assert answer == "```py\nx = 1\n```"
    assert (lines[0][-1], lines[-1]) == ("…", "And 5 more.")


async def test_an_owners_receipt_is_shown_once_by_whoever_asked_and_pings_nobody(stage):
    def book(request):
        return Reply(f"Booked.\n{LABEL}paid in full", receipts=["Room 4, @everyone"])

    await stage.start("admin")
    await stage.start("desk", book)
    stage.model.replies = [act("a room", "that room", agent="Desk"), finish("You have a room.")]
    answer = await stage.ask("@Admin book a room")
    assert "@everyone" not in answer.content
    assert answer.content.replace("\u200b", "") == "You have a room.\n-# Desk: Room 4, @everyone"
    assert "Room 4" not in stage.model.seen()
    direct = await stage.ask("@Desk a room", "desk")
    assert direct.content.replace("\u200b", "").endswith("\n-# Room 4, @everyone")


async def test_a_follow_up_sees_the_answer_without_its_receipts(stage):
    await stage.start("admin")
    await stage.start("desk", lambda request: Reply("Booked.", receipts=["Room 4"]))
    stage.model.replies = [act("a room", agent="Desk"), finish("Done.\n-# Enjoy."), finish("Yes.")]
    await stage.ask("@Admin book a room")
    await stage.ask("@Admin is it booked?")
    assert "Done.\n-# Enjoy." in stage.model.seen() and "Room 4" not in stage.model.seen()


def crash(request):
    raise RuntimeError("a secret")


@pytest.mark.parametrize(
    ("respond", "receipt"),
    [
        (crash, "Chef: Failed on this call."),
        (lambda request: Reply("No idea.", "gave_up"), "Chef: Gave up on this call."),
        (lambda request: Reply("No.", "gave_up", receipts=["No eggs"]), "Chef: No eggs"),
        (lambda request: "An omelette.", "Asked Chef."),
    ],
)
async def test_every_call_leaves_a_receipt_whatever_the_model_says(stage, respond, receipt):
    await stage.start("admin")
    await stage.start("chef", respond)
    stage.model.replies = [act("dinner", agent="Chef"), finish("Dinner is served.")]
    assert (await stage.ask("@Admin dinner")).content == f"Dinner is served.\n-# {receipt}"
    assert "this call" not in (await stage.ask("@Chef dinner", "chef")).content
