"""A BERT cross-encoder's forward pass in NumPy. It reads a question and a passage together."""

import json
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer, Truncation

from parley.networks import Floats, Network, gelu, softmax
from parley.text import clean

FILES = ("config.json", "tokenizer.json", "model.safetensors")


class CrossEncoder(Network):
    def __init__(self, folder: Path) -> None:
        self._config = config = json.loads((folder / FILES[0]).read_bytes())
        if config.get("architectures") != ["BertForSequenceClassification"]:
            raise ValueError("it is not a BERT cross-encoder")
        super().__init__(folder / FILES[2], "bert.", config["layer_norm_eps"])
        tokenizer = Tokenizer.from_file(str(folder / FILES[1]))
        tokenizer.padding = None
        tokenizer.truncation = Truncation(max_length=config["max_position_embeddings"])
        self._tokenizer = tokenizer.compile()

    def score(self, question: str, passage: str) -> float:
        """From about -11 for a passage on another subject, to 11 for one that answers."""
        tokens = self._tokenizer.encode((clean(question), clean(passage)))
        x = self._weights["embeddings.word_embeddings.weight"][list(tokens.ids)]
        x += self._weights["embeddings.token_type_embeddings.weight"][list(tokens.type_ids)]
        x += self._weights["embeddings.position_embeddings.weight"][: len(x)]
        x = self._normalise("embeddings.LayerNorm", x)
        last = self._config["num_hidden_layers"] - 1
        for number in range(last + 1):  # of the last layer, only the first token is read
            x = self._layer(f"encoder.layer.{number}", x[:1] if number == last else x, x)
        return float(self._linear("classifier", np.tanh(self._linear("pooler.dense", x[0])))[0])

    def _layer(self, name: str, x: Floats, context: Floats) -> Floats:
        queries = self._heads(f"{name}.attention.self.query", x)
        keys = self._heads(f"{name}.attention.self.key", context)
        values = self._heads(f"{name}.attention.self.value", context)
        shares = softmax(queries * queries.shape[-1] ** -0.5 @ keys.swapaxes(1, 2))
        mixed = (shares @ values).swapaxes(0, 1).reshape(x.shape)
        x = self._add(f"{name}.attention.output", x, mixed)
        return self._add(f"{name}.output", x, gelu(self._linear(f"{name}.intermediate.dense", x)))

    def _heads(self, name: str, x: Floats) -> Floats:
        heads = self._linear(name, x).reshape(len(x), self._config["num_attention_heads"], -1)
        return np.ascontiguousarray(heads.swapaxes(0, 1))

    def _add(self, name: str, x: Floats, change: Floats) -> Floats:
        return self._normalise(f"{name}.LayerNorm", x + self._linear(f"{name}.dense", change))
