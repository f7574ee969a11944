"""Lets `sync` recognise a `how` that an early `posture init` copied from a config, and see if it is stale."""

import re
from functools import cache, lru_cache
from pathlib import Path

from posture.deploy.verdict import Verdict

_MARKS = {
    "<value>": "`([^`]+)`",
    "<number>": r"([\d,]+)",
    "<name>": "`[^`]+`",
    "<cgroup>": r"`(?:memory|cpu|pids)\.\w+`",
    "<word>": r"\w+",
    "<words>": ".+",
}


def is_generated(how: str) -> bool:
    return _values_in(how) is not None


def is_outdated(how: str, verdict: Verdict) -> bool:
    """Whether `how` is generated, and says what the config no longer does."""
    if (values := _values_in(how)) is None:
        return False
    # The config's own line counts too, since this release may word the same value differently.
    line = verdict.span.source.line(verdict.span.line).partition(" #")[0]
    current = _without_separators(f"{verdict.reason} {line}")
    return verdict.outcome == "cannot-tell" or not all(
        re.search(rf"(?<![\w./]){re.escape(_without_separators(each))}(?![\w/]|\.\d)", current, re.IGNORECASE)
        for each in values
    )


def _without_separators(text: str) -> str:
    return re.sub(r"(?<=\d),(?=\d{3})", "", text)


@lru_cache(maxsize=1024)
def _values_in(how: str) -> tuple[str, ...] | None:
    how = how.replace(", unless the deployer's environment sets another value", "")
    for start, sentence in _sentences():
        # Compiling every pattern is slow, and few sentences get past their first words.
        if how.startswith(start) and (start or how.endswith(sentence.rpartition(">")[2])):
            pattern = re.sub(r"<\w+>", lambda mark: _MARKS[mark[0]], re.escape(sentence))
            if match := re.fullmatch(pattern, how):
                return tuple(filter(None, match.groups()))
    return None


@cache
def _sentences() -> list[tuple[str, str]]:
    """Returns each sentence with its fixed start. Those with no value in them come first."""
    lines = Path(__file__).with_name("generated-how.txt").read_text(encoding="utf-8").splitlines()
    sentences = sorted((line for line in lines if not line.startswith("#")), key=lambda line: "<" in line)
    return [(sentence.partition("<")[0], sentence) for sentence in sentences]
