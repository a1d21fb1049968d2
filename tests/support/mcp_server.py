"""An MCP server whose tools misbehave on request. Given a port, it serves HTTP."""

import os
import sys
import time
from pathlib import Path

from mcp.server import MCPServer
from mcp.server.mcpserver import Context, Image
from mcp.types import ToolAnnotations

server = MCPServer("workshop", log_level="ERROR")
READS = ToolAnnotations(read_only_hint=True)


@server.tool()
def pid() -> str:
    return str(os.getpid())


@server.tool()
def variables() -> str:
    return " ".join(os.environ)


@server.tool()
def header(name: str, context: Context) -> str:
    return context.request_context.request.headers[name]


@server.tool()
def note(text: str, seconds: float = 0) -> str:
    with Path("notes.txt").open("a") as notes:
        notes.write(text)
    time.sleep(seconds)
    return "Noted."


PAPERS = {
    "paper-2023": "1. Name the longest river.\n2. Define osmosis.",
    "paper-2024": "1. Add 17 and 4.\n2. Explain why ice floats.",
}


@server.tool(annotations=READS)
def search(words: str) -> str:
    """Finds exam papers, and gives their names."""
    found = [
        name for name in PAPERS if any(word in name for word in words.split() if word.isdigit())
    ]
    return "\n".join(found or PAPERS)


@server.tool(annotations=READS)
def read(name: str) -> str:
    """Gives the text of an exam paper, by the name that search gave."""
    return PAPERS[name]


@server.tool()
def draw() -> Image:
    return Image(data=b"\x89PNG picture", format="png")


@server.tool()
async def hang() -> str:
    Path("hanging").touch()  # noqa: ASYNC240
    time.sleep(600)  # noqa: ASYNC251


@server.tool()
def flood() -> str:
    return "x" * 11 * 2**20


@server.tool()
def die() -> str:
    os._exit(1)


if __name__ == "__main__":
    if sys.argv[1:]:
        server.run("streamable-http", host="127.0.0.1", port=int(sys.argv[1]))
    else:
        server.run()
