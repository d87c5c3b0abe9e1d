"""JSON logs on stderr. They hold no message text and no keys."""

import logging
import sys
import traceback

import structlog
from structlog.typing import EventDict


def _without_messages(_logger: object, _method: str, event: EventDict) -> EventDict:
    """An exception's message may quote what a user wrote, so only its type and its trace are kept."""
    info = event.pop("exc_info", None)
    error = sys.exception() if info is True else info[1] if isinstance(info, tuple) else info
    if isinstance(error, BaseException):
        frames = traceback.extract_tb(error.__traceback__)
        event.update(error=type(error).__name__, trace=[f"{f.filename}:{f.lineno} {f.name}" for f in frames])
    return event


def _without_arguments(record: logging.LogRecord) -> bool:
    record.args = ()
    return True


def configure(service: str, level: str) -> None:
    steps: list[structlog.typing.Processor] = [
        structlog.contextvars.merge_contextvars,
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper("iso"),
        _without_messages,
        lambda _logger, _method, event: {"service": service, **event},
        structlog.processors.JSONRenderer(),
    ]
    structlog.configure(
        steps,
        wrapper_class=structlog.make_filtering_bound_logger(level.lower()),
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
        cache_logger_on_first_use=True,
    )
    # Below warnings, libraries log the bodies that they send.
    libraries = logging.StreamHandler()
    libraries.setFormatter(structlog.stdlib.ProcessorFormatter(processor=steps[-1], foreign_pre_chain=steps[:-1]))
    logging.basicConfig(level=logging.WARNING, handlers=[libraries], force=True)
    # This one would quote a message that the broker returns after its publisher has given up.
    logging.getLogger("aiormq.channel").addFilter(_without_arguments)
