"""One task of three tool calls against an instant endpoint: Parley beside five agent frameworks."""

import argparse
import asyncio
import json
import os
import statistics
import subprocess
import sys
import venv
from asyncio.subprocess import PIPE
from pathlib import Path

from aiohttp import web
from platformdirs import user_cache_path

REQUIREMENTS = {
    "smolagents": ["smolagents[openai]"],
    "openai-agents": ["openai-agents"],
    "pydantic-ai": ["pydantic-ai-slim[openai]"],
    "langgraph": ["langgraph", "langchain-openai"],
    "camel": ["camel-ai", "mcp<2"],
}
SUMS = ["48213 * 977", "47104101 + 15", "47104116 / 4"]
ANSWER = "The final answer is 11776029."
STEPS = len(SUMS) + 1
WARM_UP = 5


class Endpoint:
    """Asks for the three sums and then answers, with the native tools that it is offered."""

    def __init__(self):
        self.step = self.bytes = 0

    async def complete(self, request):
        self.bytes += len(raw := await request.read())
        offered = (tool["function"] for tool in json.loads(raw)["tools"])
        tools = {tool["name"].lower(): tool for tool in offered}
        self.step += 1
        if self.step <= len(SUMS):
            message = self._call(tools["wolfram"], SUMS[self.step - 1])
        elif "final_answer" in tools:
            message = self._call(tools["final_answer"], ANSWER)
        else:
            message = {"content": ANSWER}
        reason = "tool_calls" if "tool_calls" in message else "stop"
        choice = {"index": 0, "message": {"role": "assistant", **message}, "finish_reason": reason}
        usage = {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120}
        header = {"id": "c", "object": "chat.completion", "created": 1, "model": "scripted"}
        return web.json_response(header | {"choices": [choice], "usage": usage})

    def _call(self, tool, text):
        """Parley's tools take the model's thoughts too."""
        names = tool["parameters"]["properties"]
        arguments = {name: "Next sum." if name == "thoughts" else text for name in names}
        function = {"name": tool["name"], "arguments": json.dumps(arguments)}
        call = {"id": f"call_{self.step}", "type": "function", "function": function}
        return {"content": None, "tool_calls": [call]}


def python_for(name):
    """Each peer has an environment of its own, built once."""
    if name not in REQUIREMENTS:
        return sys.executable
    folder = user_cache_path("parley") / "benchmarks" / name
    python = folder / ("Scripts" if os.name == "nt" else "bin") / "python"
    if not (folder / "built").exists():
        print(f"Building an environment for {name}.", file=sys.stderr)
        venv.create(folder, clear=True)
        install = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--python", python]
        subprocess.run([*install, "psutil", *REQUIREMENTS[name]], check=True, stdout=sys.stderr)
        (folder / "built").touch()
    return python


async def start(name, python, url):
    script = Path(__file__).with_name("contenders") / f"with_{name.replace('-', '_')}.py"
    env = {k: v for k, v in os.environ.items() if k != "PYTHONPATH" or name == "parley"}
    process = await asyncio.create_subprocess_exec(
        python, "-W", "ignore", script, url, stdin=PIPE, stdout=PIPE, env=env
    )
    await process.stdout.readuntil(b"ready\n")
    return process


async def measure(pythons, rounds):
    endpoint, app = Endpoint(), web.Application()
    app.router.add_post("/v1/chat/completions", endpoint.complete)
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    url = f"http://127.0.0.1:{runner.addresses[0][1]}/v1"
    processes = {name: await start(name, python, url) for name, python in pythons.items()}
    elapsed, busy = {name: [] for name in pythons}, {name: [] for name in pythons}
    sent, memory = {}, {}
    for _ in range(WARM_UP + rounds):
        for name, process in processes.items():
            endpoint.step = endpoint.bytes = 0
            process.stdin.write(b"\n")
            took, worked, rss = (await process.stdout.readline()).split()[-3:]
            assert endpoint.step == STEPS
            elapsed[name].append(float(took))
            busy[name].append(float(worked))
            sent[name], memory[name] = endpoint.bytes, round(int(rss) / 2**20, 1)
    for process in processes.values():
        process.stdin.close()
        await process.wait()
    await runner.cleanup()
    times = {"ms_per_step": ms_per_step(elapsed), "processor_ms": ms_per_step(busy)}
    return times | {"request_bytes": sent, "rss_mib": memory}


def ms_per_step(seconds):
    return {n: round(statistics.median(s[WARM_UP:]) * 1000 / STEPS, 2) for n, s in seconds.items()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--rounds", type=int, default=60)
    parser.add_argument("--only", nargs="+", default=["parley", *REQUIREMENTS])
    options = parser.parse_args()
    found = asyncio.run(measure({name: python_for(name) for name in options.only}, options.rounds))
    if options.json:
        print(json.dumps(found))
    else:
        print(f"{'':14}", *(f"{measure:>14}" for measure in found))
        for name in options.only:
            print(f"{name:14}", *(f"{figures[name]:>14}" for figures in found.values()))
