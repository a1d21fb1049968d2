import csv
import io
import re
import time
from functools import partial

import aiohttp

from agents.librarian.saved_answers import SavedAnswers
from agents.planner.diary import Diary, Plan
from parley.budget import Budget
from parley.people import Asker, Place
from parley.replies import Reply
from parley.reports.report import read_report
from parley.reports.text import duration, tally_of
from parley.store.activity import Scope
from parley.store.directory import Instance
from parley.store.runs import Run
from parley_cli.console import changes, requests
from parley_cli.console.pages import period_of
from parley_cli.console.timeline import Call, read_timeline
from tests.support.feedback import asked
from tests.support.made_up_week import made_up_week

ADA, HERE, DM = Asker(1, "ada"), Place(10, 5), Place(None, 6)


async def begin(store, id, bot="admin", depth=0, place=HERE):
    run = Run(bot, id, "admin 1", depth, "teammate" if depth else "person", 1, place.server_id, 5)
    await store.chains.start(run.chain_id, ADA, place)
    return run, await store.runs.claim(run, "me")


async def end(store, run, question, reply):
    await store.database.transact(partial(store.runs.record_reply, run, question, [], reply))
    await store.runs.close(run, [])


def action(tool, input, thought="Ask.", output=""):
    return {"Thoughts": thought, "Action": tool, "ActionInput": input, "ActionOutput": output}


async def test_a_page_with_nothing_in_it_says_what_to_do_next(owner):
    for path, advice in {
        "/": "Start the team with",
        "/requests": "Mention a bot",
        "/requests?search=x": "clear the filters",
        "/usage": "Choose a longer period",
        "/reminders": "@Planner remind me",
        "/desk": "parley invite",
        "/desk?server=5": "save an answer",
        "/desk/votes?server=5": "use the buttons",
        "/desk/answers?server=5": "Add one below",
        "/desk/library?server=5": "Upload a document",
    }.items():
        assert advice in await owner.get(path)


async def test_a_timeline_puts_each_call_under_the_agent_that_made_it(settings, store):
    async def think(run, journal):
        chain = await store.chains.get(run.chain_id)
        budget = Budget(settings, store, chain, 60, run.depth, journal, run.bot)
        await budget.settle(await budget.reserve(9, 9, model="m"), run.message_id, 0)

    await think(*(admin := await begin(store, 1)))
    await think(*admin)
    first, second = await begin(store, 2, "poet", 1), await begin(store, 3, "poet", 1)
    await think(*first)
    await end(store, (await begin(store, 4, "scout", 2))[0], "rhymes", Reply("None.", "failed"))
    poem = Reply("Ode.\n-# Receipt: 4 lines", transcript={"Actions": [action("Scout", "rhymes")]})
    await end(store, first[0], "an ode", poem)
    await end(store, second[0], "a haiku", Reply("Haiku.", transcript={"Actions": 7}))
    await think(*admin)
    actions = [
        action("Remember", "x", "Note."),
        action("Poet", "a haiku"),
        action("Poet", "an ode"),
    ]
    transcript = {"Actions": actions, "FinalAnswer": "Done.\n-# the model's"}
    answer = Reply("Done.\n-# the model's\n-# Poet: 4 lines", transcript=transcript)
    await end(store, admin[0], "poems", answer)

    def outline(turn):
        return [
            (step.turn.answer, outline(step.turn)) if getattr(step, "turn", None)
            else step.tool if isinstance(step, Call) else step.tokens
            for step in turn.steps
        ]  # fmt: skip

    turn = await read_timeline(store, await store.history.records(9, 4))
    assert outline(turn) == [1, "Remember", 1, ("Haiku.", []), ("Ode.", [2, ("None.", [])]), 1]
    assert (turn.answer, turn.receipts) == ("Done.\n-# the model's", ["Poet: 4 lines"])
    assert turn.steps[4].turn.receipts == ["4 lines"]


async def test_the_words_of_a_dm_are_on_no_page(owner, store):
    run, _ = await begin(store, 1, place=DM)
    transcript = {"Actions": [action("Remember", *["private"] * 3)], "FinalThought": "private"}
    await end(store, run, "private", Reply("private\n-# private", "failed", transcript=transcript))
    await store.votes.cast("admin", 1, ADA.id, False, Place(None, 5))
    assert await store.votes.explain("admin", 1, ADA.id, "private")
    plan = Plan(ADA.id, None, 6, 6, "private", "", "", "", int(time.time()) + 60)
    await store.database.transact(lambda c: Diary(store.backend, "planner").add(c, plan, 9))
    for path in ("/", "/requests", "/requests/1", "/reminders"):
        page = await owner.get(path)
        assert "Its words are hidden" in page
        assert "private" not in page
    assert "No request matches" in await owner.get("/requests", search="priv")
    await owner.post("/requests/1/correction", 404, questions="a", answer="b")


