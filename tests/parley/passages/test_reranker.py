from contextlib import asynccontextmanager

import pytest

from parley.model import Model
from parley.networks import folder_of
from parley.passages.citations import Excerpt
from parley.passages.cross_encoder import FILES, CrossEncoder
from parley.passages.reranker import LEAST_COSINE, LEAST_SCORE, MOST_SCORED, Reranker
from parley.settings import Settings
from tests.support.reranking import score_by

POOL = Excerpt("2026/club_rules.md", 'section "Opening hours"', "The pool closes at 9 pm.")
FEES = Excerpt("fees.pdf", "page 2", "Membership costs 40 euros a year, which is due in January.")


@asynccontextmanager
async def small(**settings):
    settings = Settings(**{"prompt_style": "small"} | settings)
    reranker = Reranker(settings, Model(settings))
    try:
        yield reranker
    finally:
        await reranker.close()


async def sifted(question, excerpts, **settings):
    async with small(**settings) as reranker:
        return await reranker.sift(question, excerpts)


async def test_the_best_come_first_and_none_is_lost(monkeypatch):
    score_by(monkeypatch, lambda question, text: LEAST_SCORE - ("euros" not in text))
    rest = [Excerpt("a.txt", "", str(number)) for number in range(MOST_SCORED)]
    assert await sifted("cost?", [POOL, FEES, *rest]) == [FEES, POOL, *rest]


@pytest.mark.parametrize(
    ("cosine", "is_factual", "left"),
    [
        (LEAST_COSINE - 0.01, True, []),
        (LEAST_COSINE, True, [POOL, FEES]),
        (0, False, [POOL, FEES]),
        (None, True, [POOL, FEES]),
    ],
)
async def test_it_declines_only_a_question_of_fact_that_both_models_find_unrelated(
    monkeypatch, cosine, is_factual, left
):
    score_by(monkeypatch, lambda q, text: LEAST_SCORE - 1 - ("pool" in text), cosine, is_factual)
    assert await sifted("?", [POOL, FEES]) == left


@pytest.mark.parametrize("settings", [{"prompt_style": "native"}, {"reranker_model": "off"}])
async def test_a_capable_model_or_the_owner_does_without_it(monkeypatch, settings):
    score_by(monkeypatch, lambda question, text: LEAST_SCORE - 1)
    assert await sifted("how late can i swim", [POOL], **settings) == [POOL]


async def test_the_real_reranker_judges_only_within_a_language_that_it_knows(reranker):
    # The scores that its makers publish for this pair.
    berlin = "How many people live in Berlin?", "Berlin is well known for its museums."
    assert CrossEncoder(folder_of(reranker, FILES)).score(*berlin) == pytest.approx(-4.32, abs=0.02)
    spanish = Excerpt("normas.md", "", "La piscina cierra a las nueve de la noche.")
    german = Excerpt("regeln.md", "", "Das Schwimmbad schließt um neun Uhr abends.")
    long = Excerpt("notes.txt", "", "\ud83d The weather was fine, " + "a, " * 600)
    async with small() as sifter:
        assert await sifter.sift("How much is membership?", [POOL, FEES]) == [FEES, POOL]
        assert await sifter.sift("Which river runs through Warsaw?", [POOL, FEES]) == []
        assert await sifter.sift("¿Cuánto cuesta ser socio?", [POOL, FEES]) == [POOL, FEES]
        assert await sifter.sift("When does the pool close?", [FEES, spanish]) == [FEES, spanish]
        assert await sifter.sift("Welcher Fluss fließt durch Warschau?", [german]) == [german]
        assert (await sifter.sift("How much is membership?", [FEES, long]))[0] == FEES


async def test_everyday_wordings_and_summaries_reach_the_model(reranker):
    food = Excerpt("club_rules.md", "", "No food, drink or glass is allowed by the pool.")
    async with small() as sifter:
        assert await sifter.sift("Who founded the Red Cross?", [food]) == []
        for question in ("can i take my sandwich in", "summarise the documents"):
            assert await sifter.sift(question, [food]) == [food]


async def test_without_the_embedder_it_orders_and_declines_nothing(reranker, tmp_path):
    async with small(embedding_model=str(tmp_path)) as sifter:
        assert await sifter.sift("How much is membership?", [POOL, FEES]) == [FEES, POOL]
        assert await sifter.sift("Which river runs through Warsaw?", [POOL]) == [POOL]
