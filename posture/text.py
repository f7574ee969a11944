"""Counting, listing, quoting and suggesting, for every message and page."""

import difflib
from collections.abc import Iterable, Sequence
from itertools import islice

DAYS_PER_YEAR = 365.25
_MOST_CANDIDATES = 500


class Plural(str):
    """Words that name several things, as `its labels` does."""


def was_or_were(subject: str) -> str:
    return "were" if isinstance(subject, Plural) else "was"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def duration_words(years: float) -> str:
    amount, unit = (round(years, 1), "year") if years >= 0.1 else (round(years * DAYS_PER_YEAR), "day")
    return f"{amount:g} {unit}{'' if amount == 1 else 's'}"


def joined(words: Iterable[str], last: str = "and") -> str:
    """a, b and c, each once."""
    items = list(dict.fromkeys(words))
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def abridged(names: Sequence[str], most: int) -> list[str]:
    """Keep the first few names and count the rest. A single further name is as short as its count."""
    return [*names[:most], f"{len(names) - most} more"] if len(names) > most + 1 else list(names)


def listed(names: Iterable[str], last: str = "or") -> str:
    """`a`, `b` or `c`."""
    return joined((f"`{name}`" for name in names), last)


def in_sentence(names: Iterable[str]) -> str:
    """A list of people's own names for things. If one holds a comma, semicolons part them."""
    items = [mid_sentence(name) if index else name for index, name in enumerate(names)]
    return "; ".join(items) if any("," in item or " and " in item for item in items) else joined(items)


def mid_sentence(name: str) -> str:
    """Only an article is lowered, since any other first word may be a proper name."""
    return name[0].lower() + name[1:] if name.startswith(("The ", "A ", "An ")) else name


def nearest(name: str, candidates: Iterable[str], cutoff: float = 0.6) -> str | None:
    known = {_folded(candidate): candidate for candidate in islice(candidates, _MOST_CANDIDATES)}
    matches = difflib.get_close_matches(_folded(name), known, n=1, cutoff=cutoff)
    return known[matches[0]] if matches else None


def did_you_mean(name: str, candidates: Iterable[str], otherwise: str) -> str:
    match = nearest(name, candidates)
    return f"did you mean `{match}`?" if match else otherwise


def shown(text: str) -> str:
    """A value for a message. Messages reach CI annotations, so only a short token is quoted, never prose."""
    return f"`{text}`" if len(text) <= 64 and text.count(" ") <= 1 and text.isascii() else "this text"


def _folded(name: str) -> str:
    return name[:80].lower().replace("_", "-").replace(" ", "-")
