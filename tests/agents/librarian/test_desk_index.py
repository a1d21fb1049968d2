from agents.librarian.desk_index import DeskIndex
from agents.librarian.saved_answers import OWNER, Draft, SavedAnswers
from agents.librarian.tables import TABLES
from parley.people import Place
from parley.store.database import connect, url_of
from tests.support.feedback import asked


async def test_gaps_are_grouped_and_answers_found_by_meaning_within_a_server(
    store, settings, embedder
):
    store.add_tables(TABLES)
    saved, engine = SavedAnswers(store, 10), connect(url_of(settings))
    index = DeskIndex(engine, store.backend)
    fee = await saved.save(Draft(["How much is membership?"], "Ten euros."), OWNER)
    await SavedAnswers(store, 11).save(Draft(["What does it cost to join?"], "Free."), OWNER)
    for question in ("Is there wifi?", "Where can I park my car?", "is there any car parking"):
        await asked(store, question)
    await asked(store, "Where can I park?", place=Place(11, 300))
    while index.work(embedder):
        pass
    found, _ = await store.gaps.listed(10, 5)
    assert [(gap.question, gap.count) for gap in found] == [
        ("Where can I park my car?", 2),
        ("Is there wifi?", 1),
    ]

    def search(text):
        return [id for id, _ in index.search(embedder, text, 10, [])]

    assert (search("what does it cost to join"), search("who wrote Hamlet")) == ([fee], [])
    await saved.edit(fee, ["Who is the author of Macbeth?"], "Shakespeare.", OWNER)
    assert (search("what does it cost to join"), search("who wrote Hamlet")) == ([], [fee])
    engine.dispose()
