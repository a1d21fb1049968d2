"""Keeps older docker-compose.yml files working: their entry point is `bots.cli.container`."""

import runpy

if __name__ == "__main__":
    runpy.run_module("parley_cli.container", run_name="__main__")
