"""The examples that an agent declares, from which a model learns when and how to ask it."""

from typing import Annotated, NotRequired

from pydantic import BeforeValidator, ConfigDict, Field, with_config
from typing_extensions import TypedDict

MOST_EXAMPLES = 5

Text = Annotated[str, Field(min_length=1, max_length=600)]


@with_config(ConfigDict(extra="forbid", coerce_numbers_to_str=True))
class Example(TypedDict):
    request: Text  # as a person would word it
    thought: NotRequired[Text]
    input: NotRequired[Text]  # what the agent is sent, if that is not the request itself


def _written_out(examples: object) -> object:
    """An example may be only its request, and one example needs no list."""
    listed = examples if isinstance(examples, list | tuple) else [examples]
    return [{"request": each} if isinstance(each, str) else each for each in listed]


Examples = Annotated[
    tuple[Example, ...], Field(max_length=MOST_EXAMPLES), BeforeValidator(_written_out)
]
