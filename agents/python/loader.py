"""Finds the owner's function or class, and says what is wrong if it cannot."""

import importlib
import importlib.util
import sys
import traceback
from pathlib import Path
from types import ModuleType
from typing import Any

from parley.errors import SetupError
from parley.roster import nearest


def load(target: str, where: str) -> Any:
    """Imports `target`, which is `file.py:name` or `package.module:name`. Raises SetupError."""
    source, colon, name = target.strip().rpartition(":")
    if not (colon and source and name.isidentifier()):
        raise SetupError(f'{where}: write the file and the name in it, as in "dice.py:roll".')
    path = Path(source if source.endswith(".py") else f"{source.replace('.', '/')}.py").expanduser()
    if source.endswith(".py") and not path.is_file():
        raise SetupError(f"{where}: there is no file {path}. Give its path from {Path.cwd()}.")
    try:
        module = _from_file(path) if path.is_file() else _installed(source)
    except (Exception, SystemExit) as error:
        raise SetupError(f"{where}: {source} could not be loaded. {explain(error, path)}") from None
    if not callable(found := getattr(module, name, None)):
        known = [key for key, value in vars(module).items() if callable(value) and key[0] != "_"]
        fix = nearest(name, known) if known else "Define it there."
        raise SetupError(f'{where}: {source} has no function or class "{name}". {fix}')
    return found


def explain(error: BaseException, path: Path | None = None) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if path and Path(frame.filename) == path.resolve()]
    place = f"Mend line {lines[-1]} of {path}: " if lines else ""
    return f"{place}{type(error).__name__}: {error}"


def _from_file(path: Path) -> ModuleType:
    """Imports a file under a prefixed name, so that `agents.py` or `random.py` shadows nothing."""
    _append_to_path(path.resolve().parent)
    spec = importlib.util.spec_from_file_location(f"owners_{path.stem}", path.resolve())
    assert spec and spec.loader
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _installed(name: str) -> ModuleType:
    _append_to_path(Path.cwd())
    return importlib.import_module(name)


def _append_to_path(folder: Path) -> None:
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
