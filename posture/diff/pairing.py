"""Chooses the deployment files to compare with no spec: the named ones, or those that a change bears on."""

import posixpath
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

from posture.deploy.config import ConfigRequest, Configs
from posture.deploy.naming import TypedLayer, has_any, request_for
from posture.deploy.recognising import Recognised, recognise
from posture.deploy.searching import deployments_in, is_our_own, paths_around
from posture.diff.targets import Pair, read_deployment


def named_pairs(layers: Iterable[TypedLayer], top: Path, before: Configs, after: Configs) -> Iterator[Pair]:
    """Raises InputError if the files or the target can be read in neither revision."""
    for layer in layers:
        request = request_for(layer, top, after.files, before.files)
        was, now = (read_deployment(side, _present(request, side)) for side in (before, after))
        if now.problems and not was.reports:
            raise now.problems[0]
        if was.problems and not now.reports:
            raise was.problems[0]
        yield Pair(request.paths[0], was, now)


def _present(request: ConfigRequest, configs: Configs) -> ConfigRequest | None:
    """Leave out the files that a revision lacks, so that one that comes or goes shows in what it does."""
    paths = tuple(path for path in request.paths if has_any(configs.files, path))
    return request._replace(paths=paths) if paths else None


def changed_pairs(changed: Sequence[str], top: Path, before: Configs, after: Configs) -> list[Pair]:
    is_changed = set(changed).__contains__

    @cache
    def recognised_now(path: str) -> Recognised | None:
        return recognise(after.files, path)

    def recognised_then(path: str) -> Recognised | None:
        return recognise(before.files, path) if is_changed(path) else recognised_now(path)

    paths = [*paths_around(top), *filter(is_our_own, changed)]
    earlier = deployments_in(filter(before.files.exists, paths), recognised_then)
    later = deployments_in(filter(after.files.exists, paths), recognised_now)
    _follow_moves(earlier, later)

    folders = {
        each.paths[0] for side in (earlier, later) for each in side.values() if each.format == "kustomize"
    }
    # A link to a file that changed has changed too.
    identities = set(map(after.files.identity, changed))
    pairs = []
    for path in {**later, **earlier}:
        was, now = earlier.get(path), later.get(path)
        if was and not now and after.files.exists(path):
            # It no longer looks like what it was, as when a workflow loses its `on`.
            now = was if was.format != "command" else None
        request = now or earlier[path]
        rendered_from = {"helm": request.paths[:1], "kustomize": folders}.get(request.format)
        if rendered_from is None or any(_is_in(each, folder) for each in changed for folder in rendered_from):
            pair = Pair(path, read_deployment(before, was), read_deployment(after, now))
            if rendered_from is not None or not identities.isdisjoint(map(after.files.identity, pair.paths)):
                pairs.append((request.format, pair))
    rendered = {path for format, pair in pairs if format == "kustomize" for path in pair.now.paths}
    return [pair for format, pair in pairs if format != "kubernetes" or pair.path not in rendered]


def _follow_moves(earlier: dict[str, ConfigRequest], later: dict[str, ConfigRequest]) -> None:
    """File a deployment that has moved under its new path, if only one new one can be it."""
    for old in [path for path in earlier if path not in later]:
        alike = [path for path in later if path not in earlier and later[path].format == earlier[old].format]
        named_so = [path for path in alike if posixpath.basename(path) == posixpath.basename(old)]
        if len(found := named_so or alike) == 1:
            earlier[found[0]] = earlier.pop(old)


def _is_in(path: str, folder: str) -> bool:
    return folder == "." or path.startswith(f"{folder}/")
