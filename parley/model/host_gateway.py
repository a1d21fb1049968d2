"""Lets one address for a model's server work both on the host and in a container."""

import os
import socket
from urllib.parse import urlsplit

LOOPBACK = ("127.0.0.1", "localhost", "::1", "0.0.0.0")


def through_gateway(url: str) -> str:
    """A loopback address at which this container serves nothing is taken to mean its host.

    docker-compose.yml puts the host's name in HOST_GATEWAY. This blocks for a moment.
    """
    gateway, parts = os.environ.get("HOST_GATEWAY", "").strip(), urlsplit(url)
    if not gateway or parts.hostname not in LOOPBACK:
        return url
    port = parts.port or (443 if parts.scheme == "https" else 80)
    try:
        socket.create_connection((parts.hostname, port), timeout=2).close()
    except OSError:
        login, at, _ = parts.netloc.rpartition("@")
        return parts._replace(netloc=f"{login}{at}{gateway}:{port}").geturl()
    return url
