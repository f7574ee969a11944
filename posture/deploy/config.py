"""Reads a bound config: its reader describes the sandbox, and the rules judge it."""

import pkgutil
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from typing import NamedTuple, TypeVar

from posture.deploy import controls
from posture.deploy.formats import FORMATS
from posture.deploy.model.grants import Grant, Runtime
from posture.deploy.model.watched import Watched, WatchedFiles, WatchedText
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.safe_text import SafeText
from posture.deploy.reader import Inputs, Reader
from posture.deploy.rules.judging import judged
from posture.deploy.verdict import Unsettled, Verdict
from posture.files.disk import Files
from posture.files.matching import matching
from posture.findings import InputError, Span
from posture.text import did_you_mean, listed

_MOST_TARGETS_NAMED = 12
_Result = TypeVar("_Result")


class ConfigRequest(NamedTuple):
    """What a spec's `config` asks for, in a form that can key a cache."""

    format: str
    paths: tuple[str, ...]
    target: str | None = None
    variables: tuple[tuple[str, str], ...] = ()
    overridden: tuple[str, ...] = ()
    between: tuple[str, ...] = ()


@dataclass(frozen=True)
class ConfigReport:
    request: ConfigRequest
    target: str | None
    grants: tuple[Grant, ...]
    doubts: tuple[Unsettled, ...]
    verdicts: Mapping[str, Verdict]
    """By control id. A control that is left out is one that the files do not touch."""
    opening: Verdict | None
    """Set if a grant amounts to the host itself."""
    boundary_kind: str | None
    """The kind of boundary that the files show, if any."""
    work_out_digest: Callable[[], str] = field(compare=False)
    paths: tuple[str, ...]
    """Every file that was read."""
    span: Span | None = None
    """Where the target starts."""
    parts: Mapping[str, "ConfigReport"] = field(default_factory=dict)
    """The grants, doubts and verdicts of each of `Reading.parts`."""
    watched: tuple[Watched, ...] = ()
    files: Files | None = field(default=None, compare=False)
    """Where the watched files are read from."""

    @cached_property
    def digest(self) -> str:
        """Of the meaning of what configures the target."""
        return self.work_out_digest()

    @property
    def format(self) -> str:
        return self.request.format

    @property
    def unread(self) -> list[Unsettled]:
        return [doubt for doubt in self.doubts if doubt.unread is not None]

    def watched_paths(self) -> list[str]:
        """Return the files that its reader watches. Unlike the rest of a report, this searches the tree."""
        patterns = [name for each in self.watched if isinstance(each, WatchedFiles) for name in each.patterns]
        texts = (text for each in self.watched if isinstance(each, WatchedText) for text in each.pieces)
        paths = {text.source.path for text in texts}
        with suppress(InputError):
            paths.update(matching(self.files, patterns) if self.files else ())
        return sorted(paths)

    @property
    def runtimes(self) -> list[Runtime]:
        """Empty for a format that has no choice of runtime."""
        return [grant for grant in self.grants if isinstance(grant, Runtime)]


class SeveralTargetsError(InputError):
    """The files hold more than one target, and none was named."""

    def __init__(self, path: str, targets: list[str]) -> None:
        super().__init__(f"{path} has {len(targets)} targets, and none is named", _name_one_of(targets))
        self.targets = targets


