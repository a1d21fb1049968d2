"""Measures Librarian on XQuAD, whose articles become Markdown files in its folder.

python -m benchmarks.library search en.json            is the answer's passage shown?
python -m benchmarks.library sifting en.json SCORES [COUNT]   what does the reranker let through?
python -m benchmarks.library tuning en.json SCORES [COUNT]    the same, on the other articles
python -m benchmarks.library everyday benchmarks/library_everyday.yaml SCORES [en.json]
python -m benchmarks.library answers en.json RESULTS [SEED]   on the real model; it can resume
python -m benchmarks.library scale en.json PAGES       time and memory, with shuffled sentences

SCORES is a file that keeps the reranker's scores, so that a second run is quick. The thresholds
were chosen on the articles at even places, so `sifting` and `answers` ask about the others.
"""

import asyncio
import json
import random
import re
import shelve
import statistics
import sys
import tempfile
import time
from contextlib import AsyncExitStack, asynccontextmanager
from functools import cache, partial
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import psutil
import yaml

from agents import create_agent
from agents.librarian.library import Library
from agents.librarian.searcher import Searcher
from parley.local import with_a_model
from parley.memory.embedder import Embedder
from parley.model import Model
from parley.networks import folder_of
from parley.passages import reranker_worker
from parley.passages.citations import MOST_PASSAGES, SOURCE, Excerpt, fitting, room_for_passages
from parley.passages.cross_encoder import FILES, CrossEncoder
from parley.passages.reranker import Reranker
from parley.roster import Entry
from parley.settings import Settings, load_settings
from parley.store import Store
from parley.store.database import connect, url_of
from tests.support.unit_chat import UnitVenue, new_request

ANSWERABLE, UNANSWERABLE, LEFT_OUT = 40, 20, 4
PAGE = 2500  # characters
PAGES_IN_A_FILE = 20


def articles_in(path):
    return json.loads(Path(path).read_bytes())["data"]


def questions_of(articles):
    return [
        {"title": article["title"], "context": paragraph["context"], "question": qa["question"]}
        | qa["answers"][0]
        for article in articles
        for paragraph in article["paragraphs"]
        for qa in paragraph["qas"]
    ]


def files_of(articles):
    return {
        f"{article['title']}.md": "\n\n".join(each["context"] for each in article["paragraphs"])
        for article in articles
    }


def plain(text):
    return " ".join(re.findall(r"\w+", text.casefold()))


@asynccontextmanager
async def librarian(files, settings):
    """Gives the agent and its store, once all of the files are indexed."""
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        (folder / "library").mkdir()
        for name, text in files.items():
            (folder / "library" / name).write_text(text, "utf-8")
        settings = settings.model_copy(update={"data_dir": folder, "daily_tokens_per_person": None})
        store = await stack.enter_async_context(Store(settings))
        entry = Entry(
            name="librarian", kind="librarian", folder=str(folder / "library"), servers="all"
        )
        agent, library = create_agent(entry, settings, store), Library(store.backend, "librarian")
        stack.push_async_callback(agent.close)
        stack.callback(asyncio.create_task(agent.background(UnitVenue(settings, store))).cancel)
        while True:
            await asyncio.sleep(2)
            sizes = await store.database.read(
                lambda c: library.sizes(c, [0], settings.embedding_model)
            )
            if len(sizes) == len(files) and all(count == done for count, done in sizes.values()):
                break
        yield agent, settings, store


async def search(articles):
    async with librarian(files_of(articles), load_settings()) as (_, settings, store):
        room = room_for_passages(Model(Settings(prompt_style="small")))  # as the local model's
        questions = questions_of(articles)
        embedders = {"words and meaning": Embedder(settings.embedding_model), "BM25 alone": None}
        for name, embedder in embedders.items():
            library = Library(store.backend, "librarian")
            searcher, shown = Searcher(connect(url_of(settings)), library, embedder), 0
            while searcher.work():
                pass
            for each in questions:
                found = searcher.search(each["question"], [0], [], MOST_PASSAGES)
                excerpts = fitting((Excerpt(**fields) for fields in found), room)
                shown += any(_has_the_answer(excerpt.text, each) for excerpt in excerpts)
            print(f"{name}: {shown} of {len(questions)} ({shown / len(questions):.1%}) shown")


