"""What the networks that run on NumPy share: fetching their files, and their common layers."""

import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

Floats = NDArray[np.float32]


def folder_of(model: str, files: Sequence[str]) -> Path:
    """`model` is a folder, or a name on Hugging Face, which needs the network only once."""
    if (folder := Path(model).expanduser()).is_dir():
        return folder
    import huggingface_hub as hub

    cached = [hub.try_to_load_from_cache(model, name) for name in files]
    if all(isinstance(path, str) for path in cached):
        return Path(str(cached[0])).parent
    print(f"Fetching {model} from Hugging Face. This happens once.", file=sys.stderr)
    paths = [hub.hf_hub_download(model, name) for name in files]
    return Path(paths[0]).parent


class Network:
    def __init__(self, safetensors: Path, prefix: str, epsilon: float) -> None:
        """The weights' names lose `prefix`. `epsilon` is that of the normalising layers."""
        self._epsilon = epsilon
        self._weights: dict[str, Floats] = {
            name.removeprefix(prefix): weight.astype(np.float32, copy=False)
            for name, weight in load_file(safetensors).items()
        }

    def _linear(self, name: str, x: Floats) -> Floats:
        weight = self._weights[f"{name}.weight"]
        return x @ weight.reshape(len(weight), -1).T + self._weights.get(f"{name}.bias", 0)

    def _normalise(self, name: str, x: Floats) -> Floats:
        spread = np.sqrt(x.var(axis=-1, keepdims=True) + self._epsilon)
        x = (x - x.mean(axis=-1, keepdims=True)) / spread
        return np.asarray(x * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"])


def softmax(x: Floats) -> Floats:
    """Works in place, since the scores of Whisper's encoder take 70 MB a layer."""
    x -= x.max(axis=-1, keepdims=True)
    np.exp(x, out=x)
    x /= x.sum(axis=-1, keepdims=True)
    return x


def gelu(x: Floats) -> Floats:
    return np.asarray(x / 2 * (1 + np.tanh(0.7978846 * x * (1 + 0.044715 * x * x))), np.float32)
