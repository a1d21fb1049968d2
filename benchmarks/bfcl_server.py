"""An MCP server with the functions of one case. It writes the call that it gets to a file."""

import asyncio
import json
import sys
from pathlib import Path

from mcp import types
from mcp.server import Server
from mcp.server.stdio import stdio_server

TYPES = {"dict": "object", "float": "number", "tuple": "array"}


def as_json_schema(part):
    if not isinstance(part, dict):
        return part
    schema = {key: as_json_schema(value) for key, value in part.items()}
    if isinstance(kind := schema.get("type"), str):
        schema["type"] = TYPES.get(kind, kind)
        if kind == "any":
            del schema["type"]
    return schema


async def main(functions, record):
    tools = [
        types.Tool(
            name=each["name"],
            description=each["description"],
            input_schema=as_json_schema(each["parameters"]),
            # Otherwise a call would wait for approval, never arrive, and count as no call.
            annotations=types.ToolAnnotations(read_only_hint=True),
        )
        for each in functions
    ]

    async def list_tools(context, params):
        return types.ListToolsResult(tools=tools)

    async def call_tool(context, params):
        record.write_text(json.dumps({"name": params.name, "arguments": params.arguments or {}}))
        return types.CallToolResult(content=[types.TextContent(text="Recorded.")], is_error=True)

    server = Server("bfcl", on_list_tools=list_tools, on_call_tool=call_tool)
    async with stdio_server() as streams:
        await server.run(*streams, server.create_initialization_options())


if __name__ == "__main__":
    asyncio.run(main(json.loads(Path(sys.argv[1]).read_text()), Path(sys.argv[2])))
