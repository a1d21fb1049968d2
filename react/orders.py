"""An agent's orders: one typed call, read from a request. Each tool is declared as a class.

    class Sell(Call):
        "Sells some of the harvest."
        item: str
        count: int = Field(gt=0, description="How many.")

`Toolbox(Sell, ...)` reads `sell item=wheat count=2` with no model, and has a model propose a call
for anything else.
"""

import inspect
import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic.alias_generators import to_snake

from parley.budget import Budget
from parley.completions import Message, Question, strict_object, turn
from parley.errors import CallFailed
from parley.model import Model
from parley.model.json_objects import Unreadable, objects
from react.tools import Tool, ToolCall, argument_schemas
from react.written_calls import read_call

ATTEMPTS = 2
LONGEST_CALL = 500  # tokens
LONGEST_THOUGHT = 300  # characters. A small model can go round in circles there

T = TypeVar("T")


class Call(BaseModel):
    """A subclass's name is the tool's, its docstring describes it, and its fields are arguments."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    @classmethod
    def tool(cls) -> Tool:
        schema = cls.model_json_schema()
        schema.pop("description", None)
        return Tool(to_snake(cls.__name__), inspect.cleandoc(cls.__doc__ or ""), schema)

    def written_out(self) -> str:
        """For a button, a slash command or another agent. `Toolbox.read` gives the call back."""
        given = self.model_dump(mode="json", exclude_defaults=True)
        arguments = json.dumps(given, ensure_ascii=False, separators=(",", ":")) if given else ""
        return f"{to_snake(type(self).__name__)} {arguments}".strip()


C = TypeVar("C", bound=Call)


class Toolbox(Generic[C]):
    def __init__(self, *kinds: type[C]) -> None:
        self.tools = [kind.tool() for kind in kinds]
        self._kinds = {tool.name: kind for tool, kind in zip(self.tools, kinds, strict=True)}

    def read(self, text: str) -> C | None:
        """None if the text is in words. Raises CallFailed for a written-out call that is faulty."""
        call = read_call(text, self.tools)
        return self.typed(call) if call else None

    async def propose(
        self,
        model: Model,
        messages: Sequence[Message],
        budget: Budget | None,
        *,
        thinks: bool = False,
        max_tokens: int = LONGEST_CALL,
    ) -> C:
        """The model's reading of a conversation. Raises CallFailed if it makes no valid call."""
        return await propose(
            model, messages, budget, self.tools, self.typed, thinks=thinks, max_tokens=max_tokens
        )

    def typed(self, call: ToolCall) -> C:
        try:
            return self._kinds[call.tool.name].model_validate(call.arguments)
        except ValidationError as error:
            problems = "; ".join(
                ": ".join([*map(str, problem["loc"]), problem["msg"]]) for problem in error.errors()
            )
            raise CallFailed(f"{call.tool.signature} cannot take that: {problems}.") from None


async def propose(
    model: Model,
    messages: Sequence[Message],
    budget: Budget | None,
    tools: Sequence[Tool],
    check: Callable[[ToolCall], T],
    *,
    thinks: bool = False,
    max_tokens: int = LONGEST_CALL,
    other_format: Callable[[str], T | None] = lambda _: None,
) -> T:
    """Gives `check` of the proposed call. If that raises CallFailed, the model is told and retries.

    A model that `thinks` writes a thought before its call. `other_format` sees the reply first,
    for an agent that also reads replies that are not calls, and gives None for the rest.
    """
    schema = call_schema(tools, thinks)
    if not any(isinstance(message, Question) for message in messages):
        messages = [*messages[:-1], Question(last := messages[-1]["content"], last)]
    for _ in range(ATTEMPTS):
        said = await model.complete(messages, budget, max_tokens=max_tokens, schema=schema)
        if said.refusal:
            raise CallFailed(f"My model declined. {said.refusal}")
        if said.cut_off:
            raise CallFailed("That needs more than I may write at once.")
        text = next(iter(said.calls_as_json), said.text)
        try:
            other = other_format(text)
            return check(_call_in(text, tools)) if other is None else other
        except CallFailed as failure:
            problem = str(failure)
        messages = [*messages, turn("assistant", text), turn("user", problem)]
    raise CallFailed(f"I could not turn that into a call. {problem}")


def as_proposed(name: str, arguments: Mapping[str, Any], thought: str | None = None) -> str:
    """A call as a model writes it, for an earlier turn of a conversation."""
    call = {"call": {"name": name, "arguments": arguments}}
    return json.dumps(call if thought is None else {"thought": thought} | call, ensure_ascii=False)


def call_schema(tools: Sequence[Tool], thinks: bool = False) -> dict[str, Any]:
    schemas, at_the_root = argument_schemas(tools)
    calls = [
        strict_object({"name": {"type": "string", "enum": [tool.name]}, "arguments": arguments})
        for tool, arguments in zip(tools, schemas, strict=True)
    ]
    thought = {"thought": {"type": "string", "maxLength": LONGEST_THOUGHT}} if thinks else {}
    return strict_object(thought | {"call": {"anyOf": calls}}) | at_the_root


def proposal_in(text: str) -> dict[str, Any]:
    """The first object in a model's reply, or an empty one. Nothing is repaired."""
    with suppress(Unreadable, StopIteration):
        return next(objects(text, strict=True))[1]
    return {}


def _call_in(text: str, tools: Sequence[Tool]) -> ToolCall:
    fields = proposal_in(text)
    call = fields.get("call", fields)
    if call and isinstance(call, dict) and (found := read_call(json.dumps(call), tools)):
        return found
    raise CallFailed("That is not one whole JSON object with a call in it.")
