"""What every command-line verb starts from, including those that agents declare."""

from parley.logs import start_logging
from parley.settings import Settings, load_settings

INTERRUPTED = 130  # the exit code after Ctrl-C


def start(process_name: str) -> Settings:
    """Reads the settings, and starts logging."""
    settings = load_settings()
    start_logging(process_name, settings)
    return settings
