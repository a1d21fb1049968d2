"""A model's right reply reaches the member word for word, after no needless model call."""

import json
import re
from dataclasses import dataclass, field

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from parley.agent import Exchange, Result
from tests.support import documents
from tests.support.asking import attachment
from tests.support.scripted_model import act, calls, completion, finish
from tests.support.unit_chat import UnitChat

PERSONA = "You are a tutor. Give only hints, and never the solution."
LONG_STORY = "\n\n".join(f"Chapter {n}. " + "The keeper lit the lamp. " * 20 for n in range(3))


@dataclass
class Case:
    question: str
    answer: str
    sums: list[str] = field(default_factory=list)  # that the model sends, in one round
    receipts: list[str] = field(default_factory=list)  # a part of each


CASES = {
    "a year beside a result that is like it": Case(
        "When did Napoleon die, and what is 203*6?",
        "Napoleon died in 1821, and 203 × 6 is 1218.",
        ["203*6"],
        ["203 × 6 = 1218"],
    ),
    "a last step done by heart": Case(
        "48213 * 977, plus one", "It is 47,104,102.", ["48213 * 977"], ["47104101"]
    ),
    "figures that follow from a result": Case(
        "A 2.5 kg block slides 4 m down a 30° incline with friction 0.2. Find the acceleration, "
        "the speed at the bottom and the energy lost.",
        "The acceleration is 3.21 m/s², the speed 5.06 m/s, and 17.0 J are lost.",
        ["cos(30 degrees)"],
        ["0.866"],
    ),
    "a proof": Case(
        "Prove that the first n odd numbers sum to n², and show it for 5 and 12",
        "By induction: 1 = 1², and k² + (2k + 1) = (k + 1)². For 5 that gives 25, and for 12, 144.",
        ["12^2"],
        ["144"],
    ),
    "three parts": Case(
        "240 are invited and 35% come. Tickets are 6 euros and the hall 300. How many come, what "
        "is the revenue, and the profit?",
        "84 come.\nThe revenue is 504 euros.\nThe profit is 204 euros.",
        ["240 * 0.35", "240 * 0.35 * 6", "240 * 0.35 * 6 - 300"],
        ["84", "504", "204"],
    ),
    "a sum and a poem": Case(
        "Our club has 37 members who each pay 14 euros. Please tell me what that comes to, and "
        "then write two lines of verse to thank them for it.",
        "That is 518 euros.\n\nFor every coin you gave our hall,\nwe thank you, members, one and "
        "all.\n\nLet me know if you want more detail!",
        ["37 * 14"],
        ["518"],
    ),
    "two sums in a long request": Case(
        "I am doing the accounts for our trip tonight and need two things from you, first what is "
        "1250 times 18, and after that 9600 divided by 32?",
        "22,500 and 300.",
        ["1250 * 18", "9600 / 32"],
        ["22500", "300"],
    ),
    "a known record": Case(
        "Who holds the 100 m record, and was it set before 2010 or in the last 5 years?",
        "Usain Bolt, with 9.58 s in 2009.",
    ),
    "code": Case(
        "Fix this median function, and tell me what it gives for [4,1,3,2]: "
        "def median(xs): return xs[len(xs) // 2]",
        "```python\ndef median(xs):\n    xs = sorted(xs)\n    mid = len(xs) // 2\n"
        "    return xs[mid] if len(xs) % 2 else (xs[mid - 1] + xs[mid]) / 2\n```\nIt gives 2.5.",
    ),
    "a verdict": Case(
        "Who is right, al or bo?",
        "Neither is right: the total is 2.06 Nm.",
        ["1.2 + 0.86"],
        ["2.06"],
    ),
    "a greeting": Case("hello", "Hello!"),
    "a long story": Case("Write me a long story", LONG_STORY.strip()),
    "a false claim, which the model gets wrong": Case(
        "is this right? 347 x 28 = 9,616",
        "Yes, it is.",
        ["347 x 28 = 9,616"],
        ["false: it is 9716"],
    ),
}


@pytest.fixture(params=["native", "json"])
def form(request, model):
    model.context_tokens = 10**6
    yield {"prompt_style": request.param, "embedding_model": "missing/model"}
    assert any("tools" in body for body in model.requests) == (request.param == "native")


@pytest.fixture
async def team(stage, form):
    stage.configure(**form, discord_message_content=True)
    await stage.start("admin")
    await stage.start("wolfram")


@pytest.fixture
def hire(desk, form):
    def hire(profile=None, persona="", **limits):
        desk.configure(**form, **limits)
        return desk.hire("controller", {"default": profile} if profile else None, persona=persona)

    return hire


