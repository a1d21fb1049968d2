"""A form is one kind of query: the ways to write it, and the function that answers it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from agents.wolfram.answer import Answer, Step
from agents.wolfram.engine.notation.brackets import as_call
from agents.wolfram.engine.notation.rewriting import match
from agents.wolfram.engine.refusals import Unreadable

LETTER = r"Δ?[a-zα-ω](?:_\w+)?"  # a pattern for a variable
Handler = Callable[..., Answer | None]  # it returns None to decline
H = TypeVar("H", bound=Handler)


@dataclass(frozen=True)
class Explainable(Answer):
    """An answer whose steps can be worked out, if they are asked for."""

    explain: Callable[[], Sequence[Step]] = tuple


@dataclass(frozen=True)
class _Form:
    pattern: str
    handler: Handler
    example: str
    is_call: bool


class Forms:
    def __init__(self) -> None:
        self._forms: list[_Form] = []

    @property
    def examples(self) -> set[str]:
        return {form.example for form in self._forms if form.example}

    def handles(self, *patterns: str, example: str = "") -> Callable[[H], H]:
        """The handler gets a pattern's groups by their lower-case names.

        If it cannot read them, the refusal shows the example.
        """
        return self._register(patterns, example, is_call=False)

    def handles_call(self, name: str, example: str = "") -> Callable[[H], H]:
        """For SymPy's and Wolfram's spellings. The handler gets the list of arguments."""
        return self._register([name], example, is_call=True)

    def answer(self, text: str, **context: object) -> Answer | None:
        for form in self._forms:
            try:
                if answer := _apply(form, text, context):
                    return answer
            except Unreadable as refusal:
                if not form.example or "Try: " in str(refusal):
                    raise
                raise Unreadable(f"{refusal} Try: {form.example}") from None
        return None

    def _register(self, patterns: Sequence[str], example: str, is_call: bool) -> Callable[[H], H]:
        def register(handler: H) -> H:
            self._forms += [_Form(pattern, handler, example, is_call) for pattern in patterns]
            return handler

        return register


def _apply(form: _Form, text: str, context: dict[str, object]) -> Answer | None:
    if form.is_call:
        arguments = as_call(form.pattern, text)
        return form.handler(arguments, **context) if arguments else None
    if (found := match(form.pattern, text)) is None:
        return None
    return form.handler(**{key.lower(): part for key, part in found.items()}, **context)