@asynccontextmanager
async def sifter(files, scores):
    """Gives a function from a question to what a small model is shown, before and after sifting."""
    async with librarian(files, load_settings()) as (_, settings, store):
        library, engine = Library(store.backend, "librarian"), connect(url_of(settings))
        searcher = Searcher(engine, library, Embedder(settings.embedding_model))
        while searcher.work():
            pass
        model = Model(Settings(prompt_style="small"))
        encoder = CrossEncoder(folder_of(settings.reranker_model, FILES))

        def score(question, text):
            if (key := json.dumps([question, text])) not in kept:
                kept[key] = encoder.score(question, text)
            return kept[key]

        vector = cache(lambda text: searcher.embedder.embed([text])[0])
        embedder = SimpleNamespace(embed=lambda texts: np.array([*map(vector, texts)]))

        async def ask(pairs, seconds):
            return reranker_worker.measure(SimpleNamespace(score=score), embedder, **pairs)

        async def shown(question, without=None):
            sources = await store.database.read(library.sources)
            for source in sources:
                since = 1 if source.name == without else None
                if since != source.missing_since:
                    mark = partial(library.set_missing, ids=[source.id], since=since)
                    await store.database.transact(mark)
            found = [Excerpt(**each) for each in searcher.search(question, [0], [], MOST_PASSAGES)]
            both = found, await reranker.sift(question, found)
            return [fitting(each, room_for_passages(model)) for each in both]

        reranker = Reranker(settings, model)
        reranker._worker = SimpleNamespace(ask=ask)
        with shelve.open(scores) as kept:
            yield shown


async def sifting(articles, scores, count="150", first=1):
    """Each question is asked of the whole library, and again without its own article."""
    questions = random.Random(1).sample(questions_of(articles[first::2]), int(count))
    before = after = passed = declined = 0
    async with sifter(files_of(articles), scores) as shown:
        for each in questions:
            found, sifted = await shown(each["question"])
            before += any(_has_the_answer(excerpt.text, each) for excerpt in found)
            after += any(_has_the_answer(excerpt.text, each) for excerpt in sifted)
            passed += bool(sifted)
            declined += not (await shown(each["question"], f"{each['title']}.md"))[1]
    print(f"of {count}: {passed} pass, and {declined} are declined once their article is left out")
    print(f"the answer's passage is shown for {after}, and without the reranker for {before}")


async def everyday(cases, scores, articles=None):
    """The files are sifted even alone, although Librarian does not sift so small a library."""
    others = files_of(articles_in(articles)) if articles else {}
    async with sifter(cases.pop("files") | others, scores) as shown:
        for kind, questions in cases.items():
            declined = [each for each in questions if not (await shown(each))[1]]
            print(f"{kind}: {len(declined)} of {len(questions)} declined: {declined}")


def _has_the_answer(passage, question):
    """The answer at its marked place: with the words before it, or with those after it."""
    start, context = question["answer_start"], question["context"]
    end = start + len(question["text"])
    around = context[max(start - 20, 0) : end], context[start : end + 20]
    return any(plain(text) in plain(passage) for text in around)