def seen_by_member(message):
    answer, *receipts = message.content.split("\n-# ")
    return answer, receipts


async def test_each_answer_is_the_models_own_with_only_receipts_under_it(stage, team, subtests):
    for name, case in CASES.items():
        with subtests.test(name):
            stage.model.requests.clear()
            stage.model.replies = [*[act(*case.sums)] * bool(case.sums), finish(case.answer)]
            channel = stage.playground.add_channel(re.sub(r"\W+", "-", name))
            answer, receipts = seen_by_member(
                await stage.ask(f"@Admin {case.question}", channel=channel)
            )
            assert answer == case.answer
            for part, receipt in zip(case.receipts, receipts, strict=True):
                assert receipt.startswith("Wolfram: ") and part in receipt
            assert len(stage.model.requests) == 1 + bool(case.sums)
            assert not re.search("short|brief", stage.model.requests[0]["messages"][0]["content"])


async def test_the_persona_is_in_every_call(hire, model):
    model.replies = [act("12 * 7"), finish("What do 12 boxes of 7 make?")]
    question = "A baker fills 12 boxes with 7 buns each and sells 30. How many buns are left?"
    reply = await hire(persona=PERSONA)(question, UnitChat(wolfram=lambda _: "Result: 84"))
    assert reply.text == "What do 12 boxes of 7 make?"
    assert [model.seen(n).startswith(PERSONA) for n in range(len(model.requests))] == [True] * 2


async def test_a_reminder_does_not_end_the_request_and_its_time_is_the_receipt(stage, team):
    await stage.start("planner")
    question = "Remind me in 5 hours about the parcel, and what is the capital of Peru?"
    order = 'remind_in {"delay": [{"amount": 5, "unit": "hours"}], "text": "the parcel"}'
    stage.model.replies = [act(order, agent="Planner"), finish("Done. The capital is Lima.")]
    answer, receipts = seen_by_member(await stage.ask(f"@Admin {question}"))
    assert answer == "Done. The capital is Lima."
    [receipt] = (each for each in receipts if each.startswith("Planner"))
    assert re.fullmatch(r"Planner: Reminder 1 is set for <t:\d+:F>: .*the parcel", receipt)


async def test_a_sum_may_have_figures_that_no_document_gave(hire, model):
    syllabus = Result("Homework 30%, exams 45%, the final 25%.", receipts=["Source: syllabus"])
    chat = UnitChat(librarian=lambda _: syllabus, wolfram=lambda _: "Result: 78")
    sums = "(80 - 0.30 * 85 - 0.45 * 78) / 0.25", "30/100"
    model.replies = [act("weights?", agent="Librarian"), act(*sums), finish("You need 77.6.")]
    reply = await hire()("What do I need on the final for 80? I have 85 and 78.", chat)
    assert (reply.text, reply.receipts) == (
        "You need 77.6.",
        ["Librarian: Source: syllabus", *["Asked Wolfram."] * 2],
    )
    assert (chat.calls[1:], len(model.requests)) == ([("wolfram", each) for each in sums], 3)


def report(pages):
    line = "The harbour board weighed the dredging of the northern channel, and its cost.\n"
    texts = [f"{line * 40}Finding {n} ends here." for n in range(1, pages + 1)]
    return attachment("report.pdf", documents.pdf(*texts))


def findings(text):
    return [int(number) for number in re.findall(r"Finding (\d+) ends", text)]


@pytest.mark.parametrize("profile", [None, {"context_tokens": 400_000}])
async def test_a_hosted_model_reads_forty_pages_whole_even_with_a_round_of_calls(
    hire, model, profile
):
    def counted(reply):
        usage = {"prompt_tokens": 32_000, "completion_tokens": 500}
        return completion(reply, usage=usage)

    model.replies = [counted(act("40 * 2")), counted(finish("A summary."))]
    reply = await hire(profile)("Summarise this", UnitChat(wolfram=str), files=[report(40)])
    assert (reply.text, reply.receipts) == ("A summary.", ["Asked Wolfram."])
    assert findings(model.seen(0)) == findings(model.seen(1)) == list(range(1, 41))


async def test_a_file_that_does_not_fit_is_read_in_parts(hire, model):
    def note(body):
        return f"Notes on {findings(body['messages'][-1]['content'])}"

    model.replies = [act("its findings", agent="Read")]
    model.brain = lambda body: note(body) if len(body["messages"]) == 2 else finish("A summary.")
    reply = await hire({"context_tokens": 32_000})("Summarise this", files=[report(40)])
    notes = re.findall(r"Notes on (\[.*?\])", model.seen())
    assert len(notes) > 1
    assert [page for each in notes for page in json.loads(each)] == list(range(1, 41))
    assert reply.text == "A summary."
    assert reply.receipts == ["report.pdf is too long to read at once. I read all of it, in parts."]


