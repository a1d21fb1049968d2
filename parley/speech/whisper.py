"""Whisper's forward pass in NumPy, over the weights as OpenAI publishes them."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from parley.networks import Floats, Network, gelu, softmax
from parley.speech.audio import RATE, is_silent, spectrogram, windows

FILES = ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors")
HEAD_WIDTH = 64  # in every size of Whisper
NO_SPEECH = 0.6  # the probability above which a window is taken to hold none
MOST_TOKENS_A_SECOND = 12  # faster than anyone speaks: past it, the model is repeating itself

KeyValueCache = dict[str, tuple[Floats, Floats]]  # each attention layer's keys and values so far


class Whisper(Network):
    def __init__(self, folder: Path) -> None:
        self._config, self._special = (json.loads((folder / n).read_bytes()) for n in FILES[:2])
        self._tokenizer: Any = Tokenizer.from_file(str(folder / FILES[2])).compile()
        super().__init__(folder / FILES[3], "model.", 1e-5)

    def transcribe(self, samples: Floats) -> str:
        parts = [
            self._transcribe_window(window) for window in windows(samples) if not is_silent(window)
        ]
        return " ".join(filter(None, parts))

    def _transcribe_window(self, samples: Floats) -> str:
        special, cache = self._special, self._encode(samples)
        end, no_timestamps = special["eos_token_id"], special["no_timestamps_token_id"]
        scores = self._decode([special["decoder_start_token_id"]], cache)
        if softmax(scores.copy())[no_timestamps - 1] > NO_SPEECH:
            return ""
        opening = [no_timestamps]
        if special.get("is_multilingual"):
            language = max(special["lang_to_id"].values(), key=lambda token: scores[token])
            opening = [language, special["task_to_id"]["transcribe"], no_timestamps]
        scores = self._decode(opening, cache)
        scores[special["begin_suppress_tokens"]] = -np.inf
        tokens: list[int] = []
        for _ in range(8 + len(samples) * MOST_TOKENS_A_SECOND // RATE):
            scores[special["suppress_tokens"]] = -np.inf
            if (token := int(scores[: end + 1].argmax())) == end:
                break
            tokens.append(token)
            scores = self._decode([token], cache)
        return str(self._tokenizer.decode(tokens)).strip()

    def _encode(self, samples: Floats) -> KeyValueCache:
        """Runs the encoder, and returns the keys and values that the decoder attends to."""
        x = spectrogram(samples, self._config["num_mel_bins"])
        x = self._convolve("encoder.conv2", self._convolve("encoder.conv1", x, 1), 2)
        x += self._weights["encoder.embed_positions.weight"]
        for layer in self._layers("encoder"):
            x += self._attend_to_self(f"{layer}.self_attn", x, {}, is_causal=False)
            x += self._feed_forward(layer, x)
        x = self._normalise("encoder.layer_norm", x)
        names = [f"{layer}.encoder_attn" for layer in self._layers("decoder")]
        return {name: self._keys_and_values(name, x) for name in names}

    def _decode(self, tokens: list[int], cache: KeyValueCache) -> Floats:
        """Runs the decoder on new tokens, caches them, and scores each possible next token."""
        embeddings = self._weights["decoder.embed_tokens.weight"]
        earlier = cache.get("decoder.layers.0.self_attn")
        start = earlier[0].shape[1] if earlier else 0
        positions = self._weights["decoder.embed_positions.weight"][start : start + len(tokens)]
        x = embeddings[tokens] + positions
        for layer in self._layers("decoder"):
            x += self._attend_to_self(f"{layer}.self_attn", x, cache, is_causal=True)
            name = f"{layer}.encoder_attn"
            x += self._attend(name, self._normalise(f"{name}_layer_norm", x), *cache[name])
            x += self._feed_forward(layer, x)
        return np.asarray(embeddings @ self._normalise("decoder.layer_norm", x)[-1])

    def _attend_to_self(
        self, name: str, x: Floats, cache: KeyValueCache, is_causal: bool
    ) -> Floats:
        x = self._normalise(f"{name}_layer_norm", x)
        keys, values = self._keys_and_values(name, x)
        if name in cache:
            keys, values = np.hstack([cache[name][0], keys]), np.hstack([cache[name][1], values])
        cache[name] = keys, values
        return self._attend(name, x, keys, values, is_causal)

    def _attend(
        self, name: str, x: Floats, keys: Floats, values: Floats, is_causal: bool = False
    ) -> Floats:
        queries = _heads(self._linear(f"{name}.q_proj", x) * HEAD_WIDTH**-0.5)
        scores = queries @ keys.swapaxes(1, 2)
        if is_causal:
            scores[:, ~np.tri(len(x), keys.shape[1], keys.shape[1] - len(x), dtype=bool)] = -np.inf
        mixed = (softmax(scores) @ values).swapaxes(0, 1).reshape(len(x), -1)
        return self._linear(f"{name}.out_proj", mixed)

    def _keys_and_values(self, name: str, x: Floats) -> tuple[Floats, Floats]:
        return _heads(self._linear(f"{name}.k_proj", x)), _heads(self._linear(f"{name}.v_proj", x))

    def _feed_forward(self, layer: str, x: Floats) -> Floats:
        x = self._normalise(f"{layer}.final_layer_norm", x)
        return self._linear(f"{layer}.fc2", gelu(self._linear(f"{layer}.fc1", x)))

    def _convolve(self, name: str, x: Floats, stride: int) -> Floats:
        spans = np.lib.stride_tricks.sliding_window_view(np.pad(x, ((1, 1), (0, 0))), 3, axis=0)
        return gelu(self._linear(name, spans[::stride].reshape(len(x) // stride, -1)))

    def _layers(self, half: str) -> list[str]:
        return [f"{half}.layers.{number}" for number in range(self._config[f"{half}_layers"])]


def _heads(x: Floats) -> Floats:
    return np.ascontiguousarray(x.reshape(len(x), -1, HEAD_WIDTH).swapaxes(0, 1))
