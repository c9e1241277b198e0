"""Every way in which a service says no. Routes, sockets and pages show the message as it is."""

from typing import Any, ClassVar


class Refusal(Exception):
    status: ClassVar[int]
    code: ClassVar[str]
    retry_after: int | None = None

    def document(self) -> dict[str, Any]:
        return {"error": {"code": self.code, "message": str(self)}}


class Malformed(Refusal):
    status, code = 400, "malformed"


class Forbidden(Refusal):
    status, code = 403, "forbidden"


class NotFound(Refusal):
    status, code = 404, "not_found"


class Closed(Refusal):
    status, code = 409, "closed"


class Finished(Refusal):
    status, code = 409, "finished"


class Stale(Refusal):
    status, code = 409, "stale"


class OtherPlayer(Refusal):
    status, code = 409, "other_player"


class TooLarge(Refusal):
    status, code = 413, "too_large"


class IllegalMove(Refusal):
    status, code = 422, "illegal_move"


class RateLimited(Refusal):
    status, code = 429, "rate_limited"

    def __init__(self, message: str, retry_after: int) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class Unavailable(Refusal):
    """Made by `monitoring.outages`, which logs the cause."""

    status, code = 503, "unavailable"
    retry_after: int

    def __init__(self, message: str, retry_after: int = 1) -> None:
        super().__init__(message)
        self.retry_after = retry_after