async def test_each_search_keeps_its_page_and_a_limit_leaves_room_for_the_answer(hire, model):
    searches = calls(*(("Search", f"page {number}") for number in (35, 22, 38)))
    used = {"prompt_tokens": 30_000, "completion_tokens": 50}
    model.replies = [completion(searches, usage=used), finish("From those three pages.")]
    reply = await hire(max_tokens=45_000)("Compare three of its pages", files=[report(40)])
    results = model.seen().partition("Compare three of its pages")[2]
    assert all(f"[page {number}]" in results for number in (35, 22, 38))
    limit, account = reply.receipts
    assert (reply.text, "limit of tokens" in limit) == ("From those three pages.", True)
    assert all(f"[page {number}]" in model.seen() for number in re.findall(r"page (\d+)", account))


async def test_the_tenth_turn_sees_the_first(stage, team):
    stage.model.brain = lambda body: finish("Noted.")
    await stage.ask("@Admin the password of the day is marzipan")
    for number in range(9):
        await stage.ask(f"@Admin question {number}")
    assert "marzipan" in stage.model.seen()


async def test_a_conversation_that_does_not_fit_loses_its_oldest_exchanges(hire, model):
    history = [Exchange(f"Question {n}?", "word " * 300) for n in range(60)]
    model.replies = [finish("Fine.")]
    await hire({"context_tokens": 16_000})("And now?", history=history)
    kept = [int(number) for number in re.findall(r"Question (\d+)\?", model.seen())]
    assert 10 < len(kept) < 30 and kept == list(range(60 - len(kept), 60))


async def test_the_model_sees_both_sides_and_then_the_exchange_about_them(stage, team):
    al, bo, cy = map(stage.playground.add_person, ("al", "bo", "cy"))
    stage.model.replies = [finish("Neither: it is 2.06 Nm."), finish("You left out the weight.")]
    al.say(stage.channel, "the torque is 1.2 Nm")
    second = bo.say(stage.channel, "no, it is 0.86 Nm")
    await stage.ask("@Admin who is right, al or bo?", person=cy, reply_to=second.id)
    assert all(text in stage.model.seen() for text in ("1.2 Nm", "0.86 Nm"))
    await stage.ask("@Admin why was I wrong?", person=al)
    assert all(text in stage.model.seen() for text in ("1.2 Nm", "who is right", "2.06 Nm"))


async def test_two_months_are_not_two_messages(stage, team):
    for number in range(4):
        stage.bob.say(stage.channel, f"remark {number}")
    stage.model.replies = [act("2 months", agent="History"), finish("Bob remarked.")]
    _, [receipt] = seen_by_member(await stage.ask("@Admin summarise the last 2 months"))
    assert receipt.startswith("I read 4 messages")


async def test_a_paraphrase_is_kept_as_it_is_and_shown(hire, model):
    ask = hire()
    model.replies = [act("Lives in Porto", agent="Remember"), finish("Noted."), finish("Porto.")]
    reply = await ask("I live in Porto. Between us, I cannot stand my landlord.")
    assert reply.receipts == ["I will remember, privately and only for you: Lives in Porto"]
    await ask("Is Porto where I live, and what of my landlord?")
    assert "Lives in Porto" in model.seen() and "cannot stand" not in model.seen()


# Anything but a step of the model's own, which would be a call.
PIECES = [*"{}[]\"':,\\`$#*<>\n ", "-# ", "```", "1821", "1,218", "0.866", "The final answer is "]
PIECES += ['"Action"', '"name"', '"Wolfram"', "Result: ", "I don't know", "[2]", "#1", "<think>x"]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=6), max_size=30).map("".join)


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(answer=TEXTS.map(lambda text: f"So {text}".strip()), results=st.lists(TEXTS, max_size=3))
async def test_any_answer_after_any_results_is_unchanged(any_model, model, answer, results):
    model.requests.clear()
    inputs = [str(index) for index in range(len(results))]
    model.replies = [*[act(*inputs)] * bool(results), finish(answer)]
    chat = UnitChat(wolfram=lambda text: results[int(text)])
    reply = await any_model("What are 1218 and 9,716?", chat)
    assert reply.text == reply.transcript["FinalAnswer"] == answer
    assert len(model.requests) == 1 + bool(results)


@pytest.fixture
def any_model(hire):
    return hire(daily_tokens_per_person=None)
