"""Worked solutions. Code writes each step, and checks it against the one before."""


class WrongStep(Exception):
    """A step does not follow from the one before, so no steps are shown."""
