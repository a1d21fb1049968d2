"""The Docker image. With no builder, this is skipped."""

import asyncio
from functools import partial

import pytest

from tests.support.image import built_image
from tests.support.scripted_model import ScriptedModel

LARGEST = 1.2e9  # bytes
COMPILED = "av, componentize_py, duckdb, onnxruntime, psycopg, wasmtime, xllamacpp"


@pytest.mark.timeout(1800)
async def test_the_image_is_small_has_every_part_and_answers_as_its_own_user():
    with built_image() as image:
        print(f"The image has {image.bytes / 1e6:.0f} MB, its base {image.base_bytes / 1e6:.0f}.")
        assert image.run("id", "-u") == "1000"
        image.run("sh", "-c", f"uvx --version && git --version && python -c 'import {COMPILED}'")
        async with ScriptedModel() as model:
            ask = partial(asyncio.to_thread, image.run, "parley", "ask", OPENAI_BASE_URL=model.url)
            product = await ask("--only=wolfram", "what is 48213 times 977?")
            query = await ask("--only=analyst", "--to=analyst", "```sql\nSELECT 111 * 11\n```")
        assert product.startswith("The final answer is 47104101\n-# Wolfram:")
        assert "1221" in query
        assert image.bytes < LARGEST
