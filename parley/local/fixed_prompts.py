"""How an agent tells the local model which of its prompts are the same for every request.

Only these are ever saved to disk, so they must hold no person's words.
"""

import logging
from typing import Any

import aiohttp
from pydantic import BaseModel

log = logging.getLogger(__name__)

ROUTE = "/fixed-prompts"
PATIENCE = aiohttp.ClientTimeout(5)


class FixedPrompts(BaseModel):
    """They replace that agent's earlier ones. What is saved already stays."""

    agent: str
    prompts: list[list[dict[str, Any]]]  # the messages that each begins with
    read_ahead: bool = False  # while nobody is asking, and not only when it is first needed
    comes_first: bool = False


async def declare(fixed: FixedPrompts, url: str, key: str | None) -> None:
    """A failure costs only time. A llama-server of the owner's has no such route."""
    headers = {"Authorization": f"Bearer {key}"}
    try:
        async with aiohttp.ClientSession(headers=headers, timeout=PATIENCE) as http:
            await http.post(url + ROUTE, json=fixed.model_dump(), raise_for_status=True)
    except (aiohttp.ClientError, TimeoutError) as failure:
        log.info("The fixed prompts were not taken (%s).", type(failure).__name__)
