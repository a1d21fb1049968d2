"""The same as `parley up`."""

import sys

from parley_cli import main

if __name__ == "__main__":
    main(["up", *sys.argv[1:]])
