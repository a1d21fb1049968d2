import asyncio
import json

import pytest

from agents.librarian import Librarian
from agents.librarian.choosing import Chooser
from agents.librarian.saved_answers import OWNER, Draft, SavedAnswers
from parley.errors import ModelError, SetupError
from parley.roster import Entry
from parley_cli.evaluate_saved import evaluate_saved
from parley_cli.help_desk import for_server, library_store
from playground.guild import Guild
from tests.support.command import json_lines, run_parley
from tests.support.scripted_model import act, cite, finish, quote_first_passage

FAQ = "question,answer\r\nWhen is lunch?,At noon.\r\nLunch time?,At noon.\r\n"
BY_WORDS = {"EMBEDDING_MODEL": "missing/model"}


async def test_the_server_must_be_named_only_if_the_store_knows_several(settings):
    chosen, id = await for_server(settings, None)
    assert (chosen.backend, id) == ("playground", Guild.id)
    for id in (10, 11):
        async with library_store(settings) as store:
            await SavedAnswers(store, id).save(Draft(["a"], "b"), OWNER)
        chosen, found = await for_server(settings, None if id == 10 else id)
        assert (chosen.backend, found) == ("discord", id)
    for wanted, cause in ((None, "Give --server ID. The store knows 10, 11"), (12, "no server 12")):
        with pytest.raises(SetupError, match=cause):
            await for_server(settings, wanted)


async def test_imported_answers_are_exported_and_asked_again_after_a_change(model, tmp_path):
    (tmp_path / "faq.csv").write_bytes(FAQ.encode())
    assert (
        "Saved 1 answer with 2 questions" in (await run_parley("answers", "import", "faq.csv"))[1]
    )
    assert (await run_parley("answers", "export"))[1] == FAQ

    async def evaluate(folder, text, number):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "notes.txt").write_text(text)
        model.brain = lambda b: {"Number": number} if "Number" in str(b) else quote_first_passage(b)
        arguments = "eval", "--saved", "--library", folder
        return (await run_parley(*arguments, OPENAI_BASE_URL=model.url, **BY_WORDS))[1]

    assert "0 of 2 saved questions changed" in await evaluate("old", "Lunch is at noon.", 1)
    assert "When is lunch?" not in model.seen(0).partition("New question: When")[0]
    out = await evaluate("new", "Lunch is at one.", 0)
    assert "2 of 2" in out and "now chooses: (no saved answer)" in out
    assert "said: Lunch is at noon." in out and "now say: Lunch is at one." in out


async def test_an_evaluation_resumes_and_a_miss_is_a_change_only_once(settings, model, monkeypatch):
    settings, id = await for_server(settings, None)
    settings = settings.model_copy(update={"openai_base_url": model.url})
    async with library_store(settings) as store:
        await SavedAnswers(store, id).save(Draft(["a", "b"], "One."), OWNER)
    asked, failing = [], {"b"}

    async def by_model(self, saved, question, budget, without):
        asked.append(question)
        if question in failing:
            raise ModelError("down")

    async def changes(**options):
        entry = Entry(name="librarian", kind="librarian", description="Looks up.", options=options)
        outcomes = await evaluate_saved(entry, settings, None, None, is_fresh=False)
        return [each.has_changed for each in outcomes]

    monkeypatch.setattr(Chooser, "by_model", by_model)
    monkeypatch.setattr(Librarian, "catch_up", lambda self: asyncio.sleep(0))
    for options in ({"model": "another"}, {}):
        with pytest.raises(ModelError):
            await changes(**options)
    failing.clear()
    assert await changes() == [True, True] and asked == ["a", "b", "a", "b", "b"]
    assert await changes() == [False, False] and asked[5:] == ["a", "b"]


async def test_a_scene_has_moderators_commands_clicks_and_forms(model, tmp_path):
    lines = [
        {"from": "al", "text": "@Librarian is there parking?"},
        {"from": "al", "text": "@Librarian is there wifi?"},
        {"from": "mo", "moderator": True, "command": "/gaps"},
        {"from": "mo", "click": "Answer 2", "form": {"answer": "In lot B."}},
        {"from": "mo", "text": "@Admin lunch has moved to one, tell everyone"},
        {"from": "mo", "click": "save"},
        {"from": "bo", "command": "ask", "options": {"question": "Lunch?", "agent": "librarian"}},
        {"from": "bo", "click": "Not helpful"},
        {"from": "mo", "menu": "Save as answer", "form": {"answer": "At two."}},
        {"from": "bo", "click": "Answer 1", "on": 3},
    ]
    (tmp_path / "scene.jsonl").write_text("\n".join(map(json.dumps, lines)))
    model.replies = [act("save: Lunch? | At one.", agent="Librarian"), finish("Done.")]
    model.brain = lambda body: cite("")
    code, out, _ = await run_parley(
        *("ask", "--only", "librarian", "--json", "--scene", "scene.jsonl"),
        OPENAI_BASE_URL=model.url,
        **BY_WORDS,
    )
    expected = ["nothing to search"] * 2 + ["2 gaps", "Saved as answer 1", "Saved as answer 2"]
    expected += ["At one.", "not helpful", "Saved as answer 3", 'no button "Answer 1"']
    answers = [record["answer"] for record in json_lines(out)]
    assert all(each in answer for each, answer in zip(expected, answers, strict=True)), "\n".join(
        answers
    )
    assert code == 1
    [gap] = json_lines((await run_parley("gaps", "--json", **BY_WORDS))[1])
    assert (gap["question"], gap["count"]) == ("is there wifi?", 1)
