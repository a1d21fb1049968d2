"""Model outputs and roster entries for the traders' tests."""

import json

MARIA = {
    "holdings": {"euros": 40, "bread": 12},
    "values": {"apples": 1.3, "bread": 1.35},
}


def call(name, **arguments):
    arguments = {key.rstrip("_"): value for key, value in arguments.items()}
    return f"<tool_call>{json.dumps({'name': name, 'arguments': arguments})}</tool_call>"


_DAYDREAM = [
    call("talk", volume="normal", content="Hello Maria!"),
    call("take", objectName="10 euros"),
    call("drop", objectName="10 apples"),
    call("goTo", location="forest"),
]
DAYDREAM = "\nShe agrees, so:\n".join(_DAYDREAM) + "\nTo recap:\n" + "\n".join(_DAYDREAM)
