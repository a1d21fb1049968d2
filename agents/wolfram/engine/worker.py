"""The process that runs the engine: a query in and its answers out, each one line of JSON."""

import base64
import faulthandler
import json
import os
import sys
from contextlib import suppress
from dataclasses import asdict, fields
from datetime import datetime
from queue import SimpleQueue

from agents.wolfram.answer import Answer
from agents.wolfram.engine.queries import answers
from parley.processes import hold_lifeline


def main(seconds: float) -> None:
    queries: SimpleQueue[bytes] = SimpleQueue()
    nowhere = os.open(os.devnull, os.O_WRONLY)
    hold_lifeline(on_line=queries.put)
    print("ready", flush=True)
    while True:
        query = json.loads(queries.get())
        # A long multiplication holds the GIL, so the thread that watches the parent cannot run.
        # This watchdog needs no GIL, so the worker ends even if its parent was killed meanwhile.
        faulthandler.dump_traceback_later(seconds, exit=True, file=nowhere)
        for found in answers(query, datetime.now().astimezone()):
            print(_as_json(found), flush=True)
        faulthandler.cancel_dump_traceback_later()
        print("null", flush=True)  # the last answer was the final one


def _as_json(answer: Answer) -> str:
    values = {field.name: getattr(answer, field.name) for field in fields(Answer)}
    values["pictures"] = [base64.b64encode(picture).decode() for picture in answer.pictures]
    return json.dumps(values | {"steps": list(map(asdict, answer.steps))})


if __name__ == "__main__":
    with suppress(BrokenPipeError):  # the bot was killed
        main(float(sys.argv[1]))
    os._exit(1)
