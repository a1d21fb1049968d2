"""The Docker image. With no builder, this is skipped."""

import asyncio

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
            asking = "parley", "ask", "--only", "wolfram", "what is 48213 times 977?"
            answer = await asyncio.to_thread(image.run, *asking, OPENAI_BASE_URL=model.url)
        assert answer.startswith("The final answer is 47104101\n-# Wolfram:")
        assert image.bytes < LARGEST
