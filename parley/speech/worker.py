"""The process that decodes one recording, and may transcribe it."""

import sys
from pathlib import Path

from parley.errors import CallFailed
from parley.speech import audio
from parley.speech.whisper import FILES, Whisper
from parley.worker_loop import serve


def load(model: str) -> Whisper:
    try:
        folder = Path(model).expanduser()
        return Whisper(folder if folder.is_dir() else _fetch(model))
    except Exception as error:  # the hub, the tokenizer and safetensors share no error class
        print(f"LOCAL_SPEECH_MODEL: {error}", file=sys.stderr)
        raise CallFailed(f"the speech model {model} could not be loaded") from None


def _fetch(model: str) -> Path:
    """Returns the model's folder. It needs the network only if the files are not cached."""
    import huggingface_hub as hub

    cached = [hub.try_to_load_from_cache(model, name) for name in FILES]
    if all(isinstance(path, str) for path in cached):
        return Path(str(cached[0])).parent
    print(f"Fetching {model} from Hugging Face. This happens once.", file=sys.stderr)
    paths = [hub.hf_hub_download(model, name) for name in FILES]
    return Path(paths[0]).parent


def answer(recording: bytes, model: str | None = None) -> bytes:
    """The transcript if a model is named, and otherwise a WAV file. Nothing for silence."""
    if audio.is_silent(samples := audio.decode(recording)):
        return b""
    return load(model).transcribe(samples).encode() if model else audio.as_wav(samples)


if __name__ == "__main__":
    serve(lambda: answer)
