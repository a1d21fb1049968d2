"""Real speech for tests: espeak-ng's voice, in Ogg Opus as Discord records it."""

import subprocess

from tests.support.programs import ESPEAK, OPUSENC, required


def spoken(text):
    [espeak], [opusenc] = required(ESPEAK), required(OPUSENC)
    speak = [espeak, "--stdout", text]
    wav = subprocess.run(speak, capture_output=True, check=True).stdout
    encode = [opusenc, "--quiet", "--ignorelength", "-", "-"]
    return subprocess.run(encode, input=wav, capture_output=True, check=True).stdout
