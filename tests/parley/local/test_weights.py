import json
from unittest.mock import Mock

import gguf
import huggingface_hub as hub
import numpy as np
import pytest
from aiohttp import ClientSession
from huggingface_hub.errors import HfHubHTTPError
from safetensors.numpy import save_file

from parley.errors import SetupError
from parley.local.service import LocalModel
from parley.local.weights import find_weights
from parley.settings import LOCAL_MODEL


@pytest.fixture
def folder(tmp_path):
    """The least that looks like a SmolLM2 model."""
    folder = tmp_path / "tiny"
    folder.mkdir()
    sizes = ["hidden_size", "intermediate_size", "max_position_embeddings"]
    counts = ["num_hidden_layers", "num_attention_heads", "num_key_value_heads"]
    config = {"model_type": "llama", "rope_theta": 1e4, "rms_norm_eps": 1e-5}
    tokenizer = {
        "pre_tokenizer": {"pretokenizers": [{"type": "Digits"}, {"type": "ByteLevel"}]},
        "model": {"vocab": {"a": 0, "b": 1, "ab": 2}, "merges": ["a b"]},
        "added_tokens": [],
    }
    config |= dict.fromkeys(sizes, 32) | dict.fromkeys(counts, 1)
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    weights = {"model.layers.0.self_attn.q_proj.weight": np.ones((32, 32), np.float32)}
    save_file(weights, folder / "model.safetensors")
    return folder


def test_a_model_is_prepared_once_and_again_if_its_file_was_cut_short(folder, tmp_path):
    news = []
    path = find_weights(str(folder), news.append, tmp_path / "cache")
    whole = path.read_bytes()
    assert [tensor.name for tensor in gguf.GGUFReader(path).tensors] == ["blk.0.attn_q.weight"]
    find_weights(str(folder), news.append, tmp_path / "cache")
    assert len(news) == 1
    path.write_bytes(whole[:100])
    assert find_weights(str(folder), news.append, tmp_path / "cache").read_bytes() == whole


def test_an_interrupted_conversion_is_done_again(folder, tmp_path, monkeypatch):
    def interrupted(folder, target):
        target.write_bytes(b"GGUF")
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("parley.local.weights.convert", interrupted)
        find_weights(str(folder), print, tmp_path / "cache")
    assert gguf.GGUFReader(find_weights(str(folder), print, tmp_path / "cache")).tensors


def test_a_model_of_another_family_is_refused_with_the_way_out(folder, tmp_path):
    (folder / "config.json").write_text('{"model_type": "qwen2"}')
    with pytest.raises(SetupError, match="name a GGUF"):
        find_weights(str(folder), print, tmp_path / "cache")


async def test_the_service_wants_its_key_and_says_why_a_model_will_not_start():
    async with LocalModel("missing.gguf", print) as local, ClientSession() as http:
        url = local.env["OPENAI_BASE_URL"] + "/models"
        assert (await http.get(url)).status == 401
        key = {"Authorization": f"Bearer {local.env['OPENAI_API_KEY']}"}
        assert "missing.gguf is neither a file" in await (await http.get(url, headers=key)).text()


@pytest.mark.parametrize("is_published", [True, False])
def test_the_default_model_is_the_published_file_where_the_hub_has_it(
    folder, tmp_path, monkeypatch, is_published
):
    (folder / "tokenizer_config.json").write_text("{}")
    (folder / "small-Q4_K_M.gguf").write_bytes(b"published")
    news = []

    def listing(repo):
        if repo == LOCAL_MODEL:
            return [path.name for path in folder.iterdir() if path.suffix != ".gguf"]
        if not is_published:
            raise HfHubHTTPError("403", response=Mock(headers={}))
        return ["small-f16.gguf", "small-Q4_K_M.gguf"]

    def download(repo, file, tqdm_class=None):
        assert news or file.endswith(".json"), "weights were fetched unannounced"
        return folder / file

    monkeypatch.setattr(hub, "list_repo_files", listing)
    monkeypatch.setattr(hub, "hf_hub_download", download)
    monkeypatch.setattr(hub, "get_hf_file_metadata", lambda url: Mock(size=None))
    weights = find_weights(LOCAL_MODEL, news.append, tmp_path / "cache").read_bytes()
    assert weights.startswith(b"published" if is_published else b"GGUF")
    assert "GB of memory" in news[0]
