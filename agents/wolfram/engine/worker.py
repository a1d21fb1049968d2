"""The process that runs the engine. A result comes first, and other readings and steps follow."""

from collections.abc import Iterator
from dataclasses import fields
from datetime import datetime

from agents.wolfram.answer import Answer
from agents.wolfram.engine.queries import answers
from parley.worker_loop import serve


def answer(query: str) -> Iterator[dict[str, object]]:
    """Without the fields of Answer's subclasses, which hold SymPy's objects."""
    for found in answers(query, datetime.now().astimezone()):
        yield {field.name: getattr(found, field.name) for field in fields(Answer)}


if __name__ == "__main__":
    serve(lambda: answer)
