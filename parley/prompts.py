"""Prompts are template files beside the agent that uses them."""

from pathlib import Path

from jinja2 import Environment, StrictUndefined, Template

_JINJA = Environment(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)


def load_prompt(beside: str, name: str) -> Template:
    source = Path(beside).with_name(name).read_text(encoding="utf-8")
    return _JINJA.from_string(source)
