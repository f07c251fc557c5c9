"""structlog, for diagnosis only: history is in the log, and hidden cards go nowhere."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

from kibitz.core.system import paths

_verbose = False
_held: list[tuple[str, dict[str, object]]] | None = None


def configure(*, verbose: bool) -> None:
    """With `verbose`, diagnostics go to standard error as well as to their file."""
    global _verbose
    _verbose = verbose
    logger.cache_clear()


def is_verbose() -> bool:
    return _verbose


def note(event: str, **fields: object) -> None:
    """A routine entry."""
    if _held is None:
        logger().debug(event, **fields)
    else:
        _held.append((event, fields))


@contextmanager
def postponed() -> Iterator[None]:
    """Routine entries wait for the end of the block, and so does loading structlog."""
    global _held
    _held = []
    try:
        yield
    finally:
        held, _held = _held, None
        for event, fields in held:
            note(event, **fields)


@cache
def logger() -> Any:
    """Set up on first use, so that commands with nothing to say do not pay for it."""
    import logging.handlers

    import structlog

    class File(logging.handlers.RotatingFileHandler):
        def handleError(self, record: logging.LogRecord) -> None:
            """A full or read-only disk must not stop play."""

    sink = logging.Logger("kibitz")
    sink.addHandler(logging.StreamHandler(sys.stderr) if _verbose else logging.NullHandler())
    with suppress(OSError):
        paths.diagnostics_dir().mkdir(parents=True, exist_ok=True)
        file = paths.diagnostics_dir() / "kibitz.log"
        sink.addHandler(File(file, maxBytes=2**20, backupCount=2, encoding="utf-8", delay=True))
    return structlog.wrap_logger(
        sink,
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso"),
            structlog.processors.format_exc_info,
            structlog.processors.JSONRenderer(),
        ],
    ).bind()
