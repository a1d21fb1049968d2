"""Prompts are template files beside the agent that uses them."""

from pathlib import Path

from jinja2 import StrictUndefined, Template


def load_prompt(beside: str, name: str) -> Template:
    source = Path(beside).with_name(name).read_text(encoding="utf-8")
    return Template(source, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
