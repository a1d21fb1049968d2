"""Puts a file of {"question", "answer"} lines to `parley ask`, and reports accuracy and time."""

import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def main(path):
    cases = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    command = [Path(sys.executable).with_name("parley"), "ask", "--only", "wolfram", "--json", "-"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    seconds, right = [], 0
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(command, text=True, env=os.environ | {"DATA_DIR": folder}, **pipes) as ask,
    ):
        for case in [{"question": "Tom has 3 pears and buys 4. How many has he?"}, *cases]:
            started = time.monotonic()
            print(case["question"], file=ask.stdin, flush=True)
            answer = json.loads(ask.stdout.readline())["answer"]
            if "answer" not in case:  # it only warms the model up
                continue
            seconds.append(time.monotonic() - started)
            given = re.match(r"The final answer is \D*?(-?\d[\d,]*(?:\.\d+)?)", answer)
            if given and given[1].replace(",", "") == case["answer"]:
                right += 1
            else:
                print(f"{case['question']} ({case['answer']})\n    {answer!r}", flush=True)
    print(f"{right} of {len(cases)} right")
    print(f"median {statistics.median(seconds):.1f} s, slowest {max(seconds):.1f} s")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
