"""Librarian as members and moderators use it. With no embedder, it searches by words."""

import asyncio
from pathlib import Path

import pytest
from sqlalchemy import select
from sqlalchemy import text as sql

from agents.librarian import channels, folder, shelves, slash_commands
from agents.librarian.library import Library
from agents.librarian.tables import metadata, passages, sources
from bots.runs.venue import DiscordVenue
from parley.store.schema.core import runs
from playground.errors import ApiError
from playground.guild import Guild
from playground.permissions import Permission
from playground.records import Overwrite
from tests.support.documents import pdf, scan, word, workbook
from tests.support.reranking import score_by
from tests.support.scripted_model import act, cite, finish, quote_first_passage
from tests.support.stage import Stage
from tests.support.waiting import until

PRICES = pdf("Welcome to the fair.", "A ticket costs 12.50 euros.")
SECRET = "The vault password is tangerine."
NOT_SAID = "I don't know: the documents that I can search do not say."


@pytest.fixture(autouse=True)
async def librarian(stage, monkeypatch):
    monkeypatch.setattr("agents.librarian.CHECK_EVERY", 0.05)
    monkeypatch.setattr("bots.client.HEARTBEAT", 0.1)
    stage.configure(discord_message_content=True, embedding_model="missing/model")
    stage.model.brain = quote_first_passage
    stage.mod = stage.playground.add_person("mod", moderator=True)
    await stage.start("librarian", folder="library")


async def command(stage, verb, **arguments):
    return (await stage.mod.command(stage.channel, f"library {verb}", **arguments))[0].content


async def ask(stage, text, **options):
    return (await stage.ask(f"@Librarian {text}", "librarian", **options)).content


async def stored(stage, text, is_there=True):
    async def check():
        rows = await stage.store.database.rows(select(passages.c.text))
        return any(text in row.text for row in rows) == is_there

    await until(check)


def save(name, text):
    (path := Path("library", name)).parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def restricted(stage, name, *readers):
    channel, view = stage.playground.add_channel(name), Permission.VIEW_CHANNEL
    ids = [*map(stage.id, stage.accounts), *(person.user.id for person in readers)]
    channel.overwrites = [Overwrite(stage.guild.id, deny=view), *(Overwrite(i, view) for i in ids)]
    stage.guild.update_channel(channel)
    return channel


async def test_with_nothing_to_search_it_says_how_to_add_something(stage):
    assert "/library add" in await ask(stage, "what are the rules?")
    assert "folder `library`" in await command(stage, "list")
    assert not stage.model.requests


async def test_an_added_file_is_cited_by_page_then_replaced_and_removed(stage):
    assert "Added price list.pdf" in await command(stage, "add", file=("price list.pdf", PRICES))
    assert await ask(stage, "what does a ticket cost?") == (
        "It says so.\n> A ticket costs 12.50 euros.\n-# Source: price list.pdf, page 2"
    )
    assert "price list.pdf (added): 2 passages" in await command(stage, "list")
    dearer = ("price list.pdf", pdf("A ticket costs 14 euros."))
    assert "Replaced" in await command(stage, "add", file=dearer)
    assert "14 euros" in await ask(stage, "what does a ticket cost?")
    assert "12.50" not in stage.model.seen()
    assert await command(stage, "remove", name="Price List.pdf") == "Removed price list.pdf."
    assert "nothing to search" in await ask(stage, "what does a ticket cost?")


async def test_only_the_file_that_was_named_is_removed(stage):
    for name in ("Rules.md", "rules.md"):
        await command(stage, "add", file=(name, b"No spam."))
    assert "I removed nothing" in await command(stage, "remove", name="RULES.md")
    assert await command(stage, "remove", name="Rules.md") == "Removed Rules.md."
    listed = await command(stage, "list")
    assert "rules.md" in listed and "Rules.md" not in listed


async def test_a_channel_is_removed_by_its_name_or_its_mention(stage):
    maths, art, twin = map(stage.playground.add_channel, ("maths", "art", "art"))
    for channel in (maths, art, twin):
        await command(stage, "channel", channel=channel)
    assert await command(stage, "remove", name="#maths") == f"Removed <#{maths.id}>."
    assert "I removed nothing" in await command(stage, "remove", name="#art")
    assert await command(stage, "remove", name=f"<#{art.id}>") == f"Removed <#{art.id}>."
    listed = await command(stage, "list")
    assert [each for each in (maths, art, twin) if str(each.id) in listed] == [twin]


