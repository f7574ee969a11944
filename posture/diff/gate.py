"""`posture diff`: compares the specs if there are any, or else the deployment files, and says which."""

import datetime
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from posture.deploy.config import Configs
from posture.deploy.naming import TypedLayer, from_root
from posture.deploy.parts import part_of_a_sandbox
from posture.deploy.recognising import recognise
from posture.deploy.searching import chart_of, is_our_own
from posture.diff.change import Difference, in_order
from posture.diff.pairing import changed_pairs, named_pairs
from posture.diff.targets import Pair, changes_in, name_of
from posture.files.disk import DiskFiles, Files, fence_of
from posture.files.revision import files_at
from posture.files.work_tree import CommittableFiles, changed_since
from posture.findings import InputError
from posture.patterns import regex
from posture.spec.discovery import is_in_a_project

_SANDBOX_NAME = regex(r"(?i)(?:^|/)(?!test)[^/]*(?:sandbox|jail|seccomp|firewall)[^/]*$")
_PROSE_OR_TEST = regex(r"(?i)\.(?:md|mdx|rst|png|svg|jpg)$|[._](?:test|spec)\.\w+$")


class Coverage(NamedTuple):
    """What was compared, and what was not. The paths start at the top of the repository."""

    has_specs: bool
    bound: list[str]
    """The files that the specs bind or watch."""
    targets: dict[str, list[str]]
    """By deployment file, the targets that were compared without a spec."""
    passed_over: dict[str, str]
    """What each changed file looks like, if that is part of a sandbox and it was not compared."""


def compare(
    folder: Path, revision: str, layers: Sequence[TypedLayer], today: datetime.date
) -> tuple[Difference, Coverage]:
    top = fence_of(folder).resolve()
    with files_at(revision, top) as earlier:
        later = CommittableFiles(top)
        before, after, changed = Configs(earlier), Configs(later), changed_since(revision, top)
        trees = DiskFiles.of_project(top), earlier
        has_specs = not layers and any(is_in_a_project(each, folder) for each in trees)
        found, pairs = Difference([], [], [], []), list[Pair]()
        if has_specs:
            from posture.diff.revisions import compare_work_tree  # It loads the spec's models, which is slow.

            found = compare_work_tree(folder, revision, today)
            if found.is_first_spec:
                # Otherwise a change could switch off the gate that judges it, by adding a spec.
                pairs = [pair for pair in changed_pairs(changed, top, before, after) if pair.was.paths]
        elif layers:
            _refuse_ignored(layers, top, later)
            pairs = list(named_pairs(layers, top, before, after))
        elif changed:
            pairs = changed_pairs(changed, top, before, after)

        targets = {pair.path: names for pair in pairs if (names := _targets_in(pair))}
        compared = found.bound.union(*(pair.paths for pair in pairs if pair.path in targets))
        read = set(map(later.identity, compared))
        others = (path for path in changed if later.identity(path) not in read)
        coverage = Coverage(
            has_specs,
            sorted(found.bound),
            targets,
            dict(_parts_among(others, later, earlier)),
        )
        return found._replace(
            changes=in_order([*found.changes, *changes_in(pairs, before, after)]),
            blind_spots=[*found.blind_spots, *(each.path for each in pairs if each.now.problems)],
        ), coverage


def _refuse_ignored(layers: Iterable[TypedLayer], top: Path, files: CommittableFiles) -> None:
    for word in (word for layer in layers for word in layer.words):
        if files.is_ignored(from_root(top, word)):
            raise InputError(
                f"git ignores {word}, so no revision has it to compare with",
                f"commit it with `git add -f {word}`",
            )


def _targets_in(pair: Pair) -> list[str]:
    removed = {} if pair.now.problems else pair.was.reports
    return list(dict.fromkeys(map(name_of, (pair.now.reports or removed).values())))


def _parts_among(paths: Iterable[str], later: Files, earlier: Files) -> Iterator[tuple[str, str]]:
    for path in filter(is_our_own, paths):
        files = later if later.exists(path) else earlier
        if _PROSE_OR_TEST.search(path):
            continue
        if part := part_of_a_sandbox(files, path):
            yield path, part.what
        elif chart_of(path, files.exists):
            yield path, "part of a chart"
        elif recognised := recognise(files, path):
            yield path, f"in the format {recognised.format}"
        elif _SANDBOX_NAME.search(path):
            yield path, "by its name"
