"""Real speech for tests: espeak-ng's voice, in Ogg Opus as Discord records it."""

import shutil
import subprocess

from tests.support.waiting import required


def spoken(text):
    espeak, opusenc = (required(shutil.which(name), name) for name in ("espeak-ng", "opusenc"))
    speak = [espeak, "--stdout", text]
    wav = subprocess.run(speak, capture_output=True, check=True).stdout
    encode = [opusenc, "--quiet", "--ignorelength", "-", "-"]
    return subprocess.run(encode, input=wav, capture_output=True, check=True).stdout
