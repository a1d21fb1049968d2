"""How the world says no."""


class Refusal(Exception):
    """A rule does not allow it, and nothing has changed. The message is the reason, in words."""
