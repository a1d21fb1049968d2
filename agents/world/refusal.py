"""The exception that the world's rules raise."""


class Refusal(Exception):
    """A rule does not allow an action, and nothing has changed. The message gives the reason."""

    @property
    def sentence(self) -> str:
        return f"{str(self)[:1].upper()}{str(self)[1:]}."
