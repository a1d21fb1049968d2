"""What the local Whisper model hears in espeak-ng's speech, and what that costs."""

import asyncio
import resource

from parley.settings import load_settings
from parley.speech import WORKER_TIMEOUT, audio
from parley.workers import Worker, ask_once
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
        worker = Worker("parley.speech.worker", bytes)
        heard = asyncio.run(ask_once(worker, recording, model, seconds=WORKER_TIMEOUT)).decode()
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        seconds, before = used.ru_utime + used.ru_stime - before, used.ru_utime + used.ru_stime
        length = len(audio.decode(recording)) / audio.RATE
        print(f"{length:.0f} s of speech: {seconds:.1f} s of CPU, {used.ru_maxrss // 1024} MiB")
        print(f"    {heard}")


if __name__ == "__main__":
    main()
