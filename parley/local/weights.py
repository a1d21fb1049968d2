"""Finds the GGUF file that LOCAL_MODEL names, fetching and preparing it on first use."""

import hashlib
import json
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import huggingface_hub as hub
from filelock import FileLock
from huggingface_hub.errors import HfHubHTTPError
from platformdirs import user_cache_path
from tqdm import tqdm

from parley.errors import SetupError
from parley.local.convert import convert, splitting_rule

HUB_NAME = re.compile(r"(?P<repo>\w[\w.-]*/[\w.-]+)(?::(?P<variant>[\w./-]+))?")
DESCRIPTIONS = ("config.json", "tokenizer.json", "tokenizer_config.json")
CHAT_TEMPLATE = "chat_template.jinja"  # older models have it inside tokenizer_config.json
PREFERRED_VARIANTS = ("q4_k_m", "q4_0", "q8_0")
# The same weights as a GGUF file, at a third of the size. Some mirrors of the hub lack it.
PUBLISHED_GGUF = {"HuggingFaceTB/SmolLM3-3B": "ggml-org/SmolLM3-3B-GGUF"}
CONVERTED_SHARE = 0.3  # of the size of the safetensors
WORKING_MEMORY = 3e9  # bytes beside the weights, for three slots

Report = Callable[[str], None]


def find_weights(
    name: str, report: Report, cache: Path | None = None, show: Report = lambda _: None
) -> Path:
    """Once a model is prepared, this needs no network. `show` gets the download's progress."""
    path = Path(name).expanduser()
    if path.is_file():
        return path
    if path.is_dir():
        name = str(path.resolve())
    elif not HUB_NAME.fullmatch(name) or (name.endswith(".gguf") and ":" not in name):
        raise SetupError(f"LOCAL_MODEL: {name} is neither a file nor a model such as owner/name")

    receipt = _receipt_for(name, cache)
    receipt.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(receipt.with_suffix(".lock")):
        if prepared := _prepared_file(receipt):
            return prepared
        source = path if path.is_dir() else _download(name, report, show)
        if source.is_dir():
            report("Preparing the local model. This happens once.")
            source = _prepare(source, receipt.with_suffix(".gguf"))
        receipt.write_text(json.dumps({"path": str(source), "size": source.stat().st_size}))
        return source


def is_at_hand(name: str) -> bool:
    """Whether `find_weights` has nothing to fetch or prepare."""
    path = Path(name).expanduser()
    receipt = _receipt_for(str(path.resolve()) if path.is_dir() else name)
    return path.is_file() or bool(_prepared_file(receipt))


def _receipt_for(name: str, cache: Path | None = None) -> Path:
    stem = re.sub(r"\W+", "-", name)[-60:] + "-" + hashlib.sha256(name.encode()).hexdigest()[:8]
    return (cache or user_cache_path("parley") / "models") / f"{stem}.json"


def _prepared_file(receipt: Path) -> Path | None:
    """The receipt is written last, so a download or conversion that was interrupted is redone."""
    try:
        recorded = json.loads(receipt.read_bytes())
        path = Path(recorded["path"])
        return path if path.stat().st_size == recorded["size"] else None
    except (OSError, ValueError):
        return None


def _prepare(folder: Path, target: Path) -> Path:
    unfinished = target.with_suffix(".part")
    convert(folder, unfinished)
    return unfinished.replace(target)


def _download(name: str, report: Report, show: Report) -> Path:
    """A GGUF file if the repository has one, else its folder of safetensors."""
    if published := PUBLISHED_GGUF.get(name):
        with suppress(HfHubHTTPError):
            return _download(published, report, show)
    repo, _, variant = name.partition(":")
    files = hub.list_repo_files(repo)
    if ggufs := [file for file in files if file.endswith(".gguf") and "mmproj" not in file]:
        return _fetch(repo, _choose(ggufs, variant), report, show)[0]
    shards = [file for file in files if re.fullmatch(r"model[^/]*\.safetensors", file)]
    if not shards or not set(DESCRIPTIONS) <= set(files):
        raise SetupError(f"LOCAL_MODEL: {repo} has neither a GGUF file nor a safetensors model")
    for file in {*DESCRIPTIONS, CHAT_TEMPLATE} & set(files):
        folder = Path(hub.hf_hub_download(repo, file)).parent
    splitting_rule(folder)  # refuses another family before its weights are fetched
    _fetch(repo, shards, report, show)
    return folder


def _choose(files: list[str], variant: str) -> list[str]:
    """One variant's file, or all of its parts, the first part first."""
    for wanted in [variant.lower()] if variant else [*PREFERRED_VARIANTS, ""]:
        if matching := sorted(file for file in files if wanted in file.lower()):
            stem = re.sub(r"-\d+-of-\d+\.gguf$", "-", matching[0])
            return [file for file in matching if file.startswith(stem)]
    raise SetupError(f"LOCAL_MODEL: no file matches {variant}. There are: {', '.join(files)}")


def _fetch(repo: str, files: list[str], report: Report, show: Report) -> list[Path]:
    sizes = [hub.get_hf_file_metadata(hub.hf_hub_url(repo, file)).size or 0 for file in files]
    loaded = sum(sizes) * (1 if files[0].endswith(".gguf") else CONVERTED_SHARE)
    report(
        f"Fetching {repo} from Hugging Face ({sum(sizes) / 1e9:.1f} GB). This happens once. "
        f"Running it takes about {(loaded + WORKING_MEMORY) / 1e9:.0f} GB of memory."
    )
    paths: list[Path] = []

    class Progress(tqdm):  # type: ignore[type-arg]
        def display(self, msg: str | None = None, pos: int | None = None) -> None:
            share = min((sum(sizes[: len(paths)]) + self.n) / (sum(sizes) or 1), 1)
            show(f"Fetching the local model, once only: {share:.0%} of {sum(sizes) / 1e9:.1f} GB")
            super().display(msg, pos)

    for file, size in zip(files, sizes, strict=True):
        path = Path(hub.hf_hub_download(repo, file, tqdm_class=Progress))
        if size and path.stat().st_size != size:
            path = Path(hub.hf_hub_download(repo, file, force_download=True, tqdm_class=Progress))
        paths.append(path)
    return paths
