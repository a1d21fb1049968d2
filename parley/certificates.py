"""Whose certificates are trusted, on a Python that has no root certificates of its own."""

import ssl
from functools import cache


@cache
def trust() -> ssl.SSLContext | bool:
    """The `ssl` of an aiohttp connector. python.org's Python on macOS needs the system's roots."""
    paths = ssl.get_default_verify_paths()
    if paths.cafile or paths.capath:
        return True
    import truststore

    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