async def answers(articles, results, seed="1"):
    chance, results = random.Random(int(seed)), Path(results)
    unseen = articles[1::2]
    chance.shuffle(unseen)
    absent, asked = unseen[:LEFT_OUT], questions_of(unseen[LEFT_OUT:])
    present = [article for article in articles if article not in absent]
    cases = [each | {"is_there": True} for each in chance.sample(asked, ANSWERABLE)]
    cases += [
        each | {"is_there": False} for each in chance.sample(questions_of(absent), UNANSWERABLE)
    ]
    chance.shuffle(cases)
    rows = list(map(json.loads, results.read_text().splitlines())) if results.exists() else []
    settings, files = load_settings(), files_of(present)
    async with AsyncExitStack() as stack:
        settings = await stack.enter_async_context(with_a_model(settings))
        agent, settings, store = await stack.enter_async_context(librarian(files, settings))
        for case in cases[len(rows) :]:
            began = time.monotonic()
            reply = await agent.respond(
                await new_request(settings, store, case["question"], None, 900)
            )
            row = {key: case[key] for key in ("question", "title", "text", "is_there")}
            row |= {
                "reply": reply.text,
                "status": reply.status,
                "seconds": time.monotonic() - began,
            }
            rows.append(row)
            _append(results, row)
            print("right" if _is_right(row) else "WRONG", row, flush=True)
    for name, is_there in (("answered right", True), ("declined", False)):
        some = [row for row in rows if row["is_there"] == is_there]
        print(f"{name}: {sum(map(_is_right, some))} of {len(some)}")
    quotes = [quote for row in rows for quote in _quotes(row["reply"])]
    false = sum(plain(text) not in plain(files[name]) for text, name in quotes)
    print(f"quotes that are not in their source: {false} of {len(quotes)}")
    print(f"median time: {statistics.median(row['seconds'] for row in rows):.0f} s")


def _append(path, row):
    with path.open("a") as file:
        print(json.dumps(row), file=file)


def _quotes(reply):
    found = re.findall(rf"^> (.*)\n{SOURCE}(.*?\.md)", reply, re.MULTILINE)
    return [(text, name.replace("\\", "")) for text, name in found]


def _is_right(row):
    """The answer, without its quotes, must have over half of the words of the marked one."""
    if not row["is_there"]:
        return row["status"] == "gave_up"
    marked = set(plain(row["text"]).split()) - {"a", "an", "the"}
    given = set(plain(row["reply"].partition("\n> ")[0]).split())
    has_source = any(name == f"{row['title']}.md" for _, name in _quotes(row["reply"]))
    return has_source and len(marked & given) > len(marked) / 2


async def scale(articles, pages):
    chance, questions = random.Random(1), questions_of(articles)
    sentences = re.split(r"(?<=\.) ", " ".join(files_of(articles).values()).replace("\n", " "))

    def page(number):
        text = f"# Page {number}\n"
        while len(text) < PAGE:  # a word of its own in each sentence makes the vocabulary grow
            text += f"W{chance.randrange(10**7)} {chance.choice(sentences)} "
        return text

    starts = range(0, int(pages), PAGES_IN_A_FILE)
    files = {f"{n}.md": "\n".join(map(page, range(n, n + PAGES_IN_A_FILE))) for n in starts}
    began = time.monotonic()
    settings = load_settings().model_copy(update={"reranker_model": None})
    async with librarian(files, settings) as (agent, _, _):
        print(f"{pages} pages indexed in {time.monotonic() - began:.0f} s")
        times = []
        for each in chance.sample(questions, 200):
            began = time.monotonic()
            assert await agent._search(each["question"], [0], [])
            times.append((time.monotonic() - began) * 1000)
        print(
            f"a search: {statistics.median(times):.0f} ms at the median, {max(times):.0f} at worst"
        )
        [worker] = psutil.Process().children()
        size, seconds = worker.memory_info().rss / 2**20, sum(worker.cpu_times()[:2])
        print(f"the worker: {size:.0f} MiB, and {seconds:.0f} s of processor time")


if __name__ == "__main__":
    measure, path, *more = sys.argv[1:]
    data = yaml.safe_load(Path(path).read_bytes()) if measure == "everyday" else articles_in(path)
    measures = {each.__name__: each for each in (search, sifting, everyday, answers, scale)}
    asyncio.run((measures | {"tuning": partial(sifting, first=0)})[measure](data, *more))
