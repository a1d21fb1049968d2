"""The shape of a model's answer: how to ask for it, and how to read it."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from parley.completions import strict_object
from react.loose_json import Unreadable, objects

Answer = dict[str, str]


@dataclass(frozen=True)
class Free:
    """A shape that has no list of options."""

    hint: str
    pattern: str = ""


FREE = {
    "text": Free("at most 25 words"),
    "phrase": Free("two to six words"),
    "number": Free("a number", r"^[0-9]{1,6}(\.[0-9]{1,2})?$"),
}
SHAPES = (*FREE, "place", "resident", "hour", "item", "object")
LONGEST_TEXT = 400


@dataclass(frozen=True)
class Shape:
    fields: Mapping[str, Free | Sequence[str]]
    most: int = 1  # answers

    def schema(self) -> dict[str, Any]:
        one = strict_object({name: _schema(field) for name, field in self.fields.items()})
        several = {"type": "array", "items": one, "minItems": 1, "maxItems": self.most}
        return one if self.most == 1 else strict_object({"answers": several})

    def instruction(self) -> str:
        """The schema in words, since the model does not read the schema itself."""
        one = {
            name: field.hint if isinstance(field, Free) else " | ".join(field)
            for name, field in self.fields.items()
        }
        example = json.dumps(one if self.most == 1 else {"answers": [one]}, ensure_ascii=False)
        count = f", with up to {self.most} answers" if self.most > 1 else ""
        return f"Reply in JSON on one line{count}: {example}"

    def read(self, text: str) -> list[Answer]:
        """Those answers that are whole and keep to the options."""
        found: list[Any] = []
        with suppress(Unreadable):
            for _, value in objects(text):
                found += value["answers"] if isinstance(value.get("answers"), list) else [value]
        read = [self._check(each) for each in found if isinstance(each, dict)]
        return [answer for answer in read if answer][: self.most]

    def _check(self, given: dict[str, Any]) -> Answer | None:
        given = {name.lower(): value for name, value in given.items()}
        answer = {}
        for name, field in self.fields.items():
            if not isinstance(value := given.get(name), str | int | float):
                return None
            text = " ".join(str(value).encode(errors="replace").decode().split())
            if isinstance(field, Free):
                answer[name] = _shortened(text) if re.match(field.pattern, text) else ""
            else:
                answer[name] = next((each for each in field if _plain(each) == _plain(text)), "")
        return answer if all(answer.values()) else None


def _shortened(text: str) -> str:
    """Cut after the last sentence that fits, if there is one."""
    sentences = re.match(r".*[.!?](?= )", kept := text[:LONGEST_TEXT])
    return sentences[0] if sentences and kept != text else kept


def _plain(option: str) -> str:
    return option.casefold().lstrip("0")


def _schema(field: Free | Sequence[str]) -> dict[str, Any]:
    if not isinstance(field, Free):
        return {"type": "string", "enum": list(field)}
    pattern = {"pattern": field.pattern} if field.pattern else {}
    return {"type": "string", "description": field.hint, **pattern}
