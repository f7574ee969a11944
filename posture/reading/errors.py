"""The one exception that users see."""

from posture.reading.source import Span


class InputError(Exception):
    """Something that the user can mend: what is wrong, how to fix it, and where, if it has a place."""

    def __init__(self, message: str, help: str, span: Span | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.help = help
        self.span = span

    def __str__(self) -> str:
        return f"{self.span}: {self.message}" if self.span else self.message


class MissingFileError(InputError):
    """The path names nothing."""
