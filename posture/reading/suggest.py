"""Names in messages: the nearest match for a misspelt one, and how they are quoted."""

import difflib
from collections.abc import Iterable
from itertools import islice

_MOST_CANDIDATES = 500


def nearest(name: str, candidates: Iterable[str], cutoff: float = 0.6) -> str | None:
    known = {_folded(candidate): candidate for candidate in islice(candidates, _MOST_CANDIDATES)}
    matches = difflib.get_close_matches(_folded(name), known, n=1, cutoff=cutoff)
    return known[matches[0]] if matches else None


def did_you_mean(name: str, candidates: Iterable[str], otherwise: str) -> str:
    match = nearest(name, candidates)
    return f"did you mean `{match}`?" if match else otherwise


def listed(names: Iterable[str], last: str = "or") -> str:
    """`a`, `b` or `c`."""
    quoted = [f"`{name}`" for name in names]
    return f"{', '.join(quoted[:-1])} {last} {quoted[-1]}" if len(quoted) > 1 else "".join(quoted)


def shown(text: str) -> str:
    """A value for a message. Messages reach CI annotations, so only a short token is quoted, never prose."""
    return f"`{text}`" if len(text) <= 64 and text.count(" ") <= 1 and text.isascii() else "this text"


def _folded(name: str) -> str:
    return name[:80].lower().replace("_", "-").replace(" ", "-")
