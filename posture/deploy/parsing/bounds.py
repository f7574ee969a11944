"""How much a config may hold, beyond the limits on every file. Each is far above real use."""

from posture.findings import InputError, Span

FILES = 256
CHARACTERS = 8 << 20
FILLED_CHARACTERS = 1 << 20
LIST_ITEMS = 5000
HOST_PATHS = 256
NETWORKS = 256
OBJECTS = 5000


def at_most(limit: int, count: int, what: str, span: Span | None) -> None:
    if count > limit:
        raise InputError(
            f"the config has more than {limit:,} {what}",
            "bind only the files that configure the target, or split them",
            span,
        )
