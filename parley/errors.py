"""The ways in which things go wrong. Each message is written for the person who will read it."""


class SetupError(Exception):
    """A setting, the roster or a token is wrong. Trying again will not help."""


class LimitReached(Exception):
    """The request has spent one of its limits. The message completes "I don't know: ..."."""


class ModelError(Exception):
    """The model gave no answer, retries included."""


class CallFailed(Exception):
    """Another agent could not be asked, or did not reply."""
