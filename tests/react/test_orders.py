from enum import StrEnum

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import Field

from parley.completions import turn
from parley.errors import CallFailed
from parley.model import Model
from react.orders import Call, Toolbox, call_schema
from react.tools import describe
from tests.support.scripted_model import call, completion


class Crop(StrEnum):
    WHEAT = "wheat"


class SellCrop(Call):
    """Sells some of the harvest."""

    crop: Crop
    count: int = Field(gt=0, description="How many.")
    buyer: str | None = None


class Rest(Call):
    """Does nothing."""


TOOLS = Toolbox(SellCrop, Rest)


@given(st.integers(1), st.none() | st.text())
def test_a_written_out_call_is_read_back_as_it_was(count, buyer):
    sale = SellCrop(crop="wheat", count=count, buyer=buyer)
    assert TOOLS.read(sale.written_out()) == sale


def test_words_are_no_call_and_a_faulty_call_is_named():
    assert (TOOLS.read("rest"), TOOLS.read("rest for a while")) == (Rest(), None)
    with pytest.raises(CallFailed, match="count: Input should be greater than 0"):
        TOOLS.read("sell_crop crop=wheat count=0")


def test_the_prompt_and_the_schema_both_know_a_tools_own_types():
    assert "count: integer. How many." in describe(TOOLS.tools)
    assert "wheat" in describe(TOOLS.tools)
    schema = call_schema(TOOLS.tools)
    jsonschema.validate(call("sell_crop", crop="wheat", count=1), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(call("sell_crop", crop="gold", count=1), schema)


async def test_a_faulty_proposal_goes_back_to_the_model_once(settings, model):
    client = Model(settings.model_copy(update={"openai_base_url": model.url}))
    model.replies = [completion("Surely."), call("rest"), completion("{}"), completion("[")]
    assert await TOOLS.propose(client, [turn("user", "relax")], None) == Rest()
    with pytest.raises(CallFailed, match="could not turn that into a call"):
        await TOOLS.propose(client, [turn("user", "relax")], None)
    await client.close()
