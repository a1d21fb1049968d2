"""The reasoning loop. Start reading at `loop.py`."""
