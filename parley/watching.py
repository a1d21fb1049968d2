"""Notices that a file was saved."""

from pathlib import Path


class FileWatch:
    def __init__(self, *paths: Path) -> None:
        self._paths = paths
        self._stamps = [(0, 0)] * len(paths)

    def has_changed(self) -> bool:
        """Whether a file changed since the last call. The first call says whether any exists."""
        before, self._stamps = self._stamps, list(map(_stamp, self._paths))
        return before != self._stamps


def _stamp(path: Path) -> tuple[int, int]:
    try:
        status = path.stat()
    except OSError:
        return 0, 0
    return status.st_mtime_ns, status.st_size
