"""What MkDocs logs and raises, in the form of posture's own messages."""

import logging
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import TextIO

from posture.reading.errors import InputError
from posture.report.terminal import printable


class _Warnings(logging.Handler):
    def __init__(self, stream: TextIO) -> None:
        super().__init__(logging.WARNING)
        self._stream = stream

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno == logging.WARNING:
            print(f"warning: {printable(record.getMessage())}", file=self._stream)


class _Errors(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(record.getMessage())


@contextmanager
def _listening(handler: logging.Handler) -> Iterator[None]:
    logger = logging.getLogger("mkdocs")
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)


def warnings_to(stream: TextIO) -> AbstractContextManager[None]:
    return _listening(_Warnings(stream))


@contextmanager
def as_input_errors(failure: str) -> Iterator[None]:
    """Themes, plugins and hooks can raise anything, and MkDocs often only logs the cause."""
    errors = _Errors()
    try:
        with _listening(errors):
            yield
    except OSError:
        raise
    except Exception as error:
        cause = "; ".join(errors.messages) or str(error) or type(error).__name__
        raise InputError(
            f"{failure}: {' '.join(cause.split())}", "mend that and try again; the previous site is unchanged"
        ) from None
