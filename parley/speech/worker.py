"""The child process that reads one recording from stdin.

It writes the transcript to stdout if it is given a model, and otherwise a WAV file.
"""

import sys
from pathlib import Path

from parley.errors import CallFailed
from parley.processes import hold_lifeline
from parley.speech import EXIT_REFUSED, audio
from parley.speech.whisper import FILES, Whisper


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


def main(size: str, model: str | None = None) -> int:
    data = sys.stdin.buffer.read(int(size))
    hold_lifeline()
    try:
        if not audio.is_silent(samples := audio.decode(data)):
            output = load(model).transcribe(samples).encode() if model else audio.as_wav(samples)
            sys.stdout.buffer.write(output)
    except CallFailed as refusal:
        print(refusal, end="")
        return EXIT_REFUSED
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
