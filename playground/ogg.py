"""Ogg Opus, the format of Discord's voice messages."""

import io

from playground.errors import invalid

SAMPLE_RATE = 48_000
PAGE_START = b"OggS\0"
RECORDING_FORMATS = "matroska,webm,ogg,mov,mp4,wav"


def duration(data: bytes) -> float:
    """Returns the seconds of an Ogg file, from its last page's sample count, or else 0."""
    if not data.startswith(PAGE_START):
        return 0
    count_at = data.rfind(PAGE_START) + 6
    return round(int.from_bytes(data[count_at : count_at + 8], "little") / SAMPLE_RATE, 2)


def from_recording(recording: bytes) -> bytes:
    """Converts a browser's recording to Ogg Opus, since each browser has its own format."""
    try:
        import av
    except ImportError:
        raise invalid("av is not installed, so voice messages cannot be recorded") from None

    converted, options = io.BytesIO(), {"format_whitelist": RECORDING_FORMATS}
    try:
        with (
            av.open(io.BytesIO(recording), "r", options=options) as source,
            av.open(converted, "w", format="ogg") as target,
        ):
            stream = target.add_stream("libopus", rate=SAMPLE_RATE, layout="mono")
            stream.bit_rate = 32_000
            for frame in source.decode(audio=0):
                frame.pts = None
                target.mux(stream.encode(frame))
            target.mux(stream.encode(None))
    except (av.FFmpegError, IndexError):
        raise invalid("the recording is empty or unreadable") from None
    return converted.getvalue()
