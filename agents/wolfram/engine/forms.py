"""A form is one kind of query: the ways to word it, and the function that answers it."""

from collections.abc import Callable
from typing import TypeVar

from agents.wolfram.answer import Answer
from agents.wolfram.engine.rewriting import match

# A handler gets the pattern's groups by their lower-case names. It returns None to decline.
Handler = Callable[..., Answer | None]
H = TypeVar("H", bound=Handler)


class Forms:
    def __init__(self) -> None:
        self._forms: list[tuple[str, Handler]] = []

    def handles(self, *patterns: str) -> Callable[[H], H]:
        def register(handler: H) -> H:
            self._forms += [(pattern, handler) for pattern in patterns]
            return handler

        return register

    def answer(self, text: str, **context: object) -> Answer | None:
        for pattern, handler in self._forms:
            if (found := match(pattern, text)) is not None:
                parts = {key.lower(): part for key, part in found.items()}
                if answer := handler(**parts, **context):
                    return answer
        return None
