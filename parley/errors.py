"""The ways in which things go wrong. Each message is written for the person who will read it."""

STOPPED = "it was stopped"  # the reason with which a person ends a chain
GIVING_UP = "I don't know"


def giving_up(reason: object) -> str:
    """The text of the reply when an agent has no answer."""
    return f"{GIVING_UP}: {str(reason).rstrip('. ')}."


def removed_from_team(agent: str) -> str:
    """The reason with which the requests of an agent end when it leaves the roster."""
    return f"{agent} was removed from the team"


class SetupError(Exception):
    """A setting, the roster or a token is wrong. Trying again will not help."""


class Outage(Exception):
    """Something that a bot needs cannot be reached. A later start may succeed."""


class StoreError(Outage):
    """The store is out of reach, locked or full. The same work may succeed later."""


class LimitReached(Exception):
    """The request has spent one of its limits. The message completes "I don't know: ..."."""

    @staticmethod
    def of(limit: str) -> "LimitReached":
        return LimitReached(f"this request reached its limit of {limit}")


class DailyLimitReached(LimitReached):
    def __init__(self, account: str, holder: str, limit: str) -> None:
        super().__init__(f"{holder} reached today's limit of {limit}, which resets at 00:00 UTC")
        self.account = account
        self.limit = limit


class ModelError(Exception):
    """The model gave no answer, retries included."""


class KeyRejected(ModelError):
    """The key is wrong or its quota is spent, which only the owner can fix."""


class CallFailed(Exception):
    """Another agent could not be asked, or did not reply."""


class NeedsOwner(CallFailed):
    """Only the owner can mend it. `Budget.report` gives them the `advice`, once a day."""

    def __init__(self, message: str, advice: str) -> None:
        super().__init__(message)
        self.advice = advice


class Superseded(BaseException):
    """Another process has taken over the run. Agents must not catch this."""
