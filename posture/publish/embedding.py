"""A whole `posture embed`: work out each file's new content, before any is written."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from posture import limits
from posture.files.disk import DiskFiles, from_native, real_path
from posture.files.writing import write_together
from posture.findings import InputError
from posture.publish.embed_markers import MarkedFile, Region
from posture.publish.embed_table import tables_of
from posture.text import did_you_mean
from posture.view.model import PublicView

_WARNING = "<!-- `posture embed` writes this part from the spec, and overwrites any edits. -->"


class Embedding(NamedTuple):
    path: Path
    content: bytes
    is_changed: bool
    stale: list[Region]
    handwritten: list[Region]
    """The regions that hold text which `embed` did not write."""


def embeddings_of(paths: Sequence[Path], view: PublicView) -> list[Embedding]:
    files, found = DiskFiles(Path.cwd(), None), []
    for path in {real_path(path): path for path in paths}.values():
        name = from_native(path.as_posix())
        old = files.read_bytes(name, limits.CONFIG_BYTES)
        marked = MarkedFile(name, old)
        content, stale = marked.filled(lambda region: _text_of(region, view))
        handwritten = [region for region in stale if _is_handwritten(marked.text_in(region))]
        found.append(Embedding(path, content, content != old, stale, handwritten))
    return found


def write_embeddings(embeddings: Sequence[Embedding]) -> None:
    for region in (region for each in embeddings for region in each.handwritten):
        raise InputError(
            "there is text between these markers that `posture embed` did not write",
            "move it outside the markers, or delete it; nothing was written",
            region.span,
        )
    write_together({each.path: each.content for each in embeddings if each.is_changed})


def _is_handwritten(text: str) -> bool:
    """Whatever stands before the warning was not warned of."""
    return bool(text.partition(_WARNING)[0].strip(" \t\r\n>"))


def _text_of(region: Region, view: PublicView) -> str:
    surface_id, slash, environment_id = region.subject.partition("/")
    if (surface := view.surfaces.get(surface_id)) is None:
        fix = did_you_mean(surface_id, view.surfaces, "give the `id` of a public spec, or remove this table")
        raise InputError(f"no published surface has the id `{surface_id[:80]}`", fix, region.span)
    if slash and environment_id not in surface.environments:
        fix = did_you_mean(environment_id, surface.environments, "write SURFACE or SURFACE/ENVIRONMENT")
        raise InputError(f"`{surface_id}` has no environment `{environment_id[:80]}`", fix, region.span)
    environments = [surface.environments[environment_id]] if slash else list(surface.environments.values())
    return f"{_WARNING}\n\n{tables_of(surface, environments, view.checklist)}"
