"""Ogg Opus, the format of Discord's voice messages."""

SAMPLE_RATE = 48_000
PAGE_START = b"OggS\0"


def duration(data: bytes) -> float:
    """In seconds, from the count of samples on the last page. It is 0 for any other format."""
    if not data.startswith(PAGE_START):
        return 0
    count_at = data.rfind(PAGE_START) + 6
    return round(int.from_bytes(data[count_at : count_at + 8], "little") / SAMPLE_RATE, 2)