async def test_the_overview_has_each_agents_queue_and_the_spending(owner, settings, store):
    for id in (1, 2, 3):
        run, journal = await begin(store, id)
    await store.directory.heartbeat(Instance("admin"), "online", queued=2)
    budget = Budget(settings, store, await store.chains.get(run.chain_id), 60, 0, journal, "admin")
    await budget.reserve(1000, 234)
    page = " ".join(re.sub("<.*?>", " ", await owner.get("/")).split())
    assert "Admin 1 at work, 2 waiting Online W Wolfram Offline" in page
    assert (
        "The whole team 1,234 tokens of 5,000,000 Server 10 1,234 tokens of 2,000,000 ada" in page
    )


async def test_usage_and_the_pages_of_requests_agree_with_the_store(
    owner, settings, store, monkeypatch
):
    expected = await made_up_week(settings, store, requests=14)
    rows = list(csv.DictReader(io.StringIO(await owner.get("/usage.csv", by="agent"))))
    assert sum(int(row["tokens"]) for row in rows if row["agent"] == "admin") == expected["admin"]
    for by in ("day", "server", "member", "agent", "model"):
        page = await owner.get("/usage", by=by, period="all")
        assert f"<dd>{sum(int(row['tokens']) for row in rows):,}</dd>" in page
    full = await read_report(store, Scope(store.backend), period_of("7 days"))
    for by in ("agent", "model"):  # whose tables need more than the requests
        page = await owner.get("/usage", by=by)
        for tally in (tally_of(row.figures, by) for row in full.rows(by)):
            assert f"<td>{tally.count}</td><td>{tally.failed}</td>" in page
            assert f"<td>{duration(tally.wait(50))}</td>" in page
    assert "I cannot read that period" in await owner.get("/usage", 400, period="soon")

    monkeypatch.setattr(requests, "PAGE", 4)
    seen, onward = [], ["/requests?period=30+days"]
    while onward:
        page = await owner.get(onward[0].replace("&amp;", "&"))
        seen += map(int, re.findall(r'href="/requests/(\d+)', page))
        onward = re.findall(r'href="(.*?)">Older', page)
    assert sorted(seen) == [*range(1, 15)]


async def test_servers_go_by_their_names_and_namesakes_by_their_ids_too(owner, settings, store):
    await made_up_week(settings, store, servers=(10, 20, 30, 40), requests=12)
    await store.servers.note_names({10: "=<b>Chess", 20: "Go", 30: "Go"})
    options = re.findall(r'<option value="(\d+)" \w*>(.*?)<', await owner.get("/desk"))
    names = {"10": "=&lt;b&gt;Chess", "20": "Go 20", "30": "Go 30", "40": "Server 40"}
    assert dict(options) == names
    usage = await owner.get("/usage", by="server")
    assert all(name in usage for name in names.values())
    assert "Chess" not in await owner.get("/usage.csv", by="server")


async def test_the_log_of_changes_goes_back_page_by_page(owner, monkeypatch):
    monkeypatch.setattr(changes, "PAGE", 1)
    await owner.sign_in()
    assert "/changes?page=2" in await owner.get("/changes")
    older = await owner.get("/changes", page=2)
    assert ("Signed in" in older, "Older changes" in older) == (True, False)


async def test_gaps_and_saved_answers_are_edited_within_their_server(owner, store):
    for question in ("When is lunch?", "Where is the gym?"):
        await asked(store, question, place=HERE)
    [gym, lunch], _ = await store.gaps.listed(10, 5)
    saved, answer = SavedAnswers(store, 10), f"/desk/gaps/{lunch.id}/answer?server=10"
    assert "lunch?!" in await owner.post(answer, 400, questions="lunch?!", answer=" ")
    await owner.post(answer, questions="lunch?\r\nfood?", answer="Noon.")
    assert "At one." in await owner.post(answer, 409, questions="lunch?", answer="At one.")
    await owner.post(f"/desk/gaps/{gym.id}/dismiss?server=11", 404)
    assert "There are no gaps" in await owner.post(f"/desk/gaps/{gym.id}/dismiss?server=10")

    [one] = await saved.listed()
    await owner.post(f"/desk/answers/{one.id}?server=11", 400, questions="x", answer="y")
    await owner.post(f"/desk/answers/{one.id}/remove?server=11", 404)
    await owner.post(f"/desk/answers/{one.id}?server=10", questions="food?", answer="At 12.")
    assert [(a.questions, a.text) for a in await saved.listed()] == [(["food?"], "At 12.")]
    assert "At 12." not in await owner.get("/desk/answers", search="gym")
    await owner.post(f"/desk/answers/{one.id}/remove?server=10")
    assert await saved.listed() == []
    log = await owner.get("/changes")
    assert all(each in log for each in ("for gap", "Dismissed gap", "Removed saved answer"))


async def test_a_file_that_cannot_be_added_is_named(owner):
    async def upload(name, data):
        form = aiohttp.FormData()
        form.add_field("file", io.BytesIO(data), filename=name)
        url, headers = f"{owner.origin}/desk/library/upload?server=5", {"Origin": owner.origin}
        return await (await owner.http.post(url, data=form, headers=headers)).text()

    assert "Save it as .docx" in await upload("rules.doc", b"x")
    assert "it has no text" in await upload("rules.txt", b"")
    assert "That is too large" in await upload("rules.txt", bytes(owner.app._client_max_size + 1))
