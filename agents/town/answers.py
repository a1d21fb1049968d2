"""The shape of a model's answer: how to ask for it, and how to read it.

A hosted model is asked for JSON. A small one fills the blanks of a sentence, under a grammar.
"""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from parley.completions import strict_object
from react.loose_json import Unreadable, objects

Answer = dict[str, str]

BLANK = re.compile(r"<([a-z][a-z0-9_]*)>")


@dataclass(frozen=True)
class Free:
    """A shape that has no list of options."""

    hint: str
    grammar: str
    pattern: str
    tokens: int


FREE = {
    "text": Free(
        "a sentence or two", r'[A-Z] [^"\n.!?]{1,140} [.!?] (" " [^"\n.!?]{2,140} [.!?])?', ".+", 80
    ),
    "phrase": Free("a few words", r"""[a-zA-Z] [a-zA-Z0-9' -]{1,60}""", ".+", 24),
    "number": Free("a number", r'[0-9]{1,3} ("." [0-9]{2})?', r"\d{1,6}(?:\.\d{1,2})?", 8),
}
SHAPES = (*FREE, "place", "resident", "hour", "item", "object")
LONGEST_TEXT = 400


@dataclass(frozen=True)
class Shape:
    fields: Mapping[str, Free | Sequence[str]]
    most: int = 1  # answers
    form: str = ""

    @property
    def tokens(self) -> int:
        """Enough for the longest answer."""
        fields = sum(getattr(field, "tokens", 16) + 8 for field in self.fields.values())
        return self.most * (fields + len(self.form) // 3) + 20

    def schema(self) -> dict[str, Any]:
        properties = {
            name: {"type": "string"}
            | ({"description": field.hint} if isinstance(field, Free) else {"enum": list(field)})
            for name, field in self.fields.items()
        }
        one = strict_object(properties)
        return (
            one if self.most == 1 else strict_object({"answers": {"type": "array", "items": one}})
        )

    def instruction(self) -> str:
        """For servers that ignore a schema."""
        one = {
            name: field.hint if isinstance(field, Free) else " | ".join(field)
            for name, field in self.fields.items()
        }
        example = json.dumps(one if self.most == 1 else {"answers": [one]}, ensure_ascii=False)
        return f"Reply in JSON{f', with up to {self.most} answers' * (self.most > 1)}: {example}"

    def grammar(self) -> str:
        rules = [
            _literal(part) if index % 2 == 0 else self._rule(part)
            for index, part in enumerate(self._parts())
            if part
        ]
        more = f' ("\\n" one){{{self.most // 2},{self.most - 1}}}' if self.most > 1 else ""
        return f"root ::= one{more}\none ::= {' '.join(rules)}"

    def read(self, text: str) -> list[Answer]:
        """Those answers that are whole and keep to the options."""
        found: list[Any] = []
        with suppress(Unreadable):
            for _, value in objects(text):
                found += value["answers"] if isinstance(value.get("answers"), list) else [value]
        found = found or [match.groupdict() for match in re.finditer(self._pattern(), text)]
        read = [self._check(each) for each in found if isinstance(each, dict)]
        return [answer for answer in read if answer][: self.most]

    def _parts(self) -> list[str]:
        """Fixed text and the names of blanks, by turns."""
        # Text that was put into the form may have looked like a blank.
        is_sound = sorted(BLANK.findall(self.form)) == sorted(self.fields)
        plain = "; ".join(f"{name}: <{name}>" for name in self.fields)
        return BLANK.split(self.form if is_sound else plain)

    def _rule(self, name: str) -> str:
        field = self.fields[name]
        return field.grammar if isinstance(field, Free) else f"({' | '.join(map(_literal, field))})"

    def _pattern(self) -> str:
        parts = self._parts()
        for index, part in enumerate(parts):
            if index % 2 == 0:
                parts[index] = re.escape(part)
            elif isinstance(field := self.fields[part], Free):
                parts[index] = f"(?P<{part}>{field.pattern})"
            else:
                parts[index] = f"(?P<{part}>{'|'.join(map(re.escape, field))})"
        return rf"(?m)^ *{''.join(parts)} *$"

    def _check(self, given: dict[str, Any]) -> Answer | None:
        given = {name.lower(): value for name, value in given.items()}
        answer = {}
        for name, field in self.fields.items():
            if not isinstance(value := given.get(name), str | int | float):
                return None
            text = " ".join(str(value).encode(errors="replace").decode().split())
            if isinstance(field, Free):
                matching = [text[:LONGEST_TEXT]] if re.fullmatch(field.pattern, text) else []
            else:
                matching = [option for option in field if _plain(option) == _plain(text)]
            if not matching:
                return None
            answer[name] = matching[0]
        return answer


def _literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _plain(option: str) -> str:
    return option.casefold().removeprefix("the ").lstrip("0")
