"""Chooses the deployment files to compare with no spec: the named ones, or those that a change bears on."""

import posixpath
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path

from posture.deploy.config import ConfigRequest, Configs
from posture.deploy.naming import TypedLayer, has_any, request_for
from posture.deploy.recognising import Recognised, recognise
from posture.deploy.searching import deployments_in, is_our_own, paths_around
from posture.diff.targets import Deployment, Pair, read_deployment
from posture.files.disk import Files

_OFTEN_EMPTY = ("command", "kubernetes", "web")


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
    earlier, later = _deployments(changed, top, before.files, after.files)
    kustomizations = [each.paths[0] for each in later.values() if each.format == "kustomize"]
    # A link to a file that changed has changed too.
    identities = set(map(after.files.identity, changed))
    has_deletions = not all(map(after.files.exists, changed))

    def is_touched(deployment: Deployment) -> bool:
        return not identities.isdisjoint(map(after.files.identity, deployment.paths))

    pairs = {}
    for path, request in {**earlier, **later}.items():
        # Rendering is slow, and its tool may be missing.
        folders = {"helm": request.paths[:1], "kustomize": [request.paths[0], *kustomizations]}.get(
            request.format
        )
        if folders and not any(_is_in(each, folder) for each in changed for folder in folders):
            continue
        now = read_deployment(after, later.get(path))
        if folders or is_touched(now) or has_deletions or path not in later:
            pair = Pair(path, read_deployment(before, earlier.get(path)), now)
            if (folders or is_touched(pair.was) or is_touched(now)) and not _holds_nothing(request, pair):
                pairs[path] = request.format, pair
    built = (pair for format, pair in pairs.values() if format == "kustomize")
    rendered = {path for pair in built for path in pair.now.paths - {pair.path}}
    return [
        pair._replace(is_a_base=pair.path in rendered)
        for format, pair in pairs.values()
        if format != "kubernetes" or pair.path not in rendered
    ]


def _deployments(
    changed: Sequence[str], top: Path, before: Files, after: Files
) -> tuple[dict[str, ConfigRequest], dict[str, ConfigRequest]]:
    is_changed = set(changed).__contains__
    recognised_now = cache(partial(recognise, after))

    def recognised_then(path: str) -> Recognised | None:
        return recognise(before, path) if is_changed(path) else recognised_now(path)

    paths = [*paths_around(top), *filter(is_our_own, changed)]
    earlier = deployments_in(
        (each for each in paths if not is_changed(each) or before.exists(each)), recognised_then
    )
    later = deployments_in(filter(after.exists, paths), recognised_now)
    for path, request in earlier.items():
        # A file that no longer looks like what it was is still read as that.
        if after.exists(path):
            later.setdefault(path, request)
    _follow_moves(earlier, later)
    return earlier, later


def _holds_nothing(request: ConfigRequest, pair: Pair) -> bool:
    """Many scripts only mention a container, and many manifests are of kinds that posture does not read."""
    return request.format in _OFTEN_EMPTY and not (pair.was.reports or pair.now.reports)


def _follow_moves(earlier: dict[str, ConfigRequest], later: dict[str, ConfigRequest]) -> None:
    """File a deployment that has moved under its new path, if only one new one can be it."""
    for old in [path for path in earlier if path not in later]:
        alike = [path for path in later if path not in earlier and later[path].format == earlier[old].format]
        named_so = [path for path in alike if posixpath.basename(path) == posixpath.basename(old)]
        if len(found := named_so or alike) == 1:
            earlier[found[0]] = earlier.pop(old)


def _is_in(path: str, folder: str) -> bool:
    return folder == "." or path.startswith(f"{folder}/")