async def test_only_moderators_change_the_library(stage):
    with pytest.raises(ApiError):
        await stage.ada.command(stage.channel, "library add", file=("a.txt", b"x"))
    stage.guild.opened_commands.add("library")
    [reply] = await stage.ada.command(stage.channel, "library add", file=("a.txt", b"x"))
    assert reply.content == "Only a moderator can do that."


async def test_a_file_that_cannot_be_read_or_kept_is_refused_with_the_cause(stage, monkeypatch):
    assert "only pictures" in await command(stage, "add", file=("scan.pdf", scan()))
    assert "not UTF-8" in await command(stage, "add", file=("a.txt", "é".encode("latin-1")))
    monkeypatch.setattr(shelves, "MOST_ADDED", 1)
    assert "Remove a file first" in await command(stage, "add", file=("prices.pdf", PRICES))
    assert "empty" in await command(stage, "list")


@pytest.mark.parametrize(
    ("name", "data", "question", "source"),
    [
        ("a/rules.md", "\ufeffHi\r\n\r\nSpam\r\n---\r\nNo adverts.", "adverts", 'section "Spam"'),
        ("code.md", "# Set-up\n```\n# a comment\n```\nUse pip.", "pip", 'section "Set-up"'),
        ("notes.txt", "Bring boots.", "boots", "lines 1-1"),
        ("travel.docx", word(), "trains", 'section "Travel"'),
        ("sales.xlsx", workbook(["Item", "Price"], ["kite", 4]), "kite", "Sales"),
    ],
    ids=["markdown", "markdown with code", "text", "word", "workbook"],
)
async def test_each_kind_of_file_is_cited_by_its_place(stage, name, data, question, source):
    save(name, data)
    await stored(stage, "")
    cited = (await ask(stage, question)).partition("-# Source: ")[2]
    assert cited.startswith(name) and source in cited


async def test_a_file_whose_name_is_not_utf8_is_read(stage):
    save("caf\udce9.txt", "Tea at 4.")
    await stored(stage, "Tea")
    assert "caf?.txt" in await ask(stage, "when is tea?")


async def test_a_late_row_of_a_table_comes_with_the_names_of_its_columns(stage):
    save("stock.csv", "item,price\n" + "".join(f"thing{n},{n}\n" for n in range(500)))
    await stored(stage, "thing499")
    await ask(stage, "thing499")
    assert '<passage from="stock.csv">\nitem,price\n' in stage.model.seen()


async def test_what_an_earlier_release_read_is_read_again_or_marked(stage):
    status = save("rules.txt", "No spam.").stat()
    await command(stage, "add", file=("tea.txt", b"Tea at 4."))
    await stored(stage, "No spam")
    await stage.stop("librarian")
    for kind, stamp in (("folder", f"{status.st_mtime_ns} {status.st_size}"), ("file", "added")):
        await stage.store.database.execute(
            sources.update().filter_by(kind=kind).values(stamp=stamp)
        )
    await stage.store.database.execute(passages.update().values(text="Misread"))
    await stage.start("librarian", folder="library")
    await stored(stage, "No spam")
    [marked] = [line for line in (await command(stage, "list")).split("\n") if "again" in line]
    assert "tea.txt" in marked


async def test_the_folder_is_watched_and_a_restart_redoes_nothing(stage):
    save(".hidden", SECRET)
    save("broken.pdf", "not a PDF")  # first, so it has been read once the others have
    rules, other = save("rules.md", "# A\nNo spam.\n# B\nBe kind."), save("other.txt", "Tea at 4.")
    await stored(stage, "Be kind")
    await stored(stage, "Tea")
    query = select(passages.c.text, passages.c.id)
    before = dict(await stage.store.database.rows(query))
    await stage.stop("librarian")
    rules.write_text("# A\nNo spam.\n# B\nBe very kind.")
    await stage.start("librarian", folder="library")
    await stored(stage, "very kind")
    after = dict(await stage.store.database.rows(query))
    assert before.items() - after.items() == {("# B\nBe kind.", before["# B\nBe kind."])}
    other.unlink()
    await stored(stage, "Tea", is_there=False)
    listed = await command(stage, "list")
    assert "damaged" in listed and "hidden" not in listed and "other" not in listed
    assert "owner's folder" in await command(stage, "remove", name="rules.md")


