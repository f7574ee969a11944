"""Domain patterns. `*` stays within one label, a leading `**.` spans several, and a lone `*` all."""

from fnmatch import fnmatchcase

EVERY_DOMAIN = "*"


def includes(pattern: str, other: str) -> bool:
    """Whether `pattern` matches every name that `other` does."""
    if EVERY_DOMAIN in (pattern, other):
        return pattern == EVERY_DOMAIN
    labels, others = pattern.split("."), other.split(".")
    if labels[0] == "**":
        fits = len(others) >= len(labels)
    else:
        fits = len(others) == len(labels) and others[0] != "**"
    return fits and all(map(fnmatchcase, reversed(others), reversed(labels)))


def is_open_to_anyone(pattern: str) -> bool:
    """Whether a stranger can register a name that it matches, as with `*.com` or `*example.org`."""
    return "*" in "".join(pattern.split(".")[-2:]) and not pattern.endswith((".local", ".internal"))


def may_carry_data(pattern: str) -> bool:
    """Whether the code can choose part of a name that a server outside the cluster is then asked for."""
    return "*" in pattern and not pattern.endswith(".cluster.local")
