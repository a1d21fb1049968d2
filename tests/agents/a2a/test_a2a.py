import asyncio
import subprocess
import sys

import pytest
from a2a.types import Part
from starlette.responses import JSONResponse, Response

from agents import a2a, forget_everywhere
from agents.a2a import errand, remote
from parley.agent import Exchange
from parley.errors import LimitReached
from parley.people import Asker
from parley.roster import Entry
from tests.support.a2a_server import Travel
from tests.support.asgi import serving
from tests.support.asking import attachment
from tests.support.postgres import free_port
from tests.support.scripted_model import act, finish
from tests.support.unit_chat import ADA, UnitChat
from tests.support.waiting import until
from tests.support.website import Website

KEY = "a-key-that-is-long-enough"


@pytest.fixture
def travel():
    return Travel()


@pytest.fixture
async def url(travel):
    async with serving(travel.app) as url:
        yield url


@pytest.mark.parametrize(
    ("binding", "version"), [("JSONRPC", "1.0"), ("HTTP+JSON", "1.0"), ("JSONRPC", "0.3")]
)
async def test_a_question_goes_to_the_person_and_their_answer_ends_the_task(
    desk, travel, binding, version
):
    travel.binding, travel.version = binding, version
    async with serving(travel.app) as url:
        ask = desk.hire("a2a", url=url)
        asked = await ask("book a train", files=[attachment("pass.pdf", b"%PDF")])
        assert (asked.text, asked.status) == ("Which day?", "answered")
        assert (await ask("Monday", asker=Asker(2, "bob"))).text == "The 9:05 is best."
        reply = await desk.hire("a2a", url=url)("Friday")  # as after a restart
    assert reply.text == "Booked for Friday.\n\nseat: 42"
    assert [file.name for file in reply.files] == ["map.png"]
    sent = travel.messages[0].parts[1]
    assert (sent.raw, sent.filename, sent.media_type) == (b"%PDF", "pass.pdf", "application/pdf")


async def test_an_answer_that_did_not_arrive_can_be_given_again(desk, travel, url):
    ask = desk.hire("a2a", url=url)
    await ask("book")
    travel.fault = Response(status_code=503)
    assert "is not answering" in (await ask("Friday")).text
    travel.fault = None
    assert "I sent nothing" in (await ask("Friday", files=[attachment("a", size=2**30)])).text
    assert (await ask("Friday")).text.startswith("Booked for Friday.")


async def test_a_question_that_the_agent_has_lost_is_dropped(desk, travel):
    async with serving(travel.app, port := free_port()) as url:
        await (ask := desk.hire("a2a", url=url))("book")
    async with serving(Travel().app, port):
        assert "has lost that task" in (await ask("Friday")).text
        assert (await ask("trains?")).text == "The 9:05 is best."


async def test_a_draft_follows_the_task_and_what_it_has_written(desk, travel, url):
    drafts = [str]
    asking = asyncio.create_task(desk.hire("a2a", url=url)("search", show_draft=drafts.append))
    await until(lambda: drafts[-1]() == "Looking at timetables")
    await travel.task.add_artifact([Part(text="Not the 8:05.")])
    await until(lambda: drafts[-1]() == "Not the 8:05.\n\nLooking at timetables")
    travel.may_end.set()
    await asking


async def test_progress_through_admin_is_posted_to_the_end_of_a_long_task(
    stage, model, travel, url, monkeypatch
):
    def in_the_thread():
        return [each.content for each in stage.posted("travel") if each.channel_id == question.id]

    monkeypatch.setattr(errand, "FIRST_NOTES", 1)
    monkeypatch.setattr(errand, "NOTE_EVERY", 0.2)
    await stage.start("admin")
    await stage.start("travel", kind="a2a", url=url)
    model.replies = [act("search", agent="Travel"), finish("Take the 9:05.")]
    question = stage.ada.say(stage.channel, "@Admin trains to Oslo?")
    await until(in_the_thread)
    await travel.task.start_work(travel.task.new_agent_message([Part(text="Comparing fares")]))
    await until(lambda: in_the_thread() == ["Looking at timetables", "Comparing fares"])
    travel.may_end.set()
    assert (await stage.answer(question)).content.startswith("Take the 9:05.")


async def test_a_conversation_goes_on_until_it_is_reset_or_forgotten(desk, travel, url):
    ask, follow_up = desk.hire("a2a", url=url), {"history": [Exchange("trains?", "9:05")]}
    await ask("trains?")
    await ask("later?", **follow_up)
    await ask("ferries?")
    await forget_everywhere(desk.store, ADA.id)
    await ask("later?", **follow_up)
    first, second, *others = (message.context_id for message in travel.messages)
    assert (first, len({first, *others})) == (second, 3)


async def test_each_way_that_a_task_can_end_is_told_as_it_is(desk, travel, url):
    ask = desk.hire("a2a", url=f"{url}/.well-known/agent-card.json")
    for state, status, words in [
        ("FAILED", "failed", "failed"),
        ("REJECTED", "gave_up", "declined"),
        ("AUTH_REQUIRED", "gave_up", "sign-in"),
    ]:
        reply = await ask(f"end {state}")
        assert (reply.text, reply.status, words in reply.receipts[0]) == ("Sorry.", status, True)
    await ask("book")
    assert (await ask("Stop!")).status == "stopped"
    await until(lambda: len(travel.cancelled) == 2)


