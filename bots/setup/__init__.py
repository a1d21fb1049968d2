"""The Discord side of `parley init`, `parley invite` and `parley doctor`."""