async def test_servers_never_see_each_others_documents(stage):
    save(f"{10**17}/vault.txt", SECRET)
    save(f"{stage.guild.id}/ours.txt", "Our vault is in the cellar.")
    await stored(stage, "tangerine")
    await stored(stage, "cellar")
    assert (await ask(stage, "vault password?")).endswith("Source: ours.txt, lines 1-1")
    assert "tangerine" not in stage.model.seen() and "vault.txt" not in await command(stage, "list")
    library = Library(stage.store.backend, "librarian")
    [theirs] = await stage.store.database.read(lambda c: library.sources(c, shelves=[10**17]))
    assert "no such source" in await command(stage, "remove", name=str(theirs.id))
    dm = stage.guild.open_dm(stage.ada.user, stage.accounts["librarian"].user)
    assert "nothing to search" in await ask(stage, "vault password?", channel=dm)


@pytest.mark.parametrize("subfolder", ["{} staff", "staff-{}", "servers/{}", "{}999"])
async def test_a_subfolder_with_another_servers_id_in_its_name_is_not_shared(stage, subfolder):
    save(f"{subfolder.format(10**17)}/vault.txt", SECRET)
    save(f"{stage.guild.id} staff/ours.txt", "Our vault is in the cellar.")
    await stored(stage, "tangerine")
    await stored(stage, "cellar")
    assert "Source: staff/ours.txt" in await ask(stage, "vault password?")
    assert "tangerine" not in stage.model.seen()


async def test_such_a_subfolder_that_was_indexed_for_every_server_is_taken_back(stage):
    save(f"{10**17} staff/vault.txt", SECRET)
    await stored(stage, "tangerine")
    await stage.stop("librarian")
    first_tables = "library_sources", "library_passages", "library_forgotten"
    for statement in [
        "UPDATE library_sources SET server_id = 0",
        "ALTER TABLE library_sources DROP missing_since",
        "DROP INDEX ix_library_passages_page_id",
        "ALTER TABLE library_passages DROP page_id",
        *(f"DROP TABLE {name}" for name in metadata.tables if name not in first_tables),
        "UPDATE table_versions SET version = 0",
    ]:
        await stage.store.database.execute(sql(statement))
    await stage.start("librarian", folder="library")
    assert "nothing to search" in await ask(stage, "vault password?")


async def test_the_folder_stays_with_its_first_server_until_the_owner_names_more(
    stage, settings, monkeypatch, caplog
):
    def dm(stage):
        return stage.guild.open_dm(stage.ada.user, stage.accounts["librarian"].user)

    save("vault.txt", SECRET)
    await stored(stage, "tangerine")
    for channel in (stage.channel, dm(stage)):
        assert "tangerine" in await ask(stage, "vault password?", channel=channel)
    await stage.stop("librarian")
    first = Guild.id
    monkeypatch.setattr(Guild, "id", second := first + 1)
    async with Stage(stage.settings, stage.model) as other:
        other.mod = other.playground.add_person("mod", moderator=True)
        await other.start("librarian", folder="library")
        for channel in (other.channel, dm(other)):
            assert "nothing to search" in await ask(other, "vault password?", channel=channel)
        assert f"empty. {slash_commands.HOW_TO_ADD}" in await command(other, "list")
        await until(lambda: f"`servers: [{first}, {second}]`" in caplog.text)
        for named in ([first, second], second, "all"):
            await other.stop("librarian")
            await other.start("librarian", folder="library", servers=named)
            for channel in (other.channel, dm(other)):
                assert "tangerine" in await ask(other, "vault password?", channel=channel)


@pytest.mark.parametrize("away", ["library", "library/staff"])
async def test_a_folder_that_is_away_is_not_searched_and_keeps_its_index(stage, away, caplog):
    async def is_listed_as_missing():
        return "missing from the folder" in await command(stage, "list")

    async def is_back():
        return not await is_listed_as_missing()

    save("staff/vault.txt", SECRET)
    save("tea.txt", "Tea at 4.")
    await stored(stage, "tangerine")
    await stored(stage, "Tea")
    before = await stage.store.database.rows(select(passages).order_by("id"))
    await asyncio.to_thread(Path(away).rename, "elsewhere")
    await until(is_listed_as_missing)
    assert "library is missing or empty" in caplog.text
    assert "tangerine" not in await ask(stage, "vault password?")
    await asyncio.to_thread(Path("elsewhere").rename, away)
    await until(is_back)
    assert await stage.store.database.rows(select(passages).order_by("id")) == before
    assert "tangerine" in await ask(stage, "vault password?")


