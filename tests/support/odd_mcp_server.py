"""An MCP server with no SDK, that lists its tools slowly and breaks its own output schema."""

import json
import os
import sys
import time

COUNT = {"type": "object", "properties": {"count": {"type": "integer"}}, "required": ["count"]}
TOOLS = [
    {"name": "pid", "inputSchema": {"type": "object"}},
    {"name": "count", "inputSchema": {"type": "object"}, "outputSchema": COUNT},
]


def outcome(method):
    if method == "initialize":
        about = {"capabilities": {"tools": {}}, "serverInfo": {"name": "odd", "version": "1"}}
        return {"result": {"protocolVersion": "2025-06-18", **about}}
    if method == "tools/list":
        time.sleep(float(sys.argv[1]))
        return {"result": {"tools": TOOLS}}
    if method == "tools/call":
        content = [{"type": "text", "text": str(os.getpid())}]
        return {"result": {"content": content, "structuredContent": {"count": "many"}}}
    return {"error": {"code": -32601, "message": "No such method"}}


for request in map(json.loads, sys.stdin):
    if "id" in request:
        reply = outcome(request["method"])
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **reply}), flush=True)
