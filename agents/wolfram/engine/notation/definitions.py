"""The letters that a query gives a meaning, as in "let f(x) = x^2" or "where m = 2 kg"."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from agents.wolfram.engine.quantities import Quantity


@dataclass(frozen=True)
class Formula:
    parameters: list[str]
    body: str


Definitions = Mapping[str, Quantity | Formula | None]  # None hides an outer definition
_DEFINED: ContextVar[Definitions] = ContextVar("defined")


def defined() -> dict[str, Quantity | Formula]:
    return {name: meaning for name, meaning in _DEFINED.get({}).items() if meaning}


@contextmanager
def defining(definitions: Definitions) -> Iterator[None]:
    mark = _DEFINED.set({**defined(), **definitions})
    try:
        yield
    finally:
        _DEFINED.reset(mark)
