"""Names what went wrong with a model call. A server's own text may quote the key, so we word it."""

import re

from parley.errors import KeyRejected, ModelError
from parley.local import LOCAL_ERROR
from parley.model.endpoint import Endpoint

REST, REST_AFTER_BAD_KEY = 60, 600  # seconds for which other profiles are tried first
# Many servers give these errors no code of their own.
OVERFLOW = re.compile(
    r"context[ _](size|length|window)|prompt is too long|input token count|reduce the length", re.I
)
OUTPUT_LIMIT = re.compile(r"output limit was reached", re.I)
NO_CREDIT = re.compile(r"insufficient_quota|credit balance is too low", re.I)
NO_TOOLS = re.compile(r"support tool|tools param requires", re.I)
BAD_KEY = re.compile(r"api[ _]key (is )?not valid|invalid[ _]api[ _]key", re.I)


class Transient(ModelError):
    """A failure that may be over by the next attempt."""

    def __init__(self, message: str, wait: float | None = None) -> None:
        super().__init__(message)
        self.wait = wait


class BrokenOff(Transient):
    """The reply began and did not end. The server may bill for what it wrote."""


class Abandoned(ModelError):
    """We stopped waiting or reading. The server may bill for the work, so it is not asked again."""


class Overflow(ModelError):
    def __init__(self) -> None:
        super().__init__("this is more text than the model can read")


class NoRoomToAnswer(ModelError):
    def __init__(self) -> None:
        super().__init__("the model used all of its output tokens on thinking, and wrote no answer")


class EmptyReply(ModelError):
    def __init__(self) -> None:
        super().__init__("the model's server sent an empty reply")


class ModelForbidden(KeyRejected):
    """The key may be good, but it is not allowed this model."""


class Rejected(ModelError):
    """The server did not like something in the request."""

    def __init__(self, status: int, complaint: str) -> None:
        settings = {"reasoning_effort": "thinking", "temperature": "temperature"}
        settings |= dict.fromkeys(["max_tokens", "max_completion_tokens"], "max_output_tokens")
        named = next((option for word, option in settings.items() if word in complaint), None)
        advice = f", because of its profile's {named}" if named else ""
        super().__init__(f"the model's server rejected the request (HTTP {status}){advice}")
        self.complaint = complaint  # the server's own text, which may quote the key


def classify(endpoint: Endpoint, status: int, error: object, retry_after: str = "") -> ModelError:
    """`error` is the body of an HTTP error, or an error object inside a reply with status 200."""
    details = error if isinstance(error, dict) else {}
    codes, complaint = (details.get("code"), details.get("type")), str(error)[:2000]
    if status == 200:
        status = int(code) if re.fullmatch(r"[45]\d\d", code := str(codes[0])) else 502
    if endpoint.is_local and LOCAL_ERROR in codes:
        return ModelError(f"the local model could not be started. {details['message']}")
    if NO_CREDIT.search(complaint) or status == 402:
        return KeyRejected("the model's account has spent its quota")
    if status != 429 and OVERFLOW.search(complaint):
        return Overflow()
    if OUTPUT_LIMIT.search(complaint):
        return NoRoomToAnswer()
    if NO_TOOLS.search(complaint):
        return Rejected(status, complaint)
    if status == 401 or BAD_KEY.search(complaint):
        return KeyRejected(f"the model's server rejected the key in {endpoint.key_setting}")
    if status == 403:
        return ModelForbidden(f"this account may not use the model {endpoint.model} (HTTP 403)")
    if status == 404:
        model, setting = endpoint.model, endpoint.model_setting
        return ModelError(f"the server has no model {model} (check {setting})")
    if status in (408, 409, 429) or status >= 500:
        wait = float(retry_after) if retry_after.replace(".", "", 1).isdecimal() else None
        return Transient(f"the model's server is unavailable (HTTP {status})", wait)
    return Rejected(status, complaint)


def rest_after(failure: ModelError) -> float:
    """No rest follows a failure that says something of the request and nothing of the server."""
    if isinstance(failure, Overflow | Rejected | NoRoomToAnswer):
        return 0
    if isinstance(failure, Transient) and failure.wait:
        return min(failure.wait, REST_AFTER_BAD_KEY)
    return REST_AFTER_BAD_KEY if isinstance(failure, KeyRejected) else REST
