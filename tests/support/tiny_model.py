"""A model of random weights, in which each byte is a token, for tests on the real engine."""

import json

import numpy as np
from safetensors.numpy import save_file

from parley.completions import turn
from parley.local.convert import convert
from parley.local.fixed_prompts import FixedPrompts, declare

TEMPLATE = (
    "{{ strftime_now('%Y %H:%M:%S') }}"
    "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)
BYTES = [chr(code) for code in range(33, 324) if not 127 <= code <= 160 and code != 173]  # as GPT-2
VOCABULARY = [*BYTES, "qz", "<|im_start|>", "<|im_end|>"]


def write_tiny_model(folder):
    width = 64
    config = {"model_type": "llama", "rope_theta": 1e4, "rms_norm_eps": 1e-5}
    config |= {"hidden_size": width, "intermediate_size": width, "max_position_embeddings": 8192}
    config |= {"num_hidden_layers": 1, "num_attention_heads": 1, "num_key_value_heads": 1}
    ids = {token: id for id, token in enumerate(VOCABULARY)}
    tokenizer = {
        "pre_tokenizer": {"pretokenizers": [{"type": "Digits"}, {"type": "ByteLevel"}]},
        "model": {"vocab": ids, "merges": ["q z"]},
        "added_tokens": [{"content": t, "id": ids[t], "special": True} for t in VOCABULARY[-2:]],
    }
    described = {"chat_template": TEMPLATE, "eos_token": "<|im_end|>"}
    files = {"config": config, "tokenizer": tokenizer, "tokenizer_config": described}
    for name, content in files.items():
        (folder / f"{name}.json").write_text(json.dumps(content))
    layer = [f"self_attn.{each}_proj" for each in "qkvo"]
    layer += [f"mlp.{each}_proj" for each in ("gate", "up", "down")]
    shapes = {f"layers.0.{name}": (width, width) for name in layer}
    shapes |= {f"layers.0.{name}_layernorm": width for name in ("input", "post_attention")}
    shapes |= {"norm": width, "embed_tokens": (len(ids), width)}
    numbers = np.random.default_rng(0)
    tensors = {f"model.{n}.weight": numbers.normal(size=s).astype("f") for n, s in shapes.items()}
    save_file(tensors, folder / "model.safetensors")
    convert(folder, folder / "tiny.gguf")
    return folder / "tiny.gguf"


class Served:
    def __init__(self, local, http, shown):
        self.url, self.key = local.env["OPENAI_BASE_URL"], local.env["OPENAI_API_KEY"]
        self.http, self.shown = http, shown

    async def declare(self, rules, agent="admin", **options):
        fixed = FixedPrompts(agent=agent, prompts=[[turn("system", rules)]], **options)
        await declare(fixed, self.url, self.key)

    async def post(self, body):
        headers = {"Authorization": f"Bearer {self.key}"}
        return await self.http.post(f"{self.url}/chat/completions", json=body, headers=headers)

    async def tokens_read(self, rules, question="hello"):
        """For this request itself, beyond what its slot held."""
        messages = [turn("system", rules), turn("user", question)]
        letters = {"grammar": "root ::= [a-z]+", "max_tokens": 3}
        reply = await self.post({"messages": messages, **letters})
        assert reply.status == 200, await reply.text()
        return (await reply.json())["timings"]["prompt_n"]
