"""What a check of the set-up found."""

from dataclasses import dataclass, replace
from typing import Literal

import typer

COLOURS = {"ok": "green", "warning": "yellow", "problem": "red"}


@dataclass(frozen=True)
class Finding:
    level: Literal["ok", "warning", "problem"]
    text: str
    fix: str = ""

    def about(self, subject: str) -> "Finding":
        return replace(self, text=f"{subject}: {self.text}")

    def show(self) -> None:
        typer.echo(typer.style(self.level.ljust(9), fg=COLOURS[self.level]) + self.text)
        if self.fix:
            typer.echo(f"{'':9}Fix: {self.fix}")


class Trouble(Exception):
    """A problem that ends a check."""

    def __init__(self, text: str, fix: str) -> None:
        super().__init__(text)
        self.finding = problem(text, fix)


def ok(text: str) -> Finding:
    return Finding("ok", text)


def warning(text: str, fix: str) -> Finding:
    return Finding("warning", text, fix)


def problem(text: str, fix: str) -> Finding:
    return Finding("problem", text, fix)
