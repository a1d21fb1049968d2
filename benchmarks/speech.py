"""What the local Whisper model hears in espeak-ng's speech, and what that costs."""

import resource
import subprocess
import sys

from parley.settings import load_settings
from parley.speech import audio
from tests.support.voice import spoken

SPEECHES = [
    "Move two steps right",
    " ".join(
        f"On {day} morning the farmer walked to the market and sold {count} baskets of apples, "
        "and then she went home for lunch."
        for count, day in enumerate(
            ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Sunday"], 4
        )
    ),
]


def main():
    model, before = load_settings().local_speech_model, 0
    for recording in list(map(spoken, SPEECHES)):
        command = [sys.executable, "-m", "parley.speech.worker", str(len(recording)), model]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as worker:
            worker.stdin.write(recording)
            worker.stdin.flush()  # and it stays open, as the worker's lifeline
            heard = worker.stdout.read().decode()
            worker.wait()
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        seconds, before = used.ru_utime + used.ru_stime - before, used.ru_utime + used.ru_stime
        length = len(audio.decode(recording)) / audio.RATE
        print(f"{length:.0f} s of speech: {seconds:.1f} s of CPU, {used.ru_maxrss // 1024} MiB")
        print(f"    {heard}")


if __name__ == "__main__":
    main()
