"""Builds the Dockerfile with Buildah, which needs no engine and pulls no image.

The base image is a stand-in: the same Debian, with Debian's own Python. The build downloads from
Debian's and Python's package indexes, as any build does.
"""

import os
import re
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from platformdirs import user_cache_path

from tests.support.programs import BUILDAH, DEBOOTSTRAP, required

ROOT = Path(__file__).parents[2]
CERTIFICATES = "/etc/ssl/host.crt"  # this machine's, in the base
INDEXES = ("PIP_INDEX_URL", "UV_DEFAULT_INDEX")
NOT_IN_SLIM = ("usr/share/doc", "usr/share/man", "usr/share/locale", "var/cache/apt")


class Image:
    """It has a store of its own, so the stand-in never takes the place of the real base."""

    def __init__(self, folder):
        self._buildah = [*required(BUILDAH), f"--root={folder}/root", f"--runroot={folder}/run"]

    def buildah(self, *arguments):
        env = os.environ | {"BUILDAH_ISOLATION": "chroot"}
        done = subprocess.run([*self._buildah, *arguments], env=env, capture_output=True, text=True)
        assert not done.returncode, done.stdout[-3000:] + done.stderr[-3000:]
        return done.stdout.strip()

    def build(self):
        base, release = re.match(r"FROM (\S+-(\w+)) ", (ROOT / "Dockerfile").read_text()).groups()
        self._add_base(f"docker.io/library/{base}", debian := _debian(release))
        self.buildah("build", "--pull-never", "--network=host", "--tag=parley", ROOT)
        self.container = self.buildah("from", "--pull-never", "localhost/parley")
        self.base_bytes = _bytes_in(debian)
        self.bytes = _bytes_in(self.buildah("mount", self.container))

    def run(self, *command, **env):
        """As the image's own user. Gives what the command prints."""
        options = [f"--env={key}={value}" for key, value in env.items()]
        return self.buildah("run", "--network=host", *options, self.container, "--", *command)

    def _add_base(self, name, debian):
        base = self.buildah("from", "scratch")
        self.buildah("copy", base, debian, "/")
        trusted = os.environ.get("SSL_CERT_FILE", debian / "etc/ssl/certs/ca-certificates.crt")
        self.buildah("copy", base, trusted, CERTIFICATES)
        env = {"PATH": "/usr/local/bin:/usr/local/sbin:/usr/sbin:/usr/bin", "LANG": "C.UTF-8"}
        env |= dict.fromkeys(["PIP_CERT", "SSL_CERT_FILE"], CERTIFICATES)
        env |= {key: os.environ[key] for key in INDEXES if key in os.environ}
        self.buildah("config", *(f"--env={key}={value}" for key, value in env.items()), base)
        self.buildah("commit", "--rm", base, name)


@contextmanager
def built_image():
    with tempfile.TemporaryDirectory() as folder:
        image = Image(folder)
        if os.geteuid():
            pytest.skip("Run as root to build the image, since debootstrap needs that.")
        try:
            image.build()
            yield image
        finally:
            image.buildah("rm", "--all")


def _debian(release):
    """Its files, which are kept for the next build."""
    kept = user_cache_path("parley") / "image-base" / release
    if not kept.exists():
        kept.parent.mkdir(parents=True, exist_ok=True)
        new = Path(tempfile.mkdtemp(dir=kept.parent))
        new.chmod(0o755)
        wanted = "--variant=minbase", "--include=ca-certificates,python3-pip,python-is-python3"
        subprocess.run([*required(DEBOOTSTRAP), *wanted, release, new], check=True)
        for folder in NOT_IN_SLIM:
            shutil.rmtree(new / folder)
        for unwanted in ("usr/lib/python3*/EXTERNALLY-MANAGED", "var/lib/apt/lists/*_*"):
            for file in new.glob(unwanted):
                file.unlink()
        new.rename(kept)
    return kept


def _bytes_in(folder):
    return int(subprocess.check_output(["du", "--summarize", "--bytes", folder]).split()[0])
