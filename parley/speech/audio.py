"""Decodes recordings to samples, and turns samples into the spectrogram that Whisper reads."""

import io
import wave
from collections.abc import Iterator

import numpy as np

from parley.errors import CallFailed
from parley.networks import Floats
from parley.optional_parts import lack_of

RATE = 16_000
WINDOW = 30 * RATE  # the samples that Whisper reads at once
LEAD_IN = RATE // 2  # of silence, without which Whisper may miss a first word
FRAME, HOP = 400, 160
LONGEST_MINUTES = 5
SILENCE = 0.002  # of full scale
# FFmpeg also reads playlists, which would have it open whatever files and addresses they name.
FORMATS = "aac,flac,matroska,mov,mp3,ogg,wav"


def decode(data: bytes) -> Floats:
    """Returns a recording's samples, in one channel at 16 kHz. Raises CallFailed."""
    try:
        import av
    except ImportError:
        raise CallFailed(lack_of("av")) from None

    resampler = av.AudioResampler("flt", "mono", RATE)
    pieces, count = [np.zeros(0, np.float32)], 0
    try:
        with av.open(io.BytesIO(data), "r", options={"format_whitelist": FORMATS}) as recording:
            for frame in recording.decode(audio=0):
                for piece in resampler.resample(frame):
                    pieces.append(piece.to_ndarray()[0])
                    count += piece.samples
                if count > LONGEST_MINUTES * 60 * RATE:
                    raise CallFailed(f"it is longer than {LONGEST_MINUTES} minutes")
    except (av.FFmpegError, IndexError, ValueError):
        raise CallFailed("it is damaged, or is not sound") from None
    return np.nan_to_num(np.concatenate(pieces)).clip(-1, 1)


def is_silent(samples: Floats) -> bool:
    return len(samples) < RATE // 10 or bool(np.abs(samples).max() < SILENCE)


def as_wav(samples: Floats) -> bytes:
    with wave.open(file := io.BytesIO(), "wb") as wav:
        wav.setparams((1, 2, RATE, 0, "NONE", ""))
        wav.writeframes((samples * 32767).astype("<i2").tobytes())
    return file.getvalue()


def windows(samples: Floats) -> Iterator[Floats]:
    """Splits samples into windows that Whisper can read.

    Each is cut in the quietest fifth of a second near its end, to avoid cutting a word.
    """
    stretch, longest = RATE // 5, WINDOW - LEAD_IN
    earliest = longest - 8 * RATE
    while len(samples) > longest:
        loudness = np.square(samples[earliest:longest]).reshape(-1, stretch).sum(axis=1)
        cut = earliest + int(loudness.argmin()) * stretch + stretch // 2
        yield samples[:cut]
        samples = samples[cut:]
    yield samples


def spectrogram(samples: Floats, bands: int) -> Floats:
    """Returns the log-mel spectrogram of a padded window, with a row for every 10 ms."""
    padded = np.pad(np.pad(samples, (LEAD_IN, WINDOW))[:WINDOW], FRAME // 2, "reflect")
    frames = np.lib.stride_tricks.sliding_window_view(padded, FRAME)[::HOP][:-1]
    power = np.abs(np.fft.rfft(frames * np.hanning(FRAME + 1)[:-1])) ** 2
    level = np.log10(np.maximum(power @ _mel_filters(bands).T, 1e-10))
    return np.asarray((np.maximum(level, level.max() - 8) + 4) / 4, np.float32)


def _mel_filters(bands: int) -> Floats:
    """Triangles of equal area on Slaney's scale, which is linear up to 1 kHz, or 15 mels."""
    growth = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2 / 1000) / growth, bands + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(growth * (mels - 15)))[:, None]
    low, peak, high = edges[:-2], edges[1:-1], edges[2:]
    hertz = np.fft.rfftfreq(FRAME, 1 / RATE)
    triangles = np.minimum((hertz - low) / (peak - low), (high - hertz) / (high - peak))
    return np.asarray(triangles.clip(0) * 2 / (high - low), np.float32)
