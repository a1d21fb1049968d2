"""Sentence embeddings from an SBERT model in ONNX form."""

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from parley.errors import SetupError
from parley.text import clean

Vectors = NDArray[np.float32]

MOST_TOKENS = 256  # tokens
BATCH_TOKENS = 1024
GRAPHS = ("onnx/model.onnx", "model.onnx")


class Embedder:
    def __init__(self, name: str) -> None:
        """`name` is a folder, or a model on Hugging Face, which needs the network only once."""
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        try:
            import onnxruntime
        except ModuleNotFoundError:
            raise SetupError("onnxruntime is not installed") from None
        from tokenizers import Tokenizer, Truncation

        self.name = name
        tokenizer = Tokenizer.from_file(_find(name, ["tokenizer.json"]))
        tokenizer.padding = None
        tokenizer.truncation = Truncation(max_length=MOST_TOKENS)
        self._tokenizer = tokenizer.compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # a local language model needs the other cores
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(
            _find(name, GRAPHS), options, providers=["CPUExecutionProvider"]
        )
        self._inputs = [each.name for each in self._session.get_inputs()]
        self.width: int = self._run([list(self._tokenizer.encode("a").ids)]).shape[1]

    def embed(self, texts: Sequence[str]) -> Vectors:
        """Returns a unit vector for each text, as the rows of an array."""
        tokens = [list(self._tokenizer.encode(clean(text)).ids) for text in texts]
        # Texts of the same length are batched together, so that no time is spent on padding.
        by_length: dict[int, list[int]] = {}
        for row, ids in enumerate(tokens):
            by_length.setdefault(len(ids), []).append(row)
        vectors = np.empty((len(texts), self.width), np.float32)
        for length, rows in by_length.items():
            step = BATCH_TOKENS // length
            for start in range(0, len(rows), step):
                batch = rows[start : start + step]
                vectors[batch] = self._run([tokens[row] for row in batch])
        return vectors

    def _run(self, tokens: list[list[int]]) -> Vectors:
        ids = np.array(tokens, np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids)}
        feed = {name: given.get(name, np.zeros_like(ids)) for name in self._inputs}
        means: Vectors = self._session.run(None, feed)[0].mean(axis=1)
        means /= np.linalg.norm(means, axis=1, keepdims=True)
        return means


def _find(name: str, files: Sequence[str]) -> str:
    """Returns the path of the first of the files that the model has, downloading it if needed."""
    if (folder := Path(name).expanduser()).is_dir():
        for file in files:
            if (folder / file).is_file():
                return str(folder / file)
    else:
        import huggingface_hub as hub
        from huggingface_hub.errors import RemoteEntryNotFoundError

        for file in files:
            if isinstance(cached := hub.try_to_load_from_cache(name, file), str):
                return cached
        for file in files:
            try:
                return hub.hf_hub_download(name, file)
            except RemoteEntryNotFoundError:
                continue
    raise SetupError(f"{name} has no {files[0]}")
