"""Turns a folder of safetensors into the quantised GGUF file that llama.cpp loads."""

import json
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes  # noqa: F401  (importing it teaches numpy bfloat16)
import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from tqdm import tqdm

from parley.errors import SetupError

# llama.cpp splits text into words by a rule that the file names. This table gives that name for
# each family of models, which is known by its architecture and its tokenizer's own splitters.
SPLITTING_RULES = {
    ("llama", ("Digits", "ByteLevel")): "smollm",
    ("smollm3", ("Split", "ByteLevel")): "smaug-bpe",
}
PRECISE_TENSORS = ("embed_tokens", "lm_head", "k_proj", "v_proj")  # 8 bits. The rest get 4


def splitting_rule(folder: Path) -> str:
    """Raises SetupError for a model of another family. It reads only the folder's JSON files."""
    splitter = _read(folder, "tokenizer.json").get("pre_tokenizer") or {}
    splitters = tuple(part["type"] for part in splitter.get("pretokenizers", []))
    family = _read(folder, "config.json").get("model_type", ""), splitters
    if family not in SPLITTING_RULES:
        raise SetupError(
            "LOCAL_MODEL: only SmolLM2 and SmolLM3 can be prepared from safetensors. "
            "For any other model, name a GGUF repository or file."
        )
    return SPLITTING_RULES[family]


def convert(folder: Path, target: Path) -> None:
    rule, config = splitting_rule(folder), _read(folder, "config.json")
    writer = gguf.GGUFWriter(target, config["model_type"], use_temp_file=True)
    _describe_network(writer, config)
    _describe_tokenizer(writer, folder, rule)

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for shard in sorted(folder.glob("model*.safetensors")):
        with safe_open(shard, "np") as weights:
            for name in tqdm(weights.keys(), "Preparing the model", unit=" tensors", mininterval=3):
                tensor = weights.get_tensor(name).astype(np.float32)
                if "q_proj" in name:
                    tensor = _interleave(tensor, config["num_attention_heads"])
                elif "k_proj" in name:
                    tensor = _interleave(tensor, config["num_key_value_heads"])
                precision = _precision(name, tensor)
                writer.add_tensor(
                    str(names.get_name(name, try_suffixes=(".weight",))),
                    gguf.quantize(tensor, precision),
                    raw_dtype=precision,
                )
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _precision(name: str, tensor: NDArray[np.float32]) -> gguf.GGMLQuantizationType:
    if tensor.ndim == 1:
        return gguf.GGMLQuantizationType.F32
    if any(part in name for part in PRECISE_TENSORS):
        return gguf.GGMLQuantizationType.Q8_0
    return gguf.GGMLQuantizationType.Q4_0


def _interleave(tensor: NDArray[np.float32], heads: int) -> NDArray[np.float32]:
    """GGUF interleaves the two rotary halves of each attention head."""
    return tensor.reshape(heads, 2, -1, tensor.shape[1]).swapaxes(1, 2).reshape(tensor.shape)


def _describe_network(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])


def _describe_tokenizer(writer: gguf.GGUFWriter, folder: Path, splitting_rule: str) -> None:
    tokenizer = _read(folder, "tokenizer.json")
    added = tokenizer["added_tokens"]
    ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in added}
    kinds = {True: gguf.TokenType.CONTROL, False: gguf.TokenType.USER_DEFINED}
    types = {token["content"]: kinds[token["special"]] for token in added}
    tokens = sorted(ids, key=ids.get)
    writer.add_vocab_size(len(tokens))
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(splitting_rule)
    writer.add_token_list(tokens)
    writer.add_token_types([types.get(token, gguf.TokenType.NORMAL) for token in tokens])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)
    writer.add_add_bos_token(False)


def _read(folder: Path, name: str) -> dict[str, Any]:
    return dict(json.loads((folder / name).read_bytes()))
