"""How `parley init` asks for a key, checks it, and saves it."""

import asyncio
import os
import re
import sys
from collections.abc import Callable, Coroutine, Mapping
from pathlib import Path
from typing import Any

import typer

from bots.setup.findings import Finding, Trouble, problem, warning
from parley.errors import SetupError
from parley.settings import Settings, load_settings, read_prefixed
from parley_cli import env_file

# What a check found, and the other keys that it learnt the values of.
Outcome = tuple[list[Finding], dict[str, str]]
Check = Callable[[Settings], Coroutine[Any, Any, Outcome]]


def as_pasted(text: str) -> str:
    """A key without what is often copied along with it."""
    text = re.sub(r"^([A-Z_]+(TOKEN|KEY|APPID)\s*=)?", "", text.strip()).strip(" \t\"'`")
    return re.sub(r"^(Bot|Bearer)\s+", "", text)


def read_secret(label: str) -> str:
    return as_pasted(typer.prompt(label, "", hide_input=sys.stdin.isatty(), show_default=False))


def ask_for(key: str, check: Check) -> None:
    """Asks until the key passes its check, or is skipped."""
    while True:
        is_set = key in env_file.keys_in() or os.environ.get(key)
        value = read_secret(f"{key} (Enter {'keeps the present one' if is_set else 'skips it'})")
        if not value or save_if_sound({key: value}, check):
            return


def settings_with(values: Mapping[str, str]) -> Settings:
    """As they would be with these values saved. A blank one leaves only the shell's value."""
    changed = {key: value or os.environ.get(key, "") for key, value in values.items()}
    return load_settings(read_prefixed("") | changed, Path(os.devnull))


def save_if_sound(values: Mapping[str, str], check: Check) -> bool:
    try:
        findings, learnt = asyncio.run(check(settings_with(values)))
    except SetupError as error:
        findings, learnt = (
            [problem(str(error), "Copy the value alone, with nothing around it.")],
            {},
        )
    except Trouble as trouble:
        findings, learnt = [trouble.finding], {}
    for finding in findings:
        finding.show()
    if any(finding.level == "problem" for finding in findings):
        return False
    env_file.save({**values, **learnt})
    for key, value in values.items():
        if os.environ.get(key, "").strip() not in ("", value):
            text = f"{key} is also set in this shell, which wins over {env_file.ENV_FILE}."
            warning(text, f"unset {key}").show()
    return True
