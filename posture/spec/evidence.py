"""Models of `evidence` entries."""

import re
from typing import Annotated, Any, Literal, TypeAlias

from posture.files.disk import is_absolute, normalise
from posture.spec.vocabulary import EvidenceBasis, EvidenceKind
from posture.syntax.models import (
    FilePath,
    Many,
    OneOrMore,
    PastDate,
    Prose,
    choice,
    matching,
    text_of,
    whole_number,
)
from posture.syntax.validating import BadValueError, Model, Read, field, reader_of

WEB_URL = r"(?i:https?)://[^\s/?#<>\"]+[^\s<>\"]*"
WebUrl = Annotated[str, matching(WEB_URL, "a web address", "start it with https:// and leave out spaces")]
RepositoryUrl = Annotated[
    str,
    matching(
        r"(?:(?:https?|ssh|git)://(?![-/])|file://)[^\s<>\"]+",
        "a repository URL",
        "start it with https://, ssh://, git:// or file://, as in https://example.org/team/name",
    ),
]


def _commit(value: object) -> str:
    text = text_of(value).lower()
    if not re.fullmatch("[0-9a-f]{40}|[0-9a-f]{64}", text):
        raise BadValueError(
            "this is not a full commit id", "give all 40 (or 64) hex digits; `git rev-parse REF` prints them"
        )
    return text


def _lines(value: object) -> tuple[int, int]:
    number = whole_number(1)
    if isinstance(value, str) and (span := re.fullmatch(r"([1-9]\d{0,8}) ?- ?([1-9]\d{0,8})", value)):
        numbers = [int(span[1]), int(span[2])]
    else:
        numbers = [number(item) for item in (value if isinstance(value, list) else [value])]
    if len(numbers) not in (1, 2) or numbers[0] > numbers[-1]:
        raise BadValueError("this is not a range of lines", "write the first and the last, as in `[10, 24]`")
    return numbers[0], numbers[-1]


def is_in_repository(path: str) -> bool:
    return not is_absolute(path) and path.split("/")[0] not in (".", "..") and path.isprintable()


def _repository_path(value: object) -> str:
    path = normalise(text_of(value))
    if not is_in_repository(path):
        raise BadValueError("this is not a path inside the repository", "give it from the repository's root")
    return path


Commit = Annotated[str, Read(_commit)]
_Lines = Annotated[
    tuple[int, int],
    Read(_lines, {"type": ["array", "integer", "string"], "items": {"type": "integer"}, "maxItems": 2}),
]
_KIND = "`source`, `file`, `link`, `search`, `probe` or `test`."
_ANY_KIND = choice(EvidenceKind)


class _Evidence(Model):
    says: Prose = field(description="What it shows, in your own words.")
    basis: Annotated[EvidenceBasis, choice(EvidenceBasis)] | None = field(
        None, description="What it rests on: `code`, `docs`, `observed` or `inferred`."
    )


class SourceEvidence(_Evidence):
    """Lines in a git repository, pinned to a commit. `posture verify` checks it."""

    kind: Annotated[Literal["source"], _ANY_KIND] = field(description=_KIND)
    repo: RepositoryUrl = field(description="The repository's URL.")
    commit: Commit = field(description="The full commit id.")
    path: Annotated[str, Read(_repository_path)] = field(description="The file, in that commit.")
    lines: _Lines = field(description="The first and last line, as `[10, 24]`.")
    contains: Prose = field(description="Text that lies within those lines.")
    date: PastDate = field(description="The commit's date.")


class FileEvidence(_Evidence):
    """A file in this project. `posture check` checks it."""

    kind: Annotated[Literal["file"], _ANY_KIND] = field(description=_KIND)
    path: FilePath = field(description="The file, from the project folder.")
    contains: Prose | None = field(None, description="Text that the file must hold.")
    lacks: Many[Prose] = field((), description="Text that must not be in the file, or a list of such texts.")


class LinkEvidence(_Evidence):
    """A web page. Nothing checks it, and the site says so."""

    kind: Annotated[Literal["link"], _ANY_KIND] = field(description=_KIND)
    url: WebUrl = field(description="The page's address.")
    date: PastDate = field(description="The day on which it was written or read.")


class SearchEvidence(_Evidence):
    """Where you looked and found nothing. An answer that rests on searches alone must be `unknown`."""

    kind: Annotated[Literal["search"], _ANY_KIND] = field(description=_KIND)
    looked_in: OneOrMore[Prose] = field(description="The places that were searched.")
    date: PastDate = field(description="The day of the search.")


class ProbeEvidence(_Evidence):
    """A record written by `posture probe`. `posture check` checks it against the answers."""

    kind: Annotated[Literal["probe"], _ANY_KIND] = field(description=_KIND)
    path: FilePath = field(description="The record, from the project folder.")


class TestEvidence(_Evidence):
    """One of your own tests. `posture check --tests REPORT` looks up its result in a JUnit report."""

    kind: Annotated[Literal["test"], _ANY_KIND] = field(description=_KIND)
    name: Prose = field(description="The test's name in the report. It covers the parametrised cases too.")
    classname: Prose | None = field(
        None, description="Its `classname` in the report. Without it, every test of that name must pass."
    )


Evidence: TypeAlias = (
    SourceEvidence | FileEvidence | LinkEvidence | SearchEvidence | ProbeEvidence | TestEvidence
)
EVIDENCE_MODELS: dict[str, type[Evidence]] = {
    "source": SourceEvidence,
    "file": FileEvidence,
    "link": LinkEvidence,
    "search": SearchEvidence,
    "probe": ProbeEvidence,
    "test": TestEvidence,
}


def _evidence(node: Any) -> Any:
    if not isinstance(node, dict):
        raise BadValueError(
            "evidence must be a mapping", "indent `kind`, `says` and the kind's keys below it"
        )
    if "kind" not in node:
        raise BadValueError("this evidence has no `kind`", f"add `kind`: {_KIND.rstrip('.')}", "kind")
    try:
        kind = _ANY_KIND.function(node["kind"])
    except BadValueError as error:
        raise BadValueError(error.message, error.help, key="kind") from None
    return reader_of(EVIDENCE_MODELS[kind])(node)


EvidenceEntry = Annotated[Evidence, Read(_evidence, {})]