async def test_the_key_is_never_shown_and_a_bad_reply_gets_a_plain_message(
    desk, travel, url, monkeypatch
):
    monkeypatch.setenv("KEY", KEY)
    monkeypatch.setattr(remote, "LARGEST_REPLY", 2**20)
    ask = desk.hire("a2a", url=url, headers={"Authorization": "Bearer ${KEY}"})
    assert (await ask(f"echo {KEY}")).text == "[key]"
    assert set(travel.keys) == {f"Bearer {KEY}".encode()}
    error = {"jsonrpc": "2.0", "id": 1, "error": {"code": -32602, "message": f"Not {KEY}"}}
    for travel.fault, words in [
        (Response(status_code=401), "My owner has to"),
        (Response(status_code=503), "is not answering"),
        (Response("<html>"), "is not answering"),
        (JSONResponse(error), "refused: Not [key]"),
        (JSONResponse({"jsonrpc": "2.0", "id": 1, "result": {"task": 3}}), "agent"),
        (JSONResponse([]), "agent"),
        (Response(" " * 2**21), "larger than 1 MiB"),
    ]:
        reply = await ask("trains?")
        assert (reply.status, words in reply.text) == ("failed", True), reply.text


async def test_its_addresses_go_through_the_guard(desk, travel, url):
    desk.configure(public_web=True)
    async with Website() as site:
        elsewhere = site.add("/secret", text="private")
        reply = await desk.hire("a2a", url=url)(f"fetch {url}/ticket {elsewhere}")
        assert [file.data for file in reply.files] == [b"a ticket"]
        assert "number 2: it is not at a public address" in reply.receipts[1]
        (pointing := Travel()).address = site.url
        async with serving(pointing.app) as other:
            assert "My owner has to" in (await desk.hire("a2a", url=other)("trains?")).text
        assert not site.requests
        reply = await desk.hire("a2a", url=url, allow_hosts=site.host)(f"fetch {elsewhere}")
        assert reply.files[0].data == b"private"


@pytest.mark.parametrize("text", ["search", "dawdle"])
async def test_a_task_that_takes_too_long_is_cancelled(desk, travel, url, text):
    ask = desk.hire("a2a", url=url)
    await ask("echo ready")
    with pytest.raises(LimitReached):
        await ask(text, seconds=1)
    travel.may_begin.set()
    await until(lambda: travel.cancelled)


async def test_a_task_that_the_agent_loses_in_its_own_restart_is_reported(desk, travel):
    port, chat = free_port(), UnitChat()
    async with serving(travel.app, port) as url:
        asking = asyncio.create_task(desk.hire("a2a", url=url)("search", chat))
        await until(lambda: chat.said == ["Looking at timetables"])
    async with serving(Travel().app, port):
        assert "has lost that task" in (await asking).text


async def test_admin_learns_of_it_from_its_card_and_cannot_answer_for_the_person(
    stage, model, travel, url
):
    await stage.start("admin")
    await stage.start("travel", kind="a2a", url=url)
    model.replies = [act("book", agent="Travel"), act("Monday", agent="Travel"), finish("When?")]
    answer = await stage.ask("@Admin get me to Oslo")
    assert "book a train to Oslo" in str(model.requests[0]["tools"])
    assert "Its question is for ada" in model.seen()
    assert "-# Travel: An outside agent waits for your answer." in answer.content
    model.replies = [act("Friday", agent="Travel"), finish("Booked.")]
    answer = await stage.ask("@Admin fri")
    assert ("Booked for Friday." in model.seen(), len(travel.messages)) == (True, 2)
    assert answer.attachments[0].filename == "map.png"


async def test_a_restart_finds_the_task_again_and_a_stop_cancels_it(stage, travel, url):
    def is_shown():
        return any("Looking at timetables" in each.content for each in stage.posted("travel"))

    await stage.start("travel", kind="a2a", url=url)
    question = stage.ada.say(stage.channel, "@Travel search")
    await until(is_shown)
    await stage.stop("travel")
    await stage.start("travel", kind="a2a", url=url)
    travel.may_end.set()
    assert (await stage.answer(question, "travel")).content.startswith("The 9:05 is best.")
    assert (len(travel.messages), travel.cancelled) == (1, [])

    travel.may_end.clear()
    question = stage.ada.say(stage.channel, "@Travel search")
    await until(is_shown)
    stage.ada.say(stage.channel, "@Travel stop")
    assert (await stage.outcome(question, "travel")).status == "stopped"
    await until(lambda: travel.cancelled)


async def test_a_request_that_a_restart_cut_off_is_not_sent_again_unasked(stage, travel, url):
    await stage.start("travel", kind="a2a", url=url)
    stage.ada.say(stage.channel, "@Travel dawdle")
    await until(lambda: travel.messages)
    await stage.stop("travel")
    await stage.start("travel", kind="a2a", url=url)
    await until(lambda: any("send this again?" in each.content for each in stage.posted("travel")))
    assert len(travel.messages) == 1


async def test_an_agent_that_is_down_at_first_is_described_once_it_is_up(
    stage, travel, monkeypatch
):
    async def is_described():
        [listing] = await stage.store.directory.listings()
        return listing.description == "Plans trips. Skills: Trains." and listing.examples

    monkeypatch.setattr(a2a, "CARD_RETRY", 0.1)
    monkeypatch.setattr("tests.support.stage.Entry", lambda description, **rest: Entry(**rest))
    await stage.start("travel", kind="a2a", url=f"http://127.0.0.1:{(port := free_port())}")
    assert "is not answering" in (await stage.ask("@Travel trains?", "travel")).content
    async with serving(travel.app, port):
        assert await until(is_described) == [{"request": "book a train to Oslo"}]


def test_a_bot_of_another_kind_loads_none_of_the_sdks():
    code = "import sys, agents.kinds as k; k.all_tables(); print({'a2a', 'mcp'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
