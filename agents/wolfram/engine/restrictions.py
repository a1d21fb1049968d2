"""Where an expression is defined, as it was written.

SymPy turns x^2/x into x as it is built, and forgets that x cannot be 0. So each divisor, root and
logarithm is noted while a text is read.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import sympy

_NOTED: ContextVar[list[sympy.Rel]] = ContextVar("restrictions")


def require(part: sympy.Expr, sign: str) -> None:
    """The part must compare to 0 by that sign."""
    if part.free_symbols:
        _NOTED.get([]).append(sympy.Rel(part, 0, sign, evaluate=False))


@contextmanager
def noting_restrictions() -> Iterator[list[sympy.Rel]]:
    mark = _NOTED.set(noted := list[sympy.Rel]())
    try:
        yield noted
    finally:
        _NOTED.reset(mark)
