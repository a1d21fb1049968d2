"""An agent's own tools, each declared as a class with typed arguments.

    class Sell(Call):
        "Sells some of the harvest."
        item: str
        count: int = Field(gt=0, description="How many.")

`Toolbox(Sell, ...)` reads `sell item=wheat count=2` with no model, and has a model propose a call
for anything else.
"""

import inspect
import json
from collections.abc import Sequence
from typing import Generic, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic.alias_generators import to_snake

from parley.budget import Budget
from parley.completions import Message
from parley.errors import CallFailed
from parley.model import Model
from react.proposing import LONGEST_CALL, propose
from react.tools import Tool, ToolCall, read_call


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