async def test_the_text_of_a_folder_that_stays_empty_is_deleted_in_the_end(stage, monkeypatch):
    monkeypatch.setattr(folder, "KEPT_DAYS", 0.5 / 86_400)
    vault = save("vault.txt", SECRET)
    await stored(stage, "tangerine")
    vault.unlink()
    await stored(stage, "tangerine", is_there=False)


@pytest.mark.parametrize("when", ["running", "down", "reading", "edited"])
async def test_a_deleted_message_is_not_quoted(stage, monkeypatch, when):
    def delete():
        stage.playground.messages.delete(stage.bob.user, news, said.id)

    async def read_and_lose_it(*arguments, read=DiscordVenue.read, **options):
        quotes = await read(*arguments, **options)
        if "tangerine" in repr(quotes):
            delete()
            await asyncio.sleep(0.2)
        return quotes

    news = stage.playground.add_channel("news")
    said = stage.bob.say(news, SECRET)
    stage.ada.say(news, "The vault is in the cellar.")
    if when == "reading":
        monkeypatch.setattr(DiscordVenue, "read", read_and_lose_it)
    await command(stage, "channel", channel=news, what="messages")
    await stored(stage, "cellar")
    if when == "down":
        await stage.stop("librarian")
        delete()
        await stage.start("librarian")
    elif when == "running":
        delete()
    elif when == "edited":
        stage.bob.edit(said, "Never mind.")
    assert "cellar" in await ask(stage, "the vault password in the cellar?")
    assert "tangerine" not in stage.model.seen()


async def test_it_gives_up_when_the_documents_do_not_say_or_the_quote_is_invented(stage):
    await command(stage, "add", file=("prices.pdf", PRICES))
    stage.model.replies = [cite("")]
    question = stage.ada.say(stage.channel, "@Librarian can a ticket be refunded?")
    outcome = await stage.outcome(question, "librarian")
    assert (outcome.text, outcome.status) == (NOT_SAID, "gave_up")
    stage.model.brain = lambda body: cite("Yes.", "Refunds are given within a week.")
    assert "Refunds" not in (answer := await ask(stage, "can a ticket be refunded?"))
    assert answer.startswith("I don't know")


async def with_a_small_model_and_a_large_library(stage, **settings):
    await stage.stop("librarian")
    stage.configure(prompt_style="small", **settings)
    await stage.start("librarian")
    await command(stage, "add", file=("prices.pdf", PRICES))
    await command(stage, "add", file=("annals.txt", b"It rained all year long.\n" * 900))


async def test_where_no_passage_bears_on_the_question_no_model_is_asked(stage, monkeypatch):
    score_by(monkeypatch, lambda question, text: -9)
    await with_a_small_model_and_a_large_library(stage)
    question = stage.ada.say(stage.channel, "@Librarian who sold the first ticket to Mars?")
    outcome = await stage.outcome(question, "librarian")
    assert "no passage on that" in outcome.text and outcome.status == "gave_up"
    assert not stage.model.requests
    await command(stage, "remove", name="annals.txt")  # a small library is left to the model
    assert "12.50" in await ask(stage, "is a ticket dear?")


async def test_a_capable_model_gets_the_passage_for_each_part_of_a_question(stage):
    await command(stage, "add", file=("a.pdf", pdf("An adult day ticket costs 12.", "No dogs.")))
    await ask(stage, "what does an adult day ticket cost, and can dogs come?")
    assert "No dogs." in str(stage.model.requests[-1])


async def test_without_its_reranker_it_still_answers(stage, caplog):
    await with_a_small_model_and_a_large_library(stage, reranker_model="missing/model")
    assert "12.50" in await ask(stage, "what does a ticket cost?")
    assert "RERANKER_MODEL" in caplog.text


