"""How the world says no."""


class Refusal(Exception):
    """A rule does not allow it, and nothing has changed. The message is the reason, in words."""

    @property
    def sentence(self) -> str:
        return f"{str(self)[:1].upper()}{str(self)[1:]}."
