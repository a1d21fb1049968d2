"""Discord's error replies, with Discord's codes."""


class ApiError(Exception):
    def __init__(self, status: int, code: int, message: str) -> None:
        super().__init__(message)
        self.status = status
        self.code = code
        self.message = message


def unknown(what: str) -> ApiError:
    codes = {"Channel": 10003, "Guild": 10004, "Member": 10007, "Message": 10008, "User": 10013}
    codes |= {"Webhook": 10015, "Interaction": 10062, "Guild Scheduled Event": 10070}
    return ApiError(404, codes[what], f"Unknown {what}")


def invalid(problem: str) -> ApiError:
    return ApiError(400, 50035, f"Invalid Form Body: {problem}")