async def test_the_model_says_what_a_follow_up_asks(stage):
    follow_up, in_full = "and if three small kids come too?", "What does a child's ticket cost?"
    stage.model.in_full = {follow_up: {"Question": in_full}, "the fair?": "Not JSON."}
    await command(stage, "add", file=("prices.pdf", PRICES))
    await ask(stage, "what does a ticket cost?")
    assert len(stage.model.requests) == 1
    assert "page 2" in await ask(stage, follow_up)
    assert "Earlier question: what does a ticket cost?\nAnswer: It says so." in stage.model.seen(1)
    assert stage.model.seen().endswith(f"Question: {follow_up} ({in_full})")
    for new_subject in ("welcome?", "the fair?"):
        assert "page 1" in await ask(stage, new_subject)
        assert "12.50" not in stage.model.seen()


async def test_pins_are_cited_with_a_link_and_follow_unpinning(stage, monkeypatch):
    monkeypatch.setattr(channels, "READ_EVERY", 0.1)
    news = stage.playground.add_channel("news")
    stage.bob.say(news, "The picnic is cancelled, I think.")
    stage.mod.pin(pinned := stage.mod.say(news, "The picnic is on Sunday."))
    await command(stage, "channel", channel=news)
    await stored(stage, "Sunday")
    answer = await ask(stage, "when is the picnic?")
    assert "a message by mod" in answer and stage.link(pinned) in answer
    assert "cancelled" not in stage.model.seen()
    stage.mod.pin(pinned, False)
    await stored(stage, "Sunday", is_there=False)


async def test_a_channels_words_reach_only_those_who_may_read_it_even_through_admin(stage):
    await stage.start("admin")
    staff = restricted(stage, "staff", stage.mod, stage.bob)
    twin, wider = (
        restricted(stage, "twin", stage.mod, stage.bob),
        restricted(stage, "wider", stage.mod, stage.bob, stage.ada),
    )
    stage.bob.say(staff, SECRET)
    await command(stage, "channel", channel=staff, what="messages")
    await stored(stage, "tangerine")
    for person, channel in [
        (stage.ada, stage.channel),
        (stage.bob, stage.channel),
        (stage.bob, wider),
    ]:
        assert await ask(stage, "vault password?", person=person, channel=channel) == NOT_SAID
    assert "tangerine" not in repr(stage.model.requests)
    assert "tangerine" in await ask(stage, "vault password?", person=stage.bob, channel=twin)
    await offered(stage)
    stage.model.replies = [act("vault password?", agent="Librarian"), finish("I don't know.")]
    await stage.ask("@Admin ask Librarian for the vault password")
    assert "tangerine" not in stage.model.seen()


async def test_forget_removes_a_persons_messages_for_good(stage, monkeypatch):
    monkeypatch.setattr(channels, "READ_EVERY", 0.1)
    await stage.start("admin")
    stage.bob.say(stage.channel, "I live in Ghent.")
    await command(stage, "channel", channel=stage.channel, what="messages")
    await stored(stage, "Ghent")
    assert "Ghent" in await ask(stage, "where do they live?")
    await stage.forget(stage.bob)
    assert "Ghent" not in repr(await stage.store.database.rows(select(runs)))
    stage.ada.say(stage.channel, "The quiz is on Friday.")
    await stored(stage, "Friday")
    await stored(stage, "Ghent", is_there=False)


async def test_without_the_intent_the_list_says_what_is_missing(stage):
    await stage.stop("librarian")
    stage.configure(discord_message_content=False)
    await stage.start("librarian")
    await command(stage, "channel", channel=stage.channel)

    async def is_explained():
        return "Message Content intent" in await command(stage, "list")

    await until(is_explained)


async def offered(stage):
    async def check():
        listings = await stage.store.directory.listings()
        return all(bot.is_offered_in(stage.guild.id) for bot in listings)

    await until(check)


async def test_admin_is_offered_it_once_there_is_a_document_and_passes_on_its_source(stage):
    await stage.start("admin")
    await stage.start("wolfram", lambda request: "Result: 212.5")
    stage.model.replies = [finish("Hello.")]
    await stage.ask("@Admin hi")
    assert "Librarian" not in stage.model.offered()
    await command(stage, "add", file=("prices.pdf", PRICES))
    await offered(stage)
    asking = act("ticket price?", agent="Librarian")
    stage.model.replies = [asking, quote_first_passage, act("17 * 12.50"), finish("212.5 euros.")]
    answer = await stage.ask("@Admin what do 17 tickets cost?")
    assert len((await stage.transcript(answer))["Actions"]) == 2
    assert (
        answer.content
        == "212.5 euros.\n-# Librarian: Source: prices.pdf, page 2\n-# Asked Wolfram."
    )
