"""CPython in WebAssembly. See ../programs.py for the bot's side.

build.py makes the sandbox once, from guest.py and sandbox.wit. worker.py runs a program in it.
"""
