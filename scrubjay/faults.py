"""What a service can't do, and why. The gateway answers each with its `status`."""

import asyncio


class Fault(Exception):
    """Its message is shown to the caller, so it names the cause and never quotes stored text."""

    status = 500


class Unauthorized(Fault):
    status = 401


class Forbidden(Fault):
    status = 403


class NotFound(Fault):
    status = 404


class Conflict(Fault):
    status = 409


class TooLarge(Fault):
    status = 413


class Invalid(Fault):
    status = 422


class Backlogged(Fault):
    status = 429


class Unavailable(Fault):
    """An outage: callers get 503, and workers wait it out."""

    status = 503


class Misconfigured(Fault):
    """Starting again won't help."""


def end_service(fault: Misconfigured) -> None:
    """For a task that nobody awaits. `service.run` hears of it through the event loop, and exits."""
    asyncio.get_running_loop().call_exception_handler({"message": str(fault), "exception": fault})
