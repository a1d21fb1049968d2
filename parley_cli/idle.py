"""The process of a container that has no agent to run. It only answers the health check.

It is run as a script, and imports nothing of Parley, so that it stays small.
"""

import os
import signal
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer


class Healthy(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.send_response(200)
        self.end_headers()

    def log_message(self, format: str, *arguments: object) -> None:
        """A line for each check would bury the one that says why the container is idle."""


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    port = os.environ.get("HEALTH_PORT") or os.environ["METRICS_PORT"]
    address = os.environ["METRICS_HOST"], int(port)
    HTTPServer(address, Healthy).serve_forever()