class Configs:
    """The configs in one tree of files. Each is loaded once, however many targets and specs name it."""

    def __init__(self, files: Files) -> None:
        self.files = files
        self._loaded: dict[ConfigRequest, tuple[Reader, Inputs] | InputError] = {}
        self._reports: dict[ConfigRequest, ConfigReport | InputError] = {}

    def read(self, request: ConfigRequest) -> ConfigReport:
        """Raises InputError if a file is missing or invalid, or the target is missing or ambiguous."""
        return _once(self._reports, request, self._report)

    def read_ahead(self, requests: Sequence[ConfigRequest]) -> None:
        """An error is raised by the `read` that asks for that config."""
        for step in (self.reader, self.read):
            for request in requests:
                with suppress(InputError):
                    step(request)

    def reader(self, request: ConfigRequest) -> Reader:
        return self._load(request)[0]

    def _report(self, request: ConfigRequest) -> ConfigReport:
        reader, inputs = self._load(request)
        target = _choose(reader, request.target, inputs.paths[0])
        with inputs.for_one_target():
            reading = reader.read(target)
            paths = tuple(inputs.opened)
        facts = reading.facts
        always = controls.decided_by(reader.judges) if reader.judges is not None else controls.ALWAYS_JUDGED
        report = ConfigReport(
            request=request,
            target=target,
            **judged(facts, reading.span, request.overridden, always)._asdict(),
            boundary_kind=reading.boundary_kind or FORMATS[request.format].boundary_kind,
            work_out_digest=partial(digest_of, [request.format, reading.meaning]),
            paths=paths,
            span=reading.span,
            watched=tuple(fact for fact in facts if isinstance(fact, Watched)),
            files=self.files,
        )
        parts = {
            name: replace(report, **judged(own, reading.span)._asdict(), watched=(), files=None)
            for name, own in reading.parts.items()
        }
        return replace(report, parts=parts) if parts else report

    def _load(self, request: ConfigRequest) -> tuple[Reader, Inputs]:
        key = request._replace(target=None, overridden=())
        return _once(self._loaded, key, lambda key: _load(self.files, key))


def _once(
    results: dict[ConfigRequest, _Result | InputError],
    key: ConfigRequest,
    work: Callable[[ConfigRequest], _Result],
) -> _Result:
    """Keep the work's result, or its error, for the next time."""
    if key not in results:
        try:
            results[key] = work(key)
        except InputError as error:
            # It may quote an address from the file, and it reaches annotations and draft pages.
            error.message, error.help = SafeText(error.message), SafeText(error.help)
            results[key] = error
    if isinstance(result := results[key], InputError):
        raise result
    return result


def read_config(
    files: Files,
    format: str,
    paths: Sequence[str],
    target: str | None = None,
    variables: Mapping[str, str] | None = None,
    overridden: Collection[str] = (),
    between: Sequence[str] = (),
) -> ConfigReport:
    """For one config alone. Raises InputError as `Configs.read` does."""
    given = tuple((variables or {}).items())
    return Configs(files).read(
        ConfigRequest(format, tuple(paths), target, given, tuple(overridden), tuple(between))
    )


def _load(files: Files, request: ConfigRequest) -> tuple[Reader, Inputs]:
    if (format := FORMATS.get(request.format)) is None:
        fix = did_you_mean(request.format, FORMATS, f"use {listed(FORMATS)}")
        raise InputError(f"`{request.format[:60]}` is not a config format", fix)
    if not request.paths:
        raise InputError("no config file is named", "name at least one")
    inputs = Inputs(files, request.paths, dict(request.variables), format.encoding, request.between)
    return _reader_class(format.reader)(inputs), inputs


@cache
def _reader_class(name: str) -> type[Reader]:
    reader: type[Reader] = pkgutil.resolve_name(f"posture.deploy.readers.{name}")
    return reader


def _choose(config: Reader, target: str | None, path: str) -> str:
    targets = config.targets()
    if target is None:
        if len(targets) > 1:
            raise SeveralTargetsError(path, targets)
        return targets[0]
    if (found := config.find(target)) is None:
        raise InputError(
            f"{path} has no target `{target[:120]}`",
            did_you_mean(target, config.spellings(), _name_one_of(targets)),
        )
    return found


def _name_one_of(targets: list[str]) -> str:
    more = len(targets) - _MOST_TARGETS_NAMED
    return f"name the target: {listed(targets[:_MOST_TARGETS_NAMED])}" + (
        f" ({more} more)" if more > 0 else ""
    )
