"""A worker that does as its call says."""

import os
import re
import time

from parley.errors import CallFailed
from parley.worker_loop import serve


def answer(action, value=None):
    print("a library's chatter", flush=True)
    yield value
    if action == "refuse":
        raise CallFailed("No.")
    if action == "die":
        os._exit(3)
    if action == "sleep":
        time.sleep(600)
    if action == "hold the GIL":
        re.match("(a+)+b", "a" * 99)


if __name__ == "__main__":
    serve(lambda: answer)
