"""The process that decodes one recording, and may transcribe it."""

import sys

from parley.errors import CallFailed
from parley.networks import folder_of
from parley.speech import audio
from parley.speech.whisper import FILES, Whisper
from parley.worker_loop import serve


def load(model: str) -> Whisper:
    try:
        return Whisper(folder_of(model, FILES))
    except Exception as error:  # the hub, the tokenizer and safetensors share no error class
        print(f"LOCAL_SPEECH_MODEL: {error}", file=sys.stderr)
        raise CallFailed(f"the speech model {model} could not be loaded") from None


def answer(recording: bytes, model: str | None = None) -> bytes:
    """The transcript if a model is named, and otherwise a WAV file. Nothing for silence."""
    if audio.is_silent(samples := audio.decode(recording)):
        return b""
    return load(model).transcribe(samples).encode() if model else audio.as_wav(samples)


if __name__ == "__main__":
    serve(lambda: answer)
