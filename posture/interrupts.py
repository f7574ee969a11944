"""Lets clean-up code run when a signal ends the command."""

import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from types import FrameType

_ENDING = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def termination_as_interrupt() -> Iterator[None]:
    """A CI job's cancellation then unwinds the stack, as Ctrl-C does."""
    fatal = (number for number in _ENDING if signal.getsignal(number) == signal.SIG_DFL)
    with _handled(fatal, signal.default_int_handler):
        yield


@contextmanager
def interrupts_deferred() -> Iterator[None]:
    """Swaps the handlers. Blocking the signals would be simpler, but a child would inherit the block."""
    received: list[int] = []
    caught = (number for number in _ENDING if callable(signal.getsignal(number)))
    try:
        with _handled(caught, lambda number, _: received.append(number)):
            yield
    finally:
        if received:
            signal.raise_signal(received[0])


@contextmanager
def _handled(numbers: Iterable[int], handler: Callable[[int, FrameType | None], object]) -> Iterator[None]:
    is_allowed = threading.current_thread() is threading.main_thread()
    previous = {number: signal.signal(number, handler) for number in numbers if is_allowed}
    try:
        yield
    finally:
        for number, earlier in previous.items():
            signal.signal(number, earlier)
