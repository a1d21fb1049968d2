"""How fast each engine reads and writes the local model, beside what the processor can do at most.

    pip install onnx
    python -m benchmarks.engine [LLAMA_SERVER...]

It measures the wheel, Parley's own build if there is one, and each llama-server that is named. To
build one on a processor where Parley would not, see parley/local/llama_build.py. The limit is the
speed of the model's matrix products alone, in int8 on onnxruntime.
"""

import asyncio
import statistics
import sys
import time
from collections import Counter

import numpy as np
import onnxruntime
import psutil
from gguf import GGUFReader
from onnx import TensorProto, helper, numpy_helper

from parley.local import WHEEL
from parley.local.engines import BATCH, cores
from parley.local.llama_build import PROGRAM, build_folder
from parley.local.service import LocalModel
from parley.local.weights import find_weights
from parley.settings import load_settings

PROMPT, OUTPUT = 512, 48


async def measure(name, engine):
    async with LocalModel(name, lambda _: None, engine=engine) as model:
        await model.speed(16, 4)  # brings the weights into memory
        speed = await model.speed(PROMPT, OUTPUT)
        memory = sum(each.memory_info().rss for each in psutil.Process().children(recursive=True))
    return *speed, memory


def seconds_for_product(inputs, outputs):
    weights = numpy_helper.from_array(np.ones((inputs, outputs), np.int8), "weights")
    graph = helper.make_graph(
        [helper.make_node("MatMulInteger", ["given", "weights"], ["product"])],
        "product",
        [helper.make_tensor_value_info("given", TensorProto.UINT8, [BATCH, inputs])],
        [helper.make_tensor_value_info("product", TensorProto.INT32, [BATCH, outputs])],
        [weights],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=8)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = cores()
    session = onnxruntime.InferenceSession(model.SerializeToString(), options)
    given, times = {"given": np.ones((BATCH, inputs), np.uint8)}, []
    for _ in range(20):
        began = time.perf_counter()
        session.run(None, given)
        times.append(time.perf_counter() - began)
    return statistics.median(times)


def reading_limit(weights):
    """In tokens a second. A prompt's tokens go through every layer, but not the vocabulary."""
    layers = [each for each in GGUFReader(weights).tensors if each.name.startswith("blk.")]
    shapes = Counter(tuple(map(int, each.shape)) for each in layers if len(each.shape) == 2)
    return BATCH / sum(seconds_for_product(*shape) * count for shape, count in shapes.items())


def main(named):
    name, built = load_settings().local_model, build_folder() / PROGRAM
    engines = [WHEEL, *[str(built)] * built.exists(), *named]
    limit = reading_limit(find_weights(name, print))
    print(f"The limit is {limit:.0f} prompt tokens a second.")
    print("| engine | prompt tokens/s | of the limit | output tokens/s | memory |")
    for engine in engines:
        reading, writing, memory = asyncio.run(measure(name, engine))
        speeds = f"{reading:.1f} | {reading / limit:.0%} | {writing:.1f}"
        print(f"| {engine} | {speeds} | {memory / 1e9:.1f} GB |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
