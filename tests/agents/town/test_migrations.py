import json
from dataclasses import replace
from pathlib import Path

import pytest
from sqlalchemy import insert, select

import agents.town
from agents.town.loader import parse
from agents.town.recording import Replay
from agents.town.tables import TABLES, towns
from parley.errors import SetupError
from parley.store import Store

SOURCES = [path.read_text("utf-8") for path in Path(agents.town.__file__).parent.glob("*/*.yaml")]
DROPPED = "small_prompt_tokens: 150\n"


async def test_a_stored_or_recorded_town_with_a_dropped_key_opens_as_it_was(settings, tmp_path):
    assert SOURCES
    row = dict.fromkeys(["sponsor_id", "tick", "until", "logged", "posted"], 0)
    row |= dict.fromkeys(["backend", "agent", "file", "place", "sponsor_name", "state"], "x")
    async with Store(settings) as store:
        store.add_tables(replace(TABLES, migrations=()))
        for id, source in enumerate(SOURCES):
            with pytest.raises(SetupError, match="small_prompt_tokens"):
                parse(source + DROPPED, "town.yaml")
            town = insert(towns).values(**row, server_id=id, source=source + DROPPED)
            await store.database.execute(town)
    async with Store(settings) as store:
        store.add_tables(TABLES)
        stored = await store.database.rows(select(towns.c.source).order_by(towns.c.server_id))
    for source, (migrated,) in zip(SOURCES, stored, strict=True):
        header = {"file": "town.yaml", "source": source + DROPPED, "seed": 0, "ticks": 1}
        (recording := tmp_path / "run.jsonl").write_text(json.dumps(header))
        for text in (migrated, Replay(recording).header.source):
            assert parse(text, "town.yaml").model_dump() == parse(source, "town.yaml").model_dump()
