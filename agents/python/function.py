"""Wraps the owner's function: binds its arguments, runs it, and turns its value into a reply."""

import inspect
import json
from collections.abc import Callable, Mapping
from typing import Any

from pydantic import ValidationError, create_model

from parley.agent import File, Reply, Request
from parley.errors import CallFailed
from parley.replies import LARGEST_FILE, TOO_LARGE
from parley.text import clean
from parley.threads import in_own_thread
from react.tools import Tool


class Function:
    def __init__(self, name: str, function: Callable[..., Any]) -> None:
        self._function = function
        declared = inspect.signature(function, eval_str=True).parameters.values()
        named = [p for p in declared if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
        self._parameters = named
        self._for_request = {p.name for p in named if _is_request(p)}
        others = [p for p in named if p.name not in self._for_request]
        self._for_text = others[0].name if others else None
        self.tool = None  # set if the request has to be turned into arguments
        if len(others) > 1 or any(p.annotation not in (str, p.empty) for p in others):
            fields: dict[str, Any] = {
                p.name: (
                    Any if p.annotation is p.empty else p.annotation,
                    ... if p.default is p.empty else p.default,
                )
                for p in others
            }
            self._arguments = create_model(name, **fields)
            schema = self._arguments.model_json_schema()
            self.tool = Tool(name, inspect.getdoc(function) or "", schema)

    def bind(self, request: Request, arguments: Mapping[str, Any]) -> dict[str, Any]:
        given = {self._for_text: request.text} if self._for_text else {}
        if self.tool:
            try:
                given = dict(self._arguments.model_validate(arguments))
            except ValidationError as error:
                problems = "; ".join(f"{p['loc'][0]}: {p['msg']}" for p in error.errors())
                raise CallFailed(f"{self.tool.signature} cannot take that: {problems}.") from None
        return given | dict.fromkeys(self._for_request, request)

    async def run(self, given: dict[str, Any]) -> Reply:
        positional = [given.pop(p.name) for p in self._parameters if p.kind is p.POSITIONAL_ONLY]
        value = await in_own_thread(lambda: self._function(*positional, **given))
        return as_reply(await value if inspect.isawaitable(value) else value)


def as_reply(value: object) -> Reply:
    if isinstance(value, Reply):
        return value
    if isinstance(value, File):
        return Reply(f"Here is {value.name}.", files=[value])
    if isinstance(value, dict | list | tuple):
        value = json.dumps(value, ensure_ascii=False, default=str)
    if len(text := "Done." if value is None else str(value)) > LARGEST_FILE:
        return Reply(TOO_LARGE, "failed")
    return Reply(clean(text))


def _is_request(parameter: inspect.Parameter) -> bool:
    is_untyped = parameter.annotation is parameter.empty
    return parameter.annotation is Request or (is_untyped and parameter.name == "request")
