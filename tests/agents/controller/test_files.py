"""Documents: read whole or searched, kept with the conversation, and passed on."""

import time

import pytest

from parley.local import LOCAL_NAME
from parley.store.directory import DAY
from tests.support import documents
from tests.support.asking import attachment
from tests.support.scripted_model import act, finish

PLAN = ("plan.txt", b"The offsite is in Lisbon.")
FILLER = "The committee met and discussed the usual matters at some length.\n" * 20


def book():
    pages = [f"Minutes\n{FILLER}"] * 80
    pages[71] = f"{FILLER}The lighthouse keeper is paid 412 crowns."
    return attachment("book.pdf", documents.pdf(*pages))


@pytest.fixture(autouse=True)
def plain_answers(model):
    model.brain = lambda body: finish("Read.")


@pytest.fixture
def ask(desk):
    desk.configure(embedding_model="missing/model", openai_model=LOCAL_NAME)
    return desk.hire("controller")


@pytest.mark.parametrize("question", ["what does the lighthouse keeper earn?", "whats on page 72"])
async def test_a_long_file_is_searched_and_the_person_is_told_which_pages(ask, model, question):
    reply = await ask(question, files=[book()])
    assert "412 crowns" in model.seen() and "[page 72]" in model.seen()
    assert (
        "book.pdf is too long to read at once. I searched it, and read parts of: page 72"
        in reply.receipts[0]
    )


async def test_the_model_can_search_again_and_what_it_finds_is_not_kept(ask, model):
    model.replies = [act("lighthouse keeper", agent="Search")]
    reply = await ask("was verdient der Leuchtturmwärter?", files=[book()])
    assert "412 crowns" not in model.seen(0) and "412 crowns" in model.seen(1)
    assert "page 72" in reply.receipts[0] and "412" not in str(reply.transcript)


def marks():
    rows = (f"{n},Ann{n % 40} Lee{n // 40},{'AB'[n % 2]},{n % 97}" for n in range(2000))
    return attachment("marks.csv", "\n".join(["Id,Name,Group,Mark", *rows]).encode())


async def test_of_a_long_table_the_model_gets_only_the_first_rows(ask, model):
    reply = await ask("avg mark of group B?", files=[marks()])
    assert "Id,Name,Group,Mark" in model.seen() and model.seen().count(" Lee") == 4
    assert reply.receipts[0].endswith("lines 1-5.")


@pytest.mark.parametrize(
    ("question", "row"),
    [
        ("what mark did lee31 ann7 get", "1247,Ann7 Lee31,B,83"),
        ("who has id 1900?", "1900,Ann20 Lee47,A,57"),
        ("mark of Ann12 Lee0", "12,Ann12 Lee0,A,12"),
    ],
)
async def test_a_question_about_one_row_gets_that_row(ask, model, question, row):
    await ask(question, files=[marks()])
    assert row in model.seen()


async def test_a_short_file_is_whole_beside_a_long_one(ask, model):
    reply = await ask("compare", files=[book(), attachment(*PLAN)])
    assert "Lisbon" in model.seen() and "plan.txt" not in str(reply.receipts)


async def test_a_scan_goes_only_to_a_model_that_can_see(ask, desk, model):
    files = [attachment("scan.pdf", documents.scan())]
    assert "scan.pdf: it has no text" in (await ask("read it", files=files)).receipts[0]
    assert "scan.pdf: it has no text" in model.seen()
    reply = await desk.hire("controller", model="gpt-4o")("read it", files=files)
    _, picture = model.requests[-1]["messages"][1]["content"]
    assert (reply.text, picture["image_url"]["url"][:15]) == ("Read.", "data:image/jpeg")


async def test_files_stay_through_many_follow_ups_and_a_restart(stage, model):
    await stage.start("admin")
    await stage.ask("@Admin", uploads=[PLAN])
    await stage.ask("@Admin and this", uploads=[("budget.pdf", documents.pdf("Rent is 900"))])
    for number in range(5):
        await stage.ask(f"@Admin question {number}")
    await stage.stop("admin")
    await stage.start("admin")
    await stage.ask("@Admin which city, and what rent?")
    assert "Lisbon" in model.seen() and "Rent is 900" in model.seen()


@pytest.mark.parametrize("how", ["forgotten", "expired", "deleted"])
async def test_a_file_goes_with_its_owners_data_or_its_message(stage, model, how):
    await stage.start("admin")
    attached = stage.ada.say(stage.channel, "@Admin read this", uploads=[PLAN])
    answer = await stage.ask(
        "@Admin where?", person=stage.bob, reply_to=(await stage.answer(attached)).id
    )
    assert "Lisbon" in model.seen()
    if how == "forgotten":
        await stage.store.forget(stage.ada.user.id)
    elif how == "expired":
        [record] = await stage.store.history.records(1, attached.id)
        await stage.store.history.expire((time.time() - record.finished_at) / DAY)
        await stage.stop("admin")  # so short a retention has removed its listing too
        await stage.start("admin")
    else:
        stage.playground.messages.delete(stage.ada.user, stage.channel, attached.id)
    last = await stage.ask("@Admin where again?", person=stage.bob, reply_to=answer.id)
    assert "Lisbon" not in model.seen()
    assert "Attach it again" in last.content and "Attach it again" in model.seen()


async def test_a_file_is_passed_to_another_agent_but_to_wolfram_only_by_name(stage, model):
    async def names(request):
        return str([(file.name, await file.read()) for file in request.files])

    await stage.start("admin")
    await stage.start("editor", names)
    await stage.start("wolfram", names)

    async def passed(action, **options):
        model.replies = [action]
        answer = await stage.ask("@Admin go", **options)
        return (await stage.transcript(answer))["Actions"][0]["ActionOutput"]

    assert await passed(act("proofread", agent="Editor"), uploads=[PLAN]) == str([PLAN])
    assert await passed(act("say hello", agent="Editor")) == "[]"
    assert await passed(act("shorten Plan.txt", agent="Editor")) == str([PLAN])
    assert await passed(act("2+2"), uploads=[PLAN]) == "[]"


async def test_a_follow_up_gets_fewer_passages_but_still_the_best(stage, model):
    stage.configure(embedding_model="missing/model", openai_model=LOCAL_NAME)
    await stage.start("admin")
    await stage.ask("@Admin what is this?", uploads=[("book.pdf", await book().read())])
    await stage.ask("@Admin what does the lighthouse keeper earn?")
    assert "412 crowns" in model.seen()
    assert model.seen().count("The committee") < model.seen(0).count("The committee")
